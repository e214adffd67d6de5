import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { kangaeError, textOf } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { ANSWER, all, clerk, project, serve } from "./support.js";

const messages = [{ role: "user" as const, content: "Pay" }];

async function connect(cwd: string) {
  const server = await serve(cwd, { KANGAE_API_KEYS: "a-key-of-some-length" });
  return new OpenAI({ baseURL: `${server.url}/v1`, apiKey: "a-key-of-some-length" });
}

test("agents and strategies are listed as models", async () => {
  const openai = await connect(clerk().cwd);
  expect((await all(openai.models.list())).map(({ id }) => id)).toEqual(expect.arrayContaining(["clerk", "cot"]));
  expect(await openai.models.retrieve("reflexion/react")).toMatchObject({ id: "reflexion/react", object: "model" });
  await expect(openai.chat.completions.create({ model: "gpt", messages })).rejects.toMatchObject({
    status: 404,
    code: "model_not_found",
  });
});

test.each([
  ["clerk", 2],
  ["direct", 1],
  ["clerk:direct", 1],
])("the model %s answers, with the usage of the whole run", async (model, calls) => {
  const openai = await connect(clerk().cwd);
  expect(await openai.chat.completions.create({ model, messages, temperature: 0.2 })).toMatchObject({
    model,
    choices: [{ message: { role: "assistant", content: ANSWER }, finish_reason: "stop" }],
    usage: { prompt_tokens: 10 * calls, completion_tokens: 5 * calls, total_tokens: 15 * calls },
  });
});

test("the client's history, system text and images reach the model", async () => {
  const { cwd, model } = clerk();
  const image = { type: "image_url" as const, image_url: { url: "data:image/png;base64,AAAA" } };
  await (await connect(cwd)).chat.completions.create({
    model: "direct",
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: "One" },
      { role: "assistant", content: "Two" },
      { role: "user", content: [{ type: "text", text: "Three" }, image] },
    ],
  });
  expect(model.requests[0]?.messages).toMatchObject([
    { role: "user", content: [{ text: "Be brief.", pinned: true }] },
    { role: "user", content: [{ text: "One" }] },
    { role: "assistant", content: [{ text: "Two" }] },
    { role: "user", content: [{ text: "Three" }, { type: "image", mediaType: "image/png", data: "AAAA" }] },
  ]);
});

test("a stream's content is the answer alone, and the working comes as reasoning", async () => {
  const model = scriptedModel([{ text: "Let me look.", calls: [{ name: "clock" }] }, "It is noon."]);
  const openai = await connect(project({ a: { model, tools: ["clock"] } }));
  const stream = openai.chat.completions.stream({ model: "react", messages, stream_options: { include_usage: true } });
  const thinking = (await all(stream)).map(({ choices }) => choices[0]?.delta.reasoning_content ?? "");
  expect(thinking.join("")).toContain("Let me look.");
  expect(await stream.finalChatCompletion()).toMatchObject({
    choices: [{ message: { content: "It is noon." }, finish_reason: "stop" }],
    usage: { total_tokens: 30 },
  });
});

test("under direct, the answer streams as it arrives", async () => {
  const openai = await connect(project({ a: { model: scriptedModel(["\nOne two three\n"]) } }));
  const chunks = await all(await openai.chat.completions.create({ model: "direct", messages, stream: true }));
  const pieces = chunks.flatMap(({ choices }) => choices[0]?.delta.content || []);
  expect(pieces).toEqual(["One ", "two ", "three\n"]);
});

test("streamed text that a retry withdraws is an error, not a garbled answer", async () => {
  const second = scriptedModel(["Another start."]);
  let tries = 0;
  const model = {
    ...second,
    async stream(request, options) {
      if (tries++ > 0) return second.stream(request, options);
      options.onDelta({ type: "text", text: "A false " });
      throw kangaeError("stream_interrupted", "Cut.");
    },
  };
  const openai = await connect(project({ a: { model, retry: { baseDelayMs: 0 } } }));
  const stream = await openai.chat.completions.create({ model: "direct", messages, stream: true });
  await expect(all(stream)).rejects.toMatchObject({ code: "stream_restarted" });
});

test("a failed run is an error that the client does not repeat", async () => {
  const model = scriptedModel(() => new Error("down"));
  const openai = await connect(project({ a: { model, retry: { attempts: 1 } } }));
  await expect(openai.chat.completions.create({ model: "a", messages })).rejects.toMatchObject({
    status: 502,
    code: "run_failed",
  });
  expect(model.requests).toHaveLength(1);
  const stream = await openai.chat.completions.create({ model: "a", messages, stream: true });
  await expect(all(stream)).rejects.toMatchObject({ code: "run_failed" });
});

test("a tool that needs approval does not run, and the reply says where to answer", async () => {
  const { cwd, pay } = clerk({ needsApproval: true });
  const reply = await (await connect(cwd)).chat.completions.create({ model: "clerk", messages });
  expect(reply.choices[0]?.message.content).toContain(`/v1/runs/${reply.id}/answers`);
  expect(reply).toMatchObject({ kangae: { status: "suspended", questions: [{ tool: "pay" }] } });
  expect(pay).not.toHaveBeenCalled();
});

