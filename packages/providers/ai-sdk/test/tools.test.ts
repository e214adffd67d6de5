import { fromAiSdkTools } from "@kangae/ai-sdk";
import { createAgent, textOf } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { jsonSchema, tool } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";

async function call(definition, input, options?) {
  let shown: object;
  const model = scriptedModel(({ messages }) => {
    shown = messages.at(-1);
    return shown.role === "tool" ? textOf(shown) || "Seen" : { calls: [{ name: "it", input }] };
  });
  const agent = createAgent({ model, strategy: react(), tools: await fromAiSdkTools({ it: tool(definition) }) });
  return { agent, ...(await agent.run("Go", options)), shown };
}

const numbers = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };

test.each([
  ["Zod 4", z.object({ n: z.number() })],
  ["Zod 3", z3.object({ n: z3.number() })],
  ["JSON Schema", jsonSchema(numbers)],
  ["a lazy schema", () => jsonSchema(Promise.resolve(numbers))],
])("a tool with %s runs on valid arguments only", async (_, inputSchema) => {
  const execute = vi.fn(({ n }) => ({ square: n * n }));
  expect((await call({ inputSchema, execute }, { n: 3 })).answer).toBe('{"square":9}');
  expect((await call({ inputSchema, execute }, { n: "many" })).answer).toMatch(/\bn: .*number/);
  expect(execute).toHaveBeenCalledOnce();
});

test("needsApproval pauses the run, and the tool then runs once", async () => {
  const execute = vi.fn(() => "Paid");
  const pay = { inputSchema: z.object({ yen: z.number() }), needsApproval: async ({ yen }) => yen > 100, execute };
  expect((await call(pay, { yen: 5 })).answer).toBe("Paid");
  const { agent, runId, questions } = await call(pay, { yen: 500 });
  expect(execute).toHaveBeenCalledOnce();
  expect((await agent.resume(runId, { [questions[0].id]: true })).answer).toBe("Paid");
  expect(execute).toHaveBeenLastCalledWith(
    { yen: 500 },
    expect.objectContaining({ abortSignal: expect.any(AbortSignal) }),
  );
});

test("a tool's context is the run's vars and owner", async () => {
  const execute = (_, { context, experimental_context }) => [context, experimental_context];
  const run = { vars: { plan: "pro" }, owner: "ann" };
  expect(JSON.parse((await call({ inputSchema: z.object({}), execute }, {}, run)).answer)).toEqual([run, run]);
});

test("the result of a tool that reports progress is its last", async () => {
  async function* execute() {
    yield "Loading";
    yield "Done";
  }
  expect((await call({ inputSchema: z.object({}), execute }, {})).answer).toBe("Done");
});

const png = { mediaType: "image/png", data: "aGk=" };
test.each([
  [{ type: "text", value: "Short" }, { content: [{ text: "Short" }] }],
  [
    { type: "error-text", value: "Broken" },
    { isError: true, content: [{ text: expect.stringContaining("Broken") }] },
  ],
  [{ type: "content", value: [{ type: "text", text: "Words" }] }, { content: [{ text: "Words" }] }],
  [{ type: "content", value: [{ type: "image-data", ...png }] }, { content: [png] }],
  [
    { type: "content", value: [{ type: "file", ...png, data: { type: "data", data: Buffer.from("hi") } }] },
    { content: [png] },
  ],
])("the model sees only what toModelOutput gives: %j", async (output, expected) => {
  const { shown } = await call(
    { inputSchema: z.object({}), execute: () => "Private", toModelOutput: () => output },
    {},
  );
  expect(shown).toMatchObject(expected);
});

test("settings give a tool its effect, and what cannot run is refused by name", async () => {
  const look = tool({ inputSchema: z.object({}), execute: () => 1 });
  const tools = await fromAiSdkTools({ look, pay: look }, { look: { effect: "read" } });
  expect(tools.map(({ effect }) => effect)).toEqual(["read", undefined]);
  await expect(fromAiSdkTools({ look }, { lok: {} })).rejects.toThrow(/"lok"/);
  await expect(fromAiSdkTools({ confirm: tool({ inputSchema: z.object({}) }) })).rejects.toThrow(
    /"confirm" has no execute/,
  );
});
