import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { anthropic } from "./anthropic.js";
import { chat } from "./chat.js";
import { sendError, sendTurn } from "./respond.js";
import { responses } from "./responses.js";
import { demand, demandAbsent, refusal } from "./rules.js";
import type {
  MockApi,
  MockError,
  MockOptions,
  MockReply,
  MockRequest,
  MockScript,
  MockServer,
  Protocol,
  Turn,
  Wire,
} from "./types.js";

const PROTOCOLS: Record<MockApi, Protocol> = { chat, responses, anthropic };

/** Starts a server on loopback that speaks one model API, refuses what the real one refuses and follows a script. */
export async function mockServer(api: MockApi, script: MockScript, options: MockOptions = {}): Promise<MockServer> {
  const protocol = PROTOCOLS[api];
  const requests: MockRequest[] = [];
  const issued = new Set<string>();
  let accepted = 0;

  const server = createServer(async (incoming, response) => {
    const request: MockRequest = {
      model: "",
      system: "",
      messages: [],
      tools: [],
      toolChoice: "auto",
      body: undefined,
      headers: incoming.headers,
    };
    requests.push(request);
    try {
      await admit(incoming, request, protocol, options);
      demandKnownIds(request, protocol, issued);
      const index = accepted++;
      const reply = typeof script === "function" ? await script(request, index) : script[index];
      if (reply === undefined) throw new Error(`The script has no reply for request ${index + 1}.`);
      const turn = toTurn(typeof reply === "string" ? { text: reply } : reply, request, index + 1);
      for (const { id } of turn.calls) issued.add(id);
      await sendTurn(response, protocol, turn, request.body);
    } catch (thrown) {
      // A malformed body or a failing script is a 400 as well, which no client retries.
      const error = (thrown as { refusal?: MockError }).refusal ?? { status: 400, message: `Mock: ${thrown}` };
      request.refused = error.message;
      if (response.headersSent) response.destroy();
      else sendError(response, protocol, error);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}${protocol.basePath}`,
    apiKey: options.apiKey ?? "mock-api-key",
    requests,
    close(): Promise<void> {
      return new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      });
    },
  };
}

/** Fills in the request, or throws the refusal that the real API would answer with. */
async function admit(
  incoming: IncomingMessage,
  request: MockRequest,
  protocol: Protocol,
  options: MockOptions,
): Promise<void> {
  const { method, url = "", headers } = incoming;
  demand(method === "POST" && url.split("?")[0] === protocol.path, `Invalid URL (${method} ${url})`, { status: 404 });
  const key = headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "");
  demand(!options.apiKey || key === options.apiKey, `Incorrect API key provided: ${key ?? "none"}.`, { status: 401 });

  const body = JSON.parse(await text(incoming), wellFormedOnly);
  Object.assign(request, { body, model: body.model });
  demand(typeof body.model === "string", "Missing required parameter: 'model'.");
  demand(options.models?.includes(body.model) ?? true, `The model '${body.model}' does not exist.`, { status: 404 });
  demand(body.stream || protocol.whole, "This mock only streams. Set 'stream' to true.");
  demandAbsent(body, options.unsupported ?? []);
  Object.assign(request, protocol.read(body));
  if (options.contextWindow && promptTokens(request) > options.contextWindow) {
    throw refusal(protocol.overflow(promptTokens(request), options.contextWindow));
  }
}

function demandKnownIds({ messages }: MockRequest, { callIds }: Protocol, issued: Set<string>): void {
  if (!callIds) return;
  for (const { id } of messages.flatMap(({ toolCalls }) => toolCalls)) {
    demand(issued.has(id) || callIds.pattern.test(id), callIds.refusal);
  }
}

function wellFormedOnly(_key: string, value: Wire): Wire {
  demand(typeof value !== "string" || value.isWellFormed(), "The request body is not valid JSON: lone surrogate.");
  return value;
}

function countTokens(content: string): number {
  return Math.ceil(Buffer.byteLength(content) / 4);
}

function promptTokens({ system, tools, messages }: MockRequest): number {
  const listed = [...tools, ...messages.flatMap(({ toolCalls }) => toolCalls)].map((item) => JSON.stringify(item));
  return countTokens([system, ...listed, ...messages.map((message) => message.text)].join("\n"));
}

function toTurn({ toolCalls = [], ...reply }: MockReply, request: MockRequest, serial: number): Turn {
  const calls = toolCalls.map(({ name, input = {}, id }, index) => ({
    id: id ?? `call_${serial}_${index}`,
    name,
    arguments: typeof input === "string" ? input : JSON.stringify(input),
  }));
  const written = [reply.reasoning, reply.text, ...calls.map((call) => call.arguments)].join("");
  const usage = reply.usage ?? { inputTokens: promptTokens(request), outputTokens: countTokens(written) };
  return { ...reply, serial, calls, usage };
}
