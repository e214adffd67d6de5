import { isDeepStrictEqual } from "node:util";
import { contextManager, summarise } from "@kangae/context";
import {
  createAgent,
  type JsonObject,
  kangaeError,
  type ModelRequest,
  type RunEvent,
  readRun,
  textOf,
  tool,
} from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react, reactText } from "@kangae/react";
import { checkStrategy, type ScriptedReply, scriptedModel } from "@kangae/testing";
import { describe, expect, test } from "vitest";
import { allText, measure, prose } from "./helpers.js";

const WINDOW = 8192;
const strategies = { react: react(), "react-text": reactText(), "plan-execute": planExecute({ executor: react() }) };
type StrategyName = keyof typeof strategies;
type Move = string | { name: string; input: JsonObject };

const languages = {
  English: {
    task: "Audit the warehouse and report what you find.",
    row: (n: number) => `Shelf ${n} holds ${(n * 37) % 991} boxes of lamp oil, last counted by the night shift.`,
  },
  Japanese: {
    task: "倉庫を点検して、結果を報告してください。",
    row: (n: number) => `棚${n}には灯油が${(n * 37) % 991}箱あり、夜勤の担当者が最後に数量を確認しました。`,
  },
};

const isSummaryRequest = (request: ModelRequest) => allText(request.messages).startsWith("<task>");

/** A model that makes the moves of `next` in each strategy's own protocol. It reports no usage, so nothing corrects the estimate. */
function actor(strategy: StrategyName, next: (lastText: string) => Move, contextWindow = WINDOW) {
  function reply(request: ModelRequest): ScriptedReply {
    const last = textOf(request.messages.at(-1));
    const schema = JSON.stringify(request.outputSchema ?? "");
    if (isSummaryRequest(request)) return last.slice(-1500);
    if (schema.includes("decision")) return { json: { reason: "Done.", decision: "finish" } };
    if (schema.includes("plan")) return { json: { goal: "Audit", plan: [{ step: "Look", tool: "look" }] } };
    if (strategy === "plan-execute" && !request.tools) return last;
    const move = next(last);
    if (strategy !== "react-text") return typeof move === "string" ? move : { calls: [move] };
    return typeof move === "string"
      ? `Final Answer: ${move}`
      : `Action: ${move.name}\nAction Input: ${JSON.stringify(move.input)}`;
  }
  const model = scriptedModel(reply, { capabilities: { contextWindow } });
  const stream: typeof model.stream = async (...call) => ({ ...(await model.stream(...call)), usage: undefined });
  return { ...model, stream };
}

function look(result: (shelf: number) => unknown) {
  const input = { type: "object", properties: { shelf: { type: "integer" } } };
  return tool({
    name: "look",
    description: "Look at a shelf",
    effect: "read",
    input,
    execute: ({ shelf }) => result(shelf),
  });
}

