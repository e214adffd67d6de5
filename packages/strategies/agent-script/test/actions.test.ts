import { readFileSync } from "node:fs";
import { agentScript, fixtures } from "@kangae/agent-script";
import { contextManager } from "@kangae/context";
import { type ModelRequest, tool } from "@kangae/core";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { call, lastText, offered, stubs, talk } from "./support.js";

const FERRY = readFileSync(new URL("fixtures/ferry.agent", import.meta.url), "utf8");
const OUTPUTS = {
  "flow://Find": { booking: "B-1", risk: 987654, memo: "SECRET memo", extra: "SECRET extra" },
  "flow://Audit": { receipt: "SECRET receipt" },
  "apex://Refund": { done: true },
};
const HIDDEN = /SECRET|987654|PASS-9/;
const NAME = Object.keys(Object(await slotsOfFind())).at(-1) ?? "";
const find = call("find", { [NAME]: "Mori" });
const refund = call("refund", { yen: 500 });

async function slotsOfFind() {
  const chat = talk(FERRY, ["Hello."]);
  await chat.say("Hello");
  return chat.requests[0]?.tools?.[0]?.inputSchema.properties;
}

test("the model fills only the slots, under names and types that it can use", async () => {
  expect(NAME).toMatch(/^Input_name\w*$/);
  expect(await slotsOfFind()).toEqual({
    day: { type: "string", description: "A date, as YYYY-MM-DD." },
    [NAME]: { type: "string" },
  });
  const { calls, targets } = stubs(OUTPUTS);
  const chat = talk(FERRY, [call("find"), call("find", { [NAME]: "Mori", pass: "mine", deck: "top" }), "Found."], {
    targets,
  });
  await chat.say("Find Mori");
  expect(lastText(chat.requests[1])).toContain("Invalid arguments");
  expect(calls).toEqual([
    ["flow://Find", { "Input:name": "Mori", pass: "PASS-9", port: "Takamatsu" }],
    ["flow://Audit", { entry: "B-1 at risk 987654" }],
  ]);
  expect(chat.noted("action")).toMatchObject([
    { name: "find", ok: true, display: { booking: "B-1" } },
    { name: "audit" },
  ]);
  expect(chat.noted("progress")).toEqual([{ name: "find", text: "Looking…" }]);
});

test("filtered and undeclared outputs reach variables but never the model", async () => {
  const chat = talk(FERRY, [find, "Found.", "Bye."], { targets: stubs(OUTPUTS).targets });
  await chat.say("Find Mori");
  await chat.say("Thanks");
  expect(lastText(chat.requests[1])).toBe('{"booking":"B-1"}');
  expect(JSON.stringify(chat.requests)).not.toMatch(HIDDEN);
  expect(chat.state.variables).toMatchObject({ risk: 987654, log: ["SECRET receipt"] });
});

const AUDITED = `${FERRY}  before_reasoning:\n    run @actions.audit\n      with entry = @variables.pass\n`;

test.each([
  ["a limit", [find, "So far.", "Bye."], { modelCalls: 2 }],
  ["a failure", [find, new Error("down"), "Bye."], {}],
])("they stay hidden when %s cuts the turn short", async (_, replies, limits) => {
  const chat = talk(AUDITED, replies, { targets: stubs(OUTPUTS).targets }, { limits });
  expect((await chat.say("Find Mori")).stopReason).not.toBe("answered");
  await chat.say("Thanks");
  expect(JSON.stringify(chat.requests.at(-1))).toContain("B-1");
  expect(JSON.stringify(chat.requests)).not.toMatch(HIDDEN);
});

