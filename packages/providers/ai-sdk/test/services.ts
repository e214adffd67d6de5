import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import type { MockReply } from "@kangae/testing/mocks";

// Bedrock's ConverseStream and Gemini's streamGenerateContent, on loopback. Each refuses what the service refuses.

function demand(condition, message, status = 400) {
  if (!condition) throw Object.assign(new Error(message), { status });
}

const pieces = (text = "") => text.match(/.{1,6}/gsu) ?? [];
const sign = (text) => Buffer.from(`signed ${text}`).toString("base64");
const argumentsOf = ({ input = {} }) => (typeof input === "string" ? input : JSON.stringify(input));

/** A gzip file ends with the CRC-32 of its content, lowest byte first. */
const crc32 = (bytes) => Buffer.from(gzipSync(bytes).subarray(-8, -4)).reverse();

/** One message of AWS's binary event stream. */
function awsFrame(kind, name, payload) {
  const fields = { ":message-type": kind, [`:${kind}-type`]: name, ":content-type": "application/json" };
  const headers = Buffer.concat(
    Object.entries(fields).map(([key, value]) =>
      Buffer.from([key.length, ...Buffer.from(key), 7, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const lengths = Buffer.alloc(8);
  lengths.writeUInt32BE(16 + headers.length + body.length);
  lengths.writeUInt32BE(headers.length, 4);
  const message = Buffer.concat([lengths, crc32(lengths), headers, body]);
  return Buffer.concat([message, crc32(message)]);
}

const bedrock = {
  type: "application/vnd.amazon.eventstream",
  errorBody: ({ message }) => ({ message }),
  check({ url, headers }, { system = [], messages, toolConfig, inferenceConfig = {} }) {
    demand(/^\/model\/[^/]+\/converse-stream$/.test(url), "Unknown operation", 404);
    demand(/^AWS4-HMAC-SHA256 Credential=.*\/bedrock\/aws4_request/.test(headers.authorization), "Not signed", 403);
    demand(!(inferenceConfig.temperature > 1), "temperature must be at most 1");
    const blocks = messages.flatMap(({ content }) => content);
    const usesTools = blocks.some((block) => block.toolUse || block.toolResult);
    demand(toolConfig || !usesTools, "toolConfig must be defined when using toolUse and toolResult content blocks");
    for (const { toolSpec } of toolConfig?.tools ?? []) {
      demand(/^[\w-]{1,64}$/.test(toolSpec.name) && toolSpec.description !== "", "A toolSpec is malformed");
      demand(toolSpec.inputSchema.json.type === "object", "inputSchema.json.type must be object");
    }
    for (const { text, toolUse, document, reasoningContent } of [...system, ...blocks]) {
      demand(text === undefined || /\S/.test(text), "A text field is blank");
      demand(
        !toolUse || (/^[\w-]{1,64}$/.test(toolUse.toolUseId) && /^[\w-]{1,64}$/.test(toolUse.name)),
        "Bad toolUse",
      );
      demand(!document || /^(?!.*\s\s)[a-z\d\s()[\]-]+$/i.test(document.name), "The document's name is not allowed");
      const thought = reasoningContent?.reasoningText;
      demand(!thought || thought.signature === sign(thought.text), "Invalid signature in thinking block");
    }
    const names = blocks.flatMap(({ document }) => document?.name ?? []);
    demand(new Set(names).size === names.length, "Messages can't contain duplicate document names");
    demand(messages.at(-1).role === "user", "The last turn must be the user's");
    for (const [index, { role, content }] of messages.entries()) {
      demand(
        role === (index % 2 ? "assistant" : "user") && content.length > 0,
        "Turns must alternate, from the user's",
      );
      const asked = (messages[index - 1]?.content ?? []).flatMap(({ toolUse }) => toolUse?.toolUseId ?? []);
      const answered = content.flatMap(({ toolResult }) => toolResult?.toolUseId ?? []);
      demand(String(asked) === String(answered), `Expected toolResult blocks for ${asked}`);
    }
  },
  frames({ reasoning, text, toolCalls = [], finish, fault }: MockReply, { toolConfig }, serial) {
    // A model that must call a tool cannot write text, and this is how the provider asks for JSON.
    const isForced = toolConfig?.toolChoice?.any && toolCalls.length === 0;
    const calls = isForced ? [{ name: toolConfig.tools[0].toolSpec.name, input: text }] : toolCalls;
    const blocks = [
      reasoning && {
        deltas: [{ text: reasoning }, { signature: sign(reasoning) }].map((reasoningContent) => ({ reasoningContent })),
      },
      text && !isForced && { deltas: pieces(text).map((text) => ({ text })) },
      ...calls.map((call, index) => ({
        start: { toolUse: { toolUseId: `tooluse_${serial}_${index}`, name: call.name } },
        deltas: pieces(argumentsOf(call)).map((input) => ({ toolUse: { input } })),
      })),
    ].filter(Boolean);
    const stopReason = { length: "max_tokens", refusal: "content_filtered" }[finish] ?? finish;
    const usage = { inputTokens: 40, outputTokens: 10, cacheReadInputTokens: 60, totalTokens: 110 };
    const events = [
      ["messageStart", { role: "assistant" }],
      ...blocks.flatMap(({ start, deltas }, contentBlockIndex) => [
        ...(start ? [["contentBlockStart", { contentBlockIndex, start }]] : []),
        ...deltas.map((delta) => ["contentBlockDelta", { contentBlockIndex, delta }]),
        ["contentBlockStop", { contentBlockIndex }],
      ]),
      ["messageStop", { stopReason: stopReason ?? (calls.length > 0 ? "tool_use" : "end_turn") }],
      ["metadata", { usage, metrics: { latencyMs: 1 } }],
    ].map(([name, payload]) => awsFrame("event", name, payload));
    const failure = awsFrame("exception", "serviceUnavailableException", { message: "Bedrock is busy." });
    return fault ? [...events.slice(0, -2), ...(fault === "overloaded" ? [failure] : [])] : events;
  },
};

function checkGeminiSchema(schema) {
  for (const keyword of ["additionalProperties", "$schema", "$ref", "const"]) {
    demand(!(keyword in schema), `Invalid JSON payload received. Unknown name "${keyword}" in a schema`);
  }
  demand(schema.type !== "array" || schema.items, "items: missing field");
  [...Object.values(schema.properties ?? {}), ...[schema.items ?? [], schema.anyOf ?? []].flat()].map(
    checkGeminiSchema,
  );
}

const gemini = {
  type: "text/event-stream",
  errorBody: ({ status, message }) => ({ error: { code: status, message, status: "INVALID_ARGUMENT" } }),
  check({ url, headers }, { contents, tools, generationConfig: config = {} }) {
    demand(/^\/models\/[^/]+:streamGenerateContent\?alt=sse$/.test(url), "Not found", 404);
    demand(headers["x-goog-api-key"] === "loopback-key", "API key not valid. Please pass a valid API key.");
    demand(!(tools && config.responseMimeType), "Function calling with a response mime type is unsupported");
    const declared = (tools ?? []).flatMap(({ functionDeclarations }) => functionDeclarations);
    [config.responseSchema, ...declared.map(({ parameters }) => parameters)].filter(Boolean).map(checkGeminiSchema);
    demand(contents.at(-1).role === "user", "Requests must end with a user turn");
    for (const [index, { role, parts }] of contents.entries()) {
      demand(parts.length > 0 && parts.every(({ text }) => text !== ""), "contents.parts must not be empty");
      const calls = (contents[index - 1]?.parts ?? []).filter(({ functionCall }) => functionCall);
      const results = parts.filter(({ functionResponse }) => functionResponse);
      demand(calls.length === results.length, "There must be as many function responses as calls in the turn before");
      const first = parts.find(({ functionCall }) => functionCall);
      if (!first) continue;
      demand(role === "model" && contents[index - 1]?.role === "user", "A function call must follow a user turn");
      const accepted = [sign(first.functionCall.name), "skip_thought_signature_validator"];
      demand(accepted.includes(first.thoughtSignature), "Function call is missing a thought_signature");
    }
  },
  frames({ reasoning, text, toolCalls = [], finish, fault }: MockReply) {
    const calls = toolCalls.map(({ name, input: args = {} }, index) => ({
      functionCall: { name, args },
      ...(index === 0 && { thoughtSignature: sign(name) }),
    }));
    const chunks = [
      reasoning ? [{ text: reasoning, thought: true }] : [],
      ...pieces(text).map((text) => [{ text }]),
      calls,
    ]
      .filter((parts) => parts.length > 0)
      .map((parts) => ({ candidates: [{ content: { role: "model", parts } }] }));
    const finishReason = { length: "MAX_TOKENS", refusal: "SAFETY" }[finish] ?? finish ?? "STOP";
    const usageMetadata = { promptTokenCount: 100, cachedContentTokenCount: 60, candidatesTokenCount: 10 };
    const ending = { candidates: [{ content: { role: "model", parts: [{ text: "" }] }, finishReason }], usageMetadata };
    return [...chunks, ...(fault ? [] : [ending])].map((chunk) => `data: ${JSON.stringify(chunk)}\r\n\r\n`);
  },
};

/** `script` is a list of replies, or a function of the request's body. */
export async function mockService(name: "bedrock" | "gemini", script) {
  const service = { bedrock, gemini }[name];
  const requests = [];
  let accepted = 0;
  const server = createServer(async (incoming, response) => {
    const request = { body: await json(incoming), refused: undefined };
    requests.push(request);
    const refuse = (error) =>
      response
        .writeHead(error.status ?? 400, { "content-type": "application/json", ...error.headers })
        .end(JSON.stringify(service.errorBody(error)));
    try {
      demand(!/\\ud[89a-f]/i.test(JSON.stringify(request.body)), "The body holds a lone surrogate");
      service.check(incoming, request.body);
      const index = accepted++;
      const given = typeof script === "function" ? script(request.body, index) : script[index];
      const reply = typeof given === "string" ? { text: given } : given;
      if (reply.error) return refuse(reply.error);
      const frames = service.frames(reply, request.body, index);
      response.writeHead(200, { "content-type": service.type });
      for (const frame of frames) response.write(frame);
      if (reply.fault === "reset") response.write("", () => response.destroy());
      else if (reply.fault !== "stall") response.end();
    } catch (error) {
      request.refused = error.message;
      refuse(error);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  async function close() {
    server.close().closeAllConnections();
  }
  return { baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: "loopback-key", requests, close };
}