/** Looks at each shelf in turn, knowing where it is from the last result alone. */
const walker =
  (shelves: number) =>
  (last: string): Move => {
    const shelf = Number(/#(\d+)#/.exec(last)?.[1] ?? 0) + 1;
    return shelf > shelves ? "All counted." : { name: "look", input: { shelf } };
  };

const extendsRequest = (request: ModelRequest, earlier: ModelRequest) =>
  request.system === earlier.system &&
  isDeepStrictEqual(request.messages.slice(0, earlier.messages.length), earlier.messages);

describe.each(Object.keys(strategies) as StrategyName[])("under %s", (name) => {
  const strategy = strategies[name];

  describe.each(Object.entries(languages))("in %s, with an 8K window", (_, { task, row }) => {
    test("the model retrieves a row from the middle of a 200 KB result", async () => {
      const rows = Array.from({ length: 2200 }, (_, id) => ({ id, note: row(id) }));
      expect(Buffer.byteLength(JSON.stringify(rows))).toBeGreaterThan(200_000);
      const model = actor(name, (last) => {
        const found = /"id":1100,"note":"([^"]+)"/.exec(last)?.[1];
        const id = Number(/read_result, id (\d+)/.exec(last)?.[1]);
        return (
          found ?? (id ? { name: "read_result", input: { id, search: '"id":1100,' } } : { name: "look", input: {} })
        );
      });
      const result = await createAgent({ model, strategy, tools: [look(() => rows)], context: contextManager() }).run(
        task,
      );
      expect(result.answer).toContain(row(1100));
      expect(result.usage.toolCalls).toBe(2);
      expect(Math.max(...model.requests.map(measure))).toBeLessThan(WINDOW / 4);
    });

    test("500 steps never overflow, keep the task, and extend the last request between compactions", async () => {
      const shelf = (n: number) =>
        `#${n}# ${Array.from({ length: 1 + ((n * 7) % 20) }, (_, i) => row(n + i)).join("\n")}`;
      const model = actor(name, walker(500));
      const limits = { modelCalls: 600, toolCalls: 600 };
      const agent = createAgent({ model, strategy, tools: [look(shelf)], limits, context: contextManager() });
      const result = await agent.run(task);
      expect(result).toMatchObject({ status: "completed", stopReason: "answered", usage: { toolCalls: 500 } });

      for (const request of model.requests)
        expect(measure(request) + (request.maxOutputTokens ?? 1500)).toBeLessThan(WINDOW);
      const steps = model.requests.filter(
        (request) => !isSummaryRequest(request) && (request.tools || name === "react-text"),
      );
      expect(new Set(steps.map(({ messages }) => textOf(messages[0]))).size).toBe(1);
      const breaks = steps.slice(1).filter((request, index) => !extendsRequest(request, steps[index] as ModelRequest));
      const compactions = (await readRun(agent.store, result.runId)).events.filter(({ type }) => type === "compaction");
      expect(breaks).toHaveLength(compactions.length);
      expect(compactions.length).toBeLessThan(500 / 7);
      expect(model.requests.some(isSummaryRequest)).toBe(true);
    });
  });

  test("a run with summaries and a result set aside survives a crash after any entry", async () => {
    const model = actor(name, walker(9), 2000);
    const tools = [look((shelf) => `#${shelf}# ${prose(shelf === 2 ? 3000 : 250)}`)];
    const context = contextManager({ policies: [summarise()] });
    const result = await checkStrategy({ model, strategy, tools, context, task: "Count.", orders: 1 });
    expect(result.answer).toContain("All counted.");
    expect(model.requests.some(isSummaryRequest)).toBe(true);
    expect(model.requests.some(({ messages }) => allText(messages).includes("read_result"))).toBe(true);
  });
});

const tools = [look((shelf) => `#${shelf}# ${prose(300)}`)];

function summarisedBy(script, more = {}) {
  const models = { summariser: scriptedModel(script), ...more };
  const context = contextManager({ policies: [summarise()] });
  const model = actor("react", walker(20), 4000);
  return { model, agent: createAgent({ model, models, strategy: react(), tools, context, retry: { attempts: 1 } }) };
}
const outage = kangaeError("provider_unavailable", "HTTP 500");

test("when every summary is blank, the run warns, keeps excerpts, and leaves the stored history whole", async () => {
  const { agent, model } = summarisedBy(() => "");
  const result = await agent.run("Count.");
  expect(result.answer).toBe("All counted.");
  const { events } = await readRun(agent.store, result.runId);
  expect(events).toContainEqual(expect.objectContaining({ type: "warning", code: "summary_failed" }));
  const stored = events.flatMap((event) => (event.type === "tool-result" ? [textOf(event.message)] : []));
  expect(stored).toEqual(Array.from({ length: 20 }, (_, index) => `#${index + 1}# ${prose(300)}`));
  expect(JSON.stringify(model.requests.at(-1))).toContain("#1#");
});

