import { auto, verify } from "@kangae/auto";
import { contextManager } from "@kangae/context";
import { createAgent, kangaeError, readRun, textOf, userMessage } from "@kangae/core";
import { cot, direct, planAndSolve, selfConsistency } from "@kangae/cot";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";
import { describe, expect, it } from "vitest";

const allText = ({ messages }) => messages.map(textOf).join("\n");
const rows = (count, text = "holds lamp oil") =>
  Array.from({ length: count }, (_, n) => `Row ${n + 1} ${text}.`).join("\n");
const finish = { json: { reason: "Enough.", decision: "finish" } };
const verdict = (verdict) => ({ json: { reason: "So.", verdict } });
const read = (key) => ({ calls: [{ name: "get", input: { key } }] });
const getter = (results) => ({
  name: "get",
  description: "",
  effect: "read",
  input: { type: "object", properties: { key: { type: "integer" } } },
  execute: ({ key }) => results[key],
});
/** Reads each result, and then writes something from them all. */
const planFor = (results) => ({
  json: {
    goal: "Write it",
    plan: [
      ...results.map((_, key) => ({ step: "Read.", tool: "get", input: { key } })),
      { step: "Write.", tool: "none" },
    ],
  },
});
/** Without the one that the scripted model earns by its low counts of tokens. */
const warningsOf = async ({ store }, { runId }) =>
  (await readRun(store, runId)).events.flatMap(({ type, code }) =>
    type === "warning" && code !== "prompt_truncated" ? [code] : [],
  );

