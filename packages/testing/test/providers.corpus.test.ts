import type { ModelReply } from "@kangae/core";
import { expect, test } from "vitest";
import { ask, callsIn, textIn, weather } from "./providers-cases.js";
import { meaningOf, type Recording, recordings } from "./providers-recordings.js";
import { hello, modelOn } from "./providers-setup.js";

/** Model-labelled, from the server's words in each. */
const ERRORS: Record<string, string[]> = {
  bad_request: [
    "anthropic--anthropic_explicit_effort_xhigh_unsupported_model_errors#0",
    "deepseek_responses--deepseek_responses_rejects_interleaved_function_calls#0",
    "openai--openai_o1_mini_system_role_developer_#0",
    "openai--openai_o1_mini_system_role_system_#0",
    "openai_responses--openai_responses_model_http_error#0",
    "openai_responses--openai_responses_thinking_with_modified_history#1",
    "openai--reasoning-model-legacy-parameter-error.json",
    "openai--reasoning-model-temperature-error.json",
  ],
  model_not_found: [
    "groq--tool_regular_error#0",
    "model_name_suggestions--inferred_model_name_suggestion#0",
    ...["anthropic", "groq", "openai-chat", "openai-responses"].map(
      (name) => `model_name_suggestions--model_name_suggestion_${name}_#0`,
    ),
  ],
  rate_limited: [0, 1, 2].map((index) => `openrouter--openrouter_errors_raised#${index}`),
  quota_exhausted: ["openai--openai-error.1.json", "openai--openai-error.1.chunks.txt"],
  stream_interrupted: ["anthropic--spliced-message-start.chunks.txt"],
};

const refusedCall = (argument: string) => ({
  type: "tool-call",
  name: "get_something_by_name",
  problem: expect.stringMatching(new RegExp(`"${argument}".*missing properties: 'name'`, "s")),
});
const REFUSED: Record<string, object> = {
  "groq--tool_use_failed_error#0": refusedCall("foo"),
  "groq--tool_use_failed_error_streaming#0": refusedCall("invalid_param"),
  "groq--tool_use_failed_error_with_text#0": { type: "text", text: "maybe" },
};

const all = recordings();
const errors = Object.entries(ERRORS).flatMap(([code, names]) => names.map((name) => [name, code]));
const named = (name: string) => all.find((recording) => recording.name === name) as Recording;
const replies = all.filter(({ name }) => !(name in REFUSED) && !errors.some(([other]) => other === name));

/** Plays the recorded bytes to a provider, in pieces that split lines and characters. */
async function play({ api, status, contentType, body }: Recording) {
  const bytes = Buffer.from(body);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 61) }, (_, at) => bytes.subarray(at * 61, at * 61 + 61));
  const fetch = async () =>
    new Response(ReadableStream.from(pieces), { status, headers: { "content-type": contentType } });
  let streamed = "";
  const model = modelOn(api, { baseURL: "http://127.0.0.1:9", apiKey: "none", fetch });
  const reply = await ask(model, { ...hello, tools: [weather] }, (delta) => {
    if (delta.type === "text") streamed += delta.text;
  });
  return { reply, streamed };
}

/** Sections of reasoning are joined with blank lines, which the recordings do not have. */
const unbroken = (text: string) => text.replaceAll("\n", "");
const reasoningIn = ({ content }: ModelReply) =>
  content.map((part) => (part.type === "reasoning" ? part.text : "")).join("");

test.each(replies.map(({ name }) => name))("reads %s", async (name) => {
  const recording = named(name);
  const meant = meaningOf(recording);
  const { reply, streamed } = await play(recording);
  expect(meant.text || meant.calls.length > 0 || meant.finish !== "stop").toBeTruthy();
  expect({
    text: textIn(reply),
    reasoning: unbroken(reasoningIn(reply)),
    calls: callsIn(reply).map(({ id, name, arguments: json }) => ({ id, name, input: JSON.parse(json || "{}") })),
    finish: reply.finish,
    tokens: reply.usage && [reply.usage.inputTokens, reply.usage.outputTokens],
    cached: reply.usage?.cacheReadTokens ?? 0,
    usd: reply.usage?.usd,
  }).toEqual({ ...meant, reasoning: unbroken(meant.reasoning) });
  // This fixture's authors removed most of its deltas.
  const live = name === "openai--openai-phase.1.chunks.txt" ? "Got itHere are a few **AI" : meant.text;
  if (recording.contentType.includes("event-stream") && meant.finish !== "refusal") expect(streamed).toBe(live);
});

test.each(errors)("reads %s as %s", async (name, code) => {
  await expect(play(named(name))).rejects.toMatchObject({ code });
});

test.each(Object.entries(REFUSED))("gives back what the model wrote in %s", async (name, part) => {
  const { reply } = await play(named(name));
  expect(reply.content.filter(({ type }) => type !== "reasoning")).toMatchObject([part]);
});