test("the model can page through a long result, but not through its unfiltered original", async () => {
  const long = { memo: "SECRET memo", booking: `${"deck chair ".repeat(9000)}THE END` };
  const source = FERRY.replace(/ {8}run @actions.audit\n.*\n.*\n/, "");
  function reader(request: ModelRequest, { index }: { index: number }) {
    const shown = Number(/Result (\d+)/.exec(lastText(request))?.[1]);
    const guesses = Array.from({ length: shown }, (_, id) => ({ name: "read_result", input: { id, search: "memo" } }));
    return (
      [find, { calls: [...guesses, { name: "read_result", input: { id: shown, search: "THE END" } }] }][index] ??
      "Read."
    );
  }
  const chat = talk(source, reader, { targets: stubs({ "flow://Find": long }).targets }, { context: contextManager() });
  await chat.say("Find Mori");
  expect(lastText(chat.requests[2])).toMatch(/offset \d+.*THE END/);
  expect(JSON.stringify(chat.requests)).not.toContain("SECRET");
});

test("a hidden tool is refused without being named among the choices", async () => {
  const { calls, targets } = stubs(OUTPUTS);
  const chat = talk(FERRY, [refund, call("pay"), "I cannot."], { targets });
  await chat.say("Refund me");
  expect(lastText(chat.requests[2])).toBe('There is no tool named "pay". The tools are: find.');
  expect([calls, chat.requests[1]?.messages.at(-1)]).toMatchObject([[], { isError: true }]);
});

test("a confirmed action waits with its exact arguments, and its guard is read again before a second call", async () => {
  const { calls, targets } = stubs(OUTPUTS);
  const chat = talk(FERRY, [find, { calls: [...refund.calls, ...refund.calls] }, "Refunded."], { targets });
  const { runId, questions } = await chat.say("Refund Mori");
  expect(questions).toMatchObject([{ kind: "approval", tool: "apex_Refund", input: { booking: "B-1", yen: 500 } }]);
  expect(calls).toHaveLength(2);
  expect((await chat.resume(runId, { q1: true })).answer).toBe("Refunded.");
  expect(calls.slice(2)).toEqual([["apex://Refund", { booking: "B-1", yen: 500 }]]);
  expect(chat.noted("action").map(({ name }) => name)).toEqual(["find", "audit", "refund"]);
  expect(offered(chat.requests[2])).toHaveLength(1);
});

test("a refusal skips the action and its callback, and the model is told", async () => {
  const { calls, targets } = stubs(OUTPUTS);
  const chat = talk(FERRY, [find, refund, "Not refunded."], { targets });
  await chat.resume((await chat.say("Refund Mori")).runId, { q1: false });
  expect([calls.length, chat.state.variables.refunded, chat.warnings()]).toEqual([2, false, ["action_not_run"]]);
  expect(lastText(chat.requests[2])).toContain("denied");
});

test("the model hears of arguments that the person changed", async () => {
  const { calls, targets } = stubs(OUTPUTS);
  const chat = talk(FERRY, [find, refund, "Refunded 300."], { targets });
  await chat.resume((await chat.say("Refund Mori")).runId, {
    q1: { approve: true, input: { booking: "B-1", yen: 300 } },
  });
  expect(calls.at(-1)?.[1].yen).toBe(300);
  expect(lastText(chat.requests[2])).toContain('"yen":300');
});

test("run asks for confirmation too, before any model call", async () => {
  const source = `${FERRY}  before_reasoning:\n    run @actions.refund\n      with yen = 1\n`;
  const chat = talk(source, [], { targets: stubs(OUTPUTS).targets });
  expect((await chat.say("Hello")).questions).toMatchObject([{ kind: "approval", input: { yen: 1 } }]);
});

test("a failed action skips its callback; a failed run lets the script go on", async () => {
  const targets = fixtures({ "flow://Find": [{ error: "The line is down" }], "flow://Audit": [{ error: "Full" }] });
  const chat = talk(AUDITED, [find, "Try later."], { targets });
  expect((await chat.say("Find Mori")).answer).toBe("Try later.");
  expect(lastText(chat.requests[1])).toContain("The line is down");
  expect(chat.noted("action")).toMatchObject([
    { name: "audit", ok: false },
    { name: "find", ok: false },
  ]);
  expect(chat.noted("variable")).toEqual([]);
});