describe.each([
  ["no context", undefined],
  ["a context", contextManager()],
])("with %s", (_name, context) => {
  function setUp(strategy, script, results, contextWindow) {
    const model = scriptedModel(script, { capabilities: { contextWindow } });
    const parts = { model, strategy, context, tools: [getter(results)] };
    return { model, parts, agent: createAgent(parts) };
  }

  describe("and a window of 400K", () => {
    const table = rows(6000);

    it("every call of a plan sees the thread, the whole request and the whole results", async () => {
      const [request, draft] = [
        rows(80, "は必須の要件であり、画面の設計書に必ず記載しなければならない"),
        rows(400, "is drafted"),
      ];
      const script = [planFor([table]), draft, finish, "Done."];
      const { agent, model } = setUp(planExecute(), script, [table], 400_000);
      const first = createAgent({ model: scriptedModel(["Noted."]), strategy: direct(), store: agent.store });
      const result = await agent.run(request, { threadId: (await first.run("A complaint")).threadId });

      const seen = model.requests.map(
        (sent) => ["A complaint", request, table, draft].filter((text) => allText(sent).includes(text)).length,
      );
      expect([seen, await warningsOf(agent, result)]).toEqual([[2, 3, 4, 4], []]);
    });

    it.each([
      ["verify", verify(), "pass"],
      ["auto", auto({ start: "react" }), "pass"],
      ["reflexion", reflexion(), "right"],
    ])("the judge of %s sees every row", async (_name, strategy, best) => {
      const { agent, model } = setUp(strategy, [read(0), "Done.", verdict(best)], [table], 400_000);
      await agent.run("go");
      expect(allText(model.requests[2]).includes(table)).toBe(true);
    });

    it("the judge of a vote sees whole answers", async () => {
      const answers = ["oil", "wax"].map((word) => rows(300, `holds ${word}`));
      const model = scriptedModel([...answers, { json: { agreeing: [1, 2] } }]);
      await createAgent({ model, context, strategy: selfConsistency(direct(), { samples: 2 }) }).run("go");
      expect(answers.map((answer) => allText(model.requests[2]).includes(answer))).toEqual([true, true]);
    });

    it("a best-effort answer sees every draft whole", async () => {
      const drafts = Array.from({ length: 8 }, (_, n) => rows(200, `of draft ${n}`));
      async function run(run) {
        while (true) await run.generate({ messages: [userMessage("Draft.")] });
      }
      const { agent, model } = setUp({ name: "drafter", run }, [...drafts, "Done."], [], 400_000);
      await agent.run("go", { limits: { modelCalls: 9 } });
      expect(drafts.every((draft) => allText(model.requests[8]).includes(draft))).toBe(true);
    });

    it("maxResultTokens sets the rest aside, and says so", async () => {
      const script = [planFor([table]), "Written.", finish, "Done."];
      const { agent, model } = setUp(planExecute({ maxResultTokens: 500 }), script, [table], 400_000);
      expect(await warningsOf(agent, await agent.run("go"))).toEqual(Array(3).fill("set_aside"));
      for (const sent of model.requests) expect(allText(sent).length).toBeLessThan(2500);
    });
  });

  describe("and a window of 8K", () => {
    it.each(["holds lamp oil", "には灯油があります😀", "1042,2025-01-31,9800"])(
      "long results of %s keep both ends, and a short one stays whole",
      async (text) => {
        const results = [rows(900, text), "short and whole", rows(800, text)];
        const { agent, model } = setUp(planExecute(), [planFor(results), "Written.", finish, "Done."], results, 8192);
        const result = await agent.run("go");
        expect([result.answer, await warningsOf(agent, result)]).toEqual(["Done.", Array(3).fill("set_aside")]);
        for (const sent of model.requests.slice(1).map(allText)) {
          expect(sent).toMatch(/Row 1 .*set aside.*Row 900 .*short and whole.*Row 1 .*set aside.*Row 800 /s);
          expect([sent.isWellFormed(), Buffer.byteLength(sent) < 8192 * 3]).toEqual([true, true]);
        }
      },
    );

    it("many short results are set aside as one", async () => {
      const results = Array.from({ length: 99 }, (_, n) => rows(12, `of shelf ${n}`));
      const { agent, model } = setUp(planExecute(), [planFor(results), "Written.", finish, "Done."], results, 8192);
      expect((await agent.run("go")).answer).toBe("Done.");
      expect(allText(model.requests[1])).toMatch(/shelf 0\..*set aside.*shelf 98\..*Step: Write/s);
      expect(allText(model.requests[3])).toMatch(/shelf 0\..*set aside.*Answer the request/s);
    });

    it("a judge reads what was set aside, across a crash too", async () => {
      function script(request) {
        const text = allText(request);
        if (!text.includes("Proposed answer")) return request.messages.length === 1 ? read(0) : "Row 1500 has oil.";
        if (text.includes("Row 1500 holds lamp oil")) return verdict("pass");
        return {
          calls: [
            {
              name: "read_set_aside",
              input: { id: Number(/read_set_aside, id (\d+)/.exec(text)[1]), search: "Row 1500 " },
            },
          ],
        };
      }
      // The actor's window is large, so only the judge has to page.
      const { parts } = setUp(verify(), script, [rows(3000)], 400_000);
      const models = { judge: scriptedModel(script, { capabilities: { contextWindow: 8192 } }) };
      const result = await checkStrategy({ ...parts, models, task: "go" });
      expect(result).toMatchObject({ stopReason: "answered", usage: { modelCalls: 4 } });
    });

    it("a step can read all of it page by page, but nothing else in the journal", async () => {
      const table = rows(1500);
      const pages = [];
      function executor(request) {
        const id = Number(/read_set_aside, id (\d+)/.exec(allText(request))[1]);
        const page = (input) => ({ calls: [{ name: "read_set_aside", input }] });
        const last = textOf(request.messages.at(-1));
        if (last.includes("Step: Write")) return page({ id: 1 });
        if (last.startsWith("[No text")) return page({ id });
        const [, text, end, length] = /^(.*)\n\[Characters \d+ to (\d+) of (\d+)/s.exec(last);
        pages.push(text);
        return end === length ? "Written." : page({ id, offset: Number(end) });
      }
      const { parts } = setUp(planExecute(), [planFor([table]), finish, "Done."], [table], 8192);
      const models = { executor: scriptedModel(executor, { capabilities: { contextWindow: 8192 } }) };
      await createAgent({ ...parts, models }).run("go");
      expect(pages.join("") === table).toBe(true);
    });
  });

  it("a window that only the server knows is found by its refusals", async () => {
    const { model, parts } = setUp(planExecute(), [planFor([0]), "Written.", finish, "Done."], [rows(3000)]);
    function stream(request, options) {
      if (allText(request).length > 20_000) throw kangaeError("context_overflow", "Too long.");
      return model.stream(request, options);
    }
    const capabilities = { ...model.capabilities, contextWindow: undefined };
    expect((await createAgent({ ...parts, model: { ...model, capabilities, stream } }).run("go")).answer).toBe("Done.");
    expect(allText(model.requests[1])).toContain("set aside");
  });
});

describe("a strategy that is given tools", () => {
  function reply({ outputSchema }) {
    const fields = outputSchema?.properties;
    if (!fields) return "Answer: 4";
    return fields.verdict ? verdict(fields.verdict.enum[0]) : { json: { options: ["Answer: 4"] } };
  }
  const warnings = async (strategy, tools) => {
    const agent = createAgent({ model: scriptedModel(reply), strategy, tools });
    return warningsOf(agent, await agent.run("go"));
  };

  it.each([direct(), cot(), planAndSolve(), treeOfThoughts(), selfConsistency(), verify(cot()), reflexion(cot())])(
    "says once if it cannot use them: $name",
    async (strategy) => {
      expect([await warnings(strategy, [getter([])]), await warnings(strategy, [])]).toEqual([["tools_unused"], []]);
    },
  );

  it.each([auto({ start: "cot" }), selfConsistency(react())])("says nothing if it can: $name", async (strategy) => {
    expect(await warnings(strategy, [getter([])])).toEqual([]);
  });
});