test("a chat that has paused goes on in that run's thread once it is answered", async () => {
  const { cwd, pay, model } = clerk({ needsApproval: true });
  const { post } = await serve(cwd);
  const chat = (history) => post("/v1/chat/completions", { model: "clerk", messages: history });
  const paused = (await chat(messages)).body;
  const history = [...messages, paused.choices[0].message, { role: "user", content: "Yes, approve" }];
  await post(`/v1/runs/${paused.id}/answers`, { answers: { q1: true }, wait: true });
  await chat(history);
  const texts = model.requests.at(-1).messages.map(textOf);
  expect([texts, pay.mock.calls.length]).toEqual([["Pay", "", "receipt 7", ANSWER, "Yes, approve"], 1]);
});

test("a message in a chat that has paused denies the approval", async () => {
  const { cwd, pay, model } = clerk({ needsApproval: true });
  const { post } = await serve(cwd);
  const chat = (history) => post("/v1/chat/completions", { model: "clerk", messages: history });
  const paused = (await chat(messages)).body;
  await chat([...messages, paused.choices[0].message, { role: "user", content: "Actually no" }]);
  expect(model.requests[1].messages.map(textOf)).toContainEqual(expect.stringContaining("denied"));
  expect((await post(`/v1/runs/${paused.id}/answers`, { answers: { q1: true } })).status).toBe(409);
  expect(pay).not.toHaveBeenCalled();
});

test.each([undefined, "auto", "none"] as const)(
  "a client's own tools are ignored under tool_choice %s",
  async (choice) => {
    const model = scriptedModel(["Hello."]);
    const openai = await connect(project({ a: { model } }));
    const tools = [{ type: "function" as const, function: { name: "own" } }];
    const { choices } = await openai.chat.completions.create({ model: "a", messages, tools, tool_choice: choice });
    expect(choices[0].message.content).toBe("Hello.");
    expect(model.requests[0].tools?.map(({ name }) => name)).toEqual(["calculator", "clock"]);
  },
);

test("what cannot be honoured is refused", async () => {
  const openai = await connect(clerk().cwd);
  const linked = [{ role: "user", content: [{ type: "image_url", image_url: { url: `${openai.baseURL}/a.png` } }] }];
  const extras: object[] = [
    { tools: [{ type: "function", function: { name: "own" } }], tool_choice: "required" },
    { tool_choice: { type: "function", function: { name: "own" } } },
    { n: 2 },
    { response_format: { type: "json_object" } },
    { messages: linked },
  ];
  for (const extra of extras) {
    await expect(openai.chat.completions.create({ model: "clerk", messages, ...extra })).rejects.toMatchObject({
      status: 400,
      code: "unsupported_parameter",
    });
  }
});

test.each([
  ["unchecked", "stop", {}],
  ["modelCalls", "length", { modelCalls: 2 }],
])("an answer that stops as %s has the finish_reason %s", async (stopReason, finish_reason, limits) => {
  const openai = await connect(project({ a: { model: scriptedModel(() => "Paid."), limits } }));
  expect(await openai.chat.completions.create({ model: "reflexion/direct", messages })).toMatchObject({
    choices: [{ message: { content: "Paid." }, finish_reason }],
    kangae: { stopReason },
  });
});

describe("a contributed strategy", () => {
  const stopReasons = {
    noVerdict: { message: "The judges disagreed" },
    gaveUp: { message: "It gave up", cutShort: true },
  };
  const panel = (stopReason, fields = {}) => ({
    name: "panel",
    stopReasons,
    run: async (run, input) => ({
      answer: (await run.generate({ messages: input.messages, final: true })).text,
      stopReason,
    }),
    ...fields,
  });
  const around = (child) => ({ name: "outer", run: (run, input) => run.child(child, input) });

  test.each([
    ["noVerdict", "stop", stopReasons.noVerdict],
    ["gaveUp", "length", stopReasons.gaveUp],
    ["undeclared", "stop", { message: expect.stringContaining("stopped early") }],
  ])("that stops as %s has the finish_reason %s, alone or nested", async (stopReason, finish_reason, stopDetails) => {
    const model = scriptedModel(() => "Maybe.");
    const { post, get } = await serve(
      project({ a: { model, strategy: panel(stopReason) }, b: { model, strategy: around(panel(stopReason)) } }),
    );
    for (const name of ["panel", "b"]) {
      const { body } = await post("/v1/chat/completions", { model: name, messages });
      expect(body).toMatchObject({ choices: [{ finish_reason }], kangae: { stopReason, stopDetails } });
      expect((await get(`/v1/runs/${body.id}`)).body.stopDetails).toEqual(stopDetails);
    }
  });

  test.each([
    [{ streamsAnswer: true }, ["One ", "two"]],
    [{ name: "direct" }, ["One two"]],
  ])("with %j streams its answer as %j", async (fields, pieces) => {
    const openai = await connect(
      project({ a: { model: scriptedModel(["One two"]), strategy: panel("answered", fields) } }),
    );
    const chunks = await all(await openai.chat.completions.create({ model: "a", messages, stream: true }));
    expect(chunks.flatMap(({ choices }) => choices[0]?.delta.content || [])).toEqual(pieces);
  });
});

test("strategies are not listed as models when the default agent is a script, which would refuse them", async () => {
  const cwd = project({ desk: { model: scriptedModel([]), script: "desk.agent" } });
  writeFileSync(join(cwd, "desk.agent"), 'start_agent desk:\n  description: "Greets"\n');
  expect(await all((await connect(cwd)).models.list())).toMatchObject([{ id: "desk" }]);
});