test("an outage of the summariser drops nothing, and a resume summarises", async () => {
  const { agent, model } = summarisedBy((_request, { index }) => (index === 0 ? outage : "Notes."));
  const { runId, error } = await agent.run("Count.");
  expect(error?.code).toBe("provider_unavailable");
  const sent = model.requests.length;
  expect((await agent.resume(runId)).answer).toBe("All counted.");
  expect(JSON.stringify(model.requests[sent])).toContain("Notes.");
});

test("the fallback model stands in for a summariser that is down", async () => {
  const { agent, model } = summarisedBy(() => outage, { fallback: scriptedModel(() => "Notes.") });
  expect((await agent.run("Count.")).answer).toBe("All counted.");
  expect(JSON.stringify(model.requests.at(-1))).toContain("Notes.");
});

test("with no known window, one refusal is enough to keep the rest of the run inside it", async () => {
  const inner = actor("react", walker(60));
  let refusals = 0;
  const stream: typeof inner.stream = (request, call) => {
    if (measure(request) <= 4000) return inner.stream(request, call);
    refusals++;
    throw kangaeError("context_overflow", "The prompt is too long.");
  };
  const model = { ...inner, capabilities: { ...inner.capabilities, contextWindow: undefined }, stream };
  const result = await createAgent({ model, strategy: react(), tools, context: contextManager() }).run("Count.");
  expect(result.answer).toBe("All counted.");
  expect(refusals).toBe(1);
});

test("a task that can never fit fails with the numbers before anything is sent", async () => {
  const model = actor("react", walker(0));
  const result = await createAgent({ model, strategy: react(), context: contextManager() }).run(prose(9000));
  expect(result.error).toEqual({
    code: "context_overflow",
    message: expect.stringMatching(/8,192-token.*for the task/),
  });
  expect(model.requests).toEqual([]);
});

test("a server that reports far fewer tokens than it was sent gets a warning", async () => {
  const model = scriptedModel([{ text: "Yes.", usage: { inputTokens: 2048, outputTokens: 2 } }]);
  const events: RunEvent[] = [];
  const agent = createAgent({ model, strategy: react(), context: contextManager() });
  await agent.run(prose(6000), { onEvent: (event) => events.push(event) });
  expect(events).toContainEqual(expect.objectContaining({ type: "warning", code: "prompt_truncated" }));
});

test("a long conversation is compacted across turns, each of which sees its own task", async () => {
  const model = actor("react", (last) => `${last} ${prose(300)}`, 4000);
  const agent = createAgent({ model, strategy: react(), context: contextManager() });
  for (let turn = 0; turn < 40; turn++) {
    expect((await agent.run(`Question ${turn}?`, { threadId: "chat" })).answer).toContain(`Question ${turn}?`);
  }
  expect(Math.max(...model.requests.map(measure))).toBeLessThan(4000);
  const summaries = model.requests.filter(isSummaryRequest).length;
  expect(summaries).toBeGreaterThan(1);
  expect(summaries).toBeLessThan(10);
});

test("a small model keeps its worked examples, which no summary takes for real work", async () => {
  const inner = actor("react-text", walker(20), 4000);
  const model = { ...inner, capabilities: { ...inner.capabilities, needsExamples: true } };
  const calculator = { ...look(() => 0), name: "calculator" };
  const context = contextManager({ policies: [summarise()] });
  await createAgent({ model, strategy: reactText(), tools: [...tools, calculator], context }).run("Count.");
  const [first] = model.requests;
  expect(first?.messages.length).toBeGreaterThan(1);
  expect(extendsRequest(model.requests.at(-1) as ModelRequest, first as ModelRequest)).toBe(true);
  const summary = allText(model.requests.find(isSummaryRequest)?.messages);
  expect(summary).toContain("#1#");
  expect(summary).not.toContain(textOf(first?.messages[0]));
});
