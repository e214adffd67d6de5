import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

// Loads recorded traffic, and says what each recording means without using any of Kangae's code: Responses states its
// whole reply in its last event, and for the other two APIs the pieces are joined as their references describe.

// biome-ignore lint/suspicious/noExplicitAny: JSON as other people's servers sent it
type Wire = any;

export interface Recording {
  name: string;
  api: "chat" | "responses" | "anthropic";
  status: number;
  contentType: string;
  body: string;
}

export function recordings(): Recording[] {
  if (!process.env.KANGAE_CORPUS) throw new Error("Set KANGAE_CORPUS to the folder that holds wire/.");
  const filesIn = (name: string) => {
    const folder = join(process.env.KANGAE_CORPUS as string, "wire", name);
    const files = readdirSync(folder).filter((file) => file !== "LICENSE");
    return files.map((file) => ({ file, text: readFileSync(join(folder, file), "utf8") }));
  };
  const cassettes = filesIn("pydantic-ai").flatMap(({ file, text }) =>
    JSON.parse(text).exchanges.map((exchange: Wire, index: number) => ({
      ...exchange,
      name: `${file.replace(".json", "")}#${index}`,
      api: exchange.api === "messages" ? "anthropic" : exchange.api,
    })),
  );
  return [...cassettes, ...filesIn("vercel-ai").map(fromFixture)];
}

function fromFixture({ file: name, text }: { file: string; text: string }): Recording {
  // These fixtures leave out the status, and the framing of events.
  const status = text.includes("insufficient_quota") ? 429 : 400;
  if (name.endsWith(".json")) return { name, api: "chat", status, contentType: "application/json", body: text };
  const api = name.startsWith("anthropic") ? "anthropic" : text.includes('"type":"response.') ? "responses" : "chat";
  const events = [...text.split("\n").filter(Boolean), ...(api === "chat" ? ["[DONE]"] : [])];
  const body = name.endsWith(".sse") ? text : events.map((data) => `data: ${data}\n\n`).join("");
  return { name, api, status: 200, contentType: "text/event-stream", body };
}

export function meaningOf({ api, contentType, body }: Recording) {
  const documents = contentType.includes("json") ? [body] : (body.match(/(?<=^data: ?)\{.*/gm) ?? []);
  return { chat, responses, anthropic }[api](documents.map((text) => JSON.parse(text)));
}

const joined = (items: Wire[], pick: (item: Wire) => unknown) => items.map((item) => pick(item) ?? "").join("");
const ofType = (items: Wire[], type: string) => items.filter((item) => item?.type === type);

function chat(events: Wire[]) {
  const choices = events.flatMap((event) => event.choices ?? []);
  const deltas = choices.map((choice) => choice.delta ?? choice.message);
  const parts = deltas.flatMap(({ content }) =>
    typeof content === "string" ? { type: "text", text: content } : content,
  );
  const thinking = ofType(parts, "thinking").flatMap((part) => part.thinking);
  const fragments = deltas.flatMap((delta) => (delta.tool_calls ?? []).map((call, index) => ({ index, ...call })));
  const usage = events.findLast((event) => event.usage)?.usage;
  return {
    text: joined(ofType(parts, "text"), (part) => part.text),
    reasoning:
      joined(deltas, (delta) => delta.reasoning_content ?? delta.reasoning) + joined(thinking, (part) => part.text),
    calls: [...new Set(fragments.map(({ index }) => index))].map((index) => {
      const own = fragments.filter((fragment) => fragment.index === index);
      const [{ id, function: first }] = own;
      return { id: id || undefined, name: first.name, input: JSON.parse(joined(own, (one) => one.function.arguments)) };
    }),
    finish: choices.some((choice) => choice.finish_reason === "length") ? "length" : "stop",
    // Some servers count reasoning in the total alone.
    tokens: usage && [usage.prompt_tokens, usage.total_tokens - usage.prompt_tokens],
    cached: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    usd: charged(usage),
  };
}

function responses(events: Wire[]) {
  const { output, usage, status } =
    events.find(({ type }) => /^response.(in)?complete/.test(type))?.response ?? events[0];
  const thoughts = ofType(output, "reasoning").flatMap(({ summary, content }) =>
    summary?.length ? summary : (content ?? []),
  );
  return {
    text: joined(
      ofType(output, "message").flatMap(({ content }) => content),
      (part) => part.text,
    ),
    reasoning: joined(thoughts, (part) => part.text),
    calls: ofType(output, "function_call").map((call) => ({
      id: call.call_id,
      name: call.name,
      input: JSON.parse(call.arguments),
    })),
    finish: status === "completed" ? "stop" : "length",
    tokens: [usage.input_tokens, usage.output_tokens],
    cached: usage.input_tokens_details?.cached_tokens ?? 0,
    usd: charged(usage),
  };
}

function anthropic(events: Wire[]) {
  const blocks = events[0].content ?? ofType(events, "content_block_start").map((event) => event.content_block);
  const deltas = ofType(events, "content_block_delta");
  const pieces = [...blocks, ...deltas.map(({ delta }) => delta)];
  const end = ofType(events, "message_delta")[0]?.delta ?? events[0];
  const usage = Object.assign({}, ...events.map((event) => event.usage ?? event.message?.usage));
  const cached = usage.cache_read_input_tokens ?? 0;
  return {
    text: joined(pieces, (piece) => piece.text) + (end.stop_details?.explanation ?? ""),
    reasoning: joined(pieces, (piece) => piece.thinking),
    calls: ofType(blocks, "tool_use").map((block) => {
      const own = deltas.filter(({ index }) => index === blocks.indexOf(block));
      const json = joined(own, ({ delta }) => delta.partial_json);
      return { id: block.id, name: block.name, input: json ? JSON.parse(json) : block.input };
    }),
    finish: { end_turn: "stop", tool_use: "stop", refusal: "refusal" }[end.stop_reason as string],
    tokens: [usage.input_tokens + cached + (usage.cache_creation_input_tokens ?? 0), usage.output_tokens],
    cached,
    usd: undefined,
  };
}

function charged(usage: Wire) {
  return usage?.is_byok ? usage.cost + usage.cost_details.upstream_inference_cost : usage?.cost;
}