test("an error in a callback ends the turn, and the history still says that the action succeeded", async () => {
  const source = FERRY.replace("= @outputs.risk", "= @outputs.nothing.risk");
  const chat = talk(source, [find, "Hello."], { targets: stubs(OUTPUTS).targets });
  expect((await chat.say("Find Mori")).stopReason).toBe("scriptError");
  await chat.say("Well?");
  expect(chat.requests[1]?.messages[2]).toMatchObject({ content: [{ text: '{"booking":"B-1"}' }] });
});

test("unmapped targets are listed at load, and fail with a warning", async () => {
  expect(agentScript(FERRY, { targets: stubs({ "flow://Audit": {} }).targets }).unmapped).toEqual([
    "flow://Find",
    "apex://Refund",
  ]);
  const chat = talk(FERRY, [find, "I cannot."]);
  await chat.say("Find Mori");
  expect([chat.warnings(), chat.noted("action")]).toEqual([["unmapped_target"], []]);
  expect(() => agentScript(FERRY, { targets: { "flow://Find": "search" as never } })).toThrow(
    "Map flow://Find to a tool",
  );
});

test("a tool with other names is mapped by paths, and JSON text keeps a long id", async () => {
  const search = tool({
    name: "search",
    description: "Searches",
    input: z.object({ body: z.object({ surname: z.string() }) }),
    execute: ({ body }) => `HTTP 201\n{"hits":[{"id":12345678901234567890}],"risk":${body.surname.length}}`,
  });
  const mapped = { tool: search, inputs: { "Input:name": "body.surname" }, outputs: { booking: "hits.0.id" } };
  const chat = talk(FERRY, [find, "Found."], {
    targets: { "flow://Find": mapped, "flow://Audit": () => "plain text" },
  });
  await chat.say("Find Mori");
  expect(chat.state.variables).toMatchObject({ booking: "12345678901234567890", risk: 4, log: ["plain text"] });
});

test("a result with none of the declared outputs gets a warning", async () => {
  const chat = talk(FERRY, [find, "Hm."], {
    targets: stubs({ ...OUTPUTS, "flow://Find": { Booking: "B-1" } }).targets,
  });
  await chat.say("Find Mori");
  expect(chat.warnings()).toEqual(["missing_outputs"]);
});

test("fixtures answer by input, and say when no case matches", async () => {
  const cases = [
    { when: { "Input:name": "Ito" }, outputs: { booking: "B-2" } },
    { when: { "Input:name": "Mori" }, outputs: { booking: "B-1" } },
  ];
  const chat = talk(FERRY, [find, call("find", { [NAME]: "Abe" }), "Done."], {
    targets: fixtures({ "flow://Find": cases }),
  });
  await chat.say("Find them");
  expect(chat.requests.slice(1).map(lastText)).toEqual([
    '{"booking":"B-1"}',
    expect.stringContaining("no fixture of flow://Find"),
  ]);
});

test.each([
  [[], "must be an object"],
  [{ Find: {} }, "named for a target"],
  [{ "flow://Find": "ok" }, "an object of outputs"],
  [{ "flow://Find": [{ outputs: {} }, { wen: {}, outputs: {} }] }, "Case 2 of flow://Find"],
])("the fixtures %j are refused", (data, problem) => {
  expect(() => fixtures(data)).toThrow(problem);
});

test("a turn with delegation, chained actions and an approval survives a crash at every point", async () => {
  const desk = "start_agent desk:\n  reasoning:\n    actions:\n      ask: @subagent.ferry\n";
  const strategy = agentScript(desk + AUDITED.replace("start_agent", "subagent"), { targets: fixtures(OUTPUTS) });
  const model = scriptedModel([call("ask"), find, refund, "Refunded.", "All done."]);
  expect((await checkStrategy({ strategy, model, task: "Refund Mori", orders: 1 })).answer).toBe("All done.");
});
