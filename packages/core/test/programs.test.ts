import { verify } from "@kangae/auto";
import { contextManager } from "@kangae/context";
import { createAgent, exportRun, forkRun, readRun, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { askUser } from "@kangae/tools/ask-user";
import { code } from "@kangae/tools/code";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { call, deferred, hang, lastText, reactAgent, spy, strategy, toolTexts, write } from "./support.js";

/** The model runs each program in turn, and answers with the last one's result. */
function running(programs, tools, { code: codeOptions = {}, ...options } = {}) {
  const sources = [programs].flat();
  function script(request) {
    const source = sources[toolTexts(request).length];
    return source ? call("code", { code: source }) : toolTexts(request).at(-1);
  }
  const program = code({ tools: tools.map(({ name }) => name), timeoutMs: 100_000, ...codeOptions });
  return reactAgent(script, { tools: [program, ...tools], ...options });
}

const answerOf = async (...args) => (await running(...args).agent.run("go")).answer;
const firstLine = (text) => text.split("\n")[0];
const echo = () => spy("echo", (input) => input);
const payAll = (count, inLoop = "") => `for (let n = 0; n < ${count}; n++) { ${inLoop}; await tools.pay({ n }) }`;
const paid = ({ runs }) => runs.map(({ n }) => n);
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

/** One promise for each thread that starts, which resolves when it has ended. */
function watchThreads() {
  const exits = [];
  const watch = (worker) => exits.push(new Promise((resolve) => worker.on("exit", resolve)));
  process.on("worker", watch);
  onTestFinished(() => void process.off("worker", watch));
  return exits;
}

describe("the model", () => {
  it("is told each callable tool's input and output, and of no other tool", async () => {
    const orders = spy("orders", () => [], { input: z.object({ day: z.string() }), output: z.array(z.number()) });
    const { agent, model } = reactAgent(["Ok."], { tools: [code({ tools: ["orders"] }), orders, spy("secret")] });
    await agent.run("go");
    const { description } = model.requests[0].tools[0];
    expect(description).toMatch(
      /orders: orders\nInput: .*"day".*\nOutput: {"type":"array","items":{"type":"number"}}$/,
    );
    expect(description).not.toContain("secret");
  });

  it("hears of a failure that the program hid", async () => {
    const pay = write("pay", {}, ({ n }) => (n === 1 ? Promise.reject(new Error("No funds.")) : "ok"));
    expect(await answerOf("for (const n of [0, 1, 2]) await tools.pay({ n }).catch(() => {}); 'All paid'", [pay])).toBe(
      "All paid\n\nCalls to pay: 2 succeeded, 1 failed.\nFirst error: pay failed: No funds.",
    );
  });
});

it.each([
  [() => [code({ tools: ["refnd"] }), spy("refund")], /"refnd", but the agent has no such tool.*are: refund/],
  [() => [code({ tools: ["code"] })], /cannot call "code"/],
  [() => [code({ tools: [] })], /one or more names/],
  [() => [code({ tools: "refund" })], /must be a list/],
  ...["text", null, [], () => 1, { id: z.string() }, { id: "string" }, { type: "thing" }].map((output) => [
    () => [spy("look", undefined, { output })],
    /The output of tool "look" must be a Zod schema/,
  ]),
])("a bad set of tools is refused when the agent is made: %#", (tools, message) => {
  expect(() => reactAgent([], { tools: tools() })).toThrow(message);
});

describe("values", () => {
  it("cross unchanged in both directions", async () => {
    const json = JSON.stringify({
      texts: ["", "5", '{"a":1}', "nul\0end", "日本語😀\u2028", "9007199254740993"],
      numbers: [0.1 + 0.2, -1e-7, Number.MAX_SAFE_INTEGER, 1e300],
      rest: [null, false, [], {}],
    }).replace("{", '{"__proto__":{"own":1},');
    const tool = echo();
    const source = `const json = ${JSON.stringify(json)}; JSON.stringify(await tools.echo(JSON.parse(json))) === json`;
    tool.input = { type: "object" };
    expect(firstLine(await answerOf(source, [tool]))).toBe("true");
    expect(JSON.stringify(tool.runs[0])).toBe(json);
  });

  it("keep their type, and come whole when a model would get a preview", async () => {
    const values = ["12", 12, null, false, "[1]", "x".repeat(300_000)];
    const source = `const all = await Promise.all([0, 1, 2, 3, 4, 5].map((n) => tools.get({ n }))); [all.pop().length, all]`;
    const { agent, model } = running(source, [spy("get", ({ n }) => values[n])], { context: contextManager() });
    expect(firstLine((await agent.run("go")).answer)).toBe('[300000,["12",12,null,false,"[1]"]]');
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(["code", "get"]);
  });

  it("that JSON would change are refused, with the cause", async () => {
    const refused = {
      "{ a: 0 / 0 }": '"a" is NaN',
      "{ a: 1n }": "of type BigInt",
      "{ a: new Map() }": "of type Map",
      "{ a: [undefined] }": '"0" is undefined',
      "{ a: new Date('x') }": "an invalid date",
      "{ a: Promise.resolve() }": "await it first",
      "{ a: 9007199254740993 }": "may have lost digits",
      "{ a: JSON.parse('['.repeat(70) + ']'.repeat(70)) }": "64 levels",
      "'text'": "one object of arguments",
    };
    const tool = echo();
    const tries = Object.keys(refused).map(
      (input) => `try { await tools.echo(${input}) } catch (e) { console.log(e.message) }`,
    );
    const lines = (await answerOf(tries.join("\n"), [tool])).split("\n");
    expect([lines, tool.runs]).toEqual([Object.values(refused).map((cause) => expect.stringContaining(cause)), []]);
  });

  it("that do not fit the output schema are an error, yet the write counts as made", async () => {
    const pay = write("pay", { output: z.object({ id: z.number() }) }, () => ({ id: "7" }));
    const { agent, model } = running(["await tools.pay({})", "await tools.pay({}).catch((e) => e.result)"], [pay]);
    expect([firstLine((await agent.run("go")).answer), pay.runs.length]).toEqual(['{"id":"7"}', 1]);
    expect(lastText(model.requests[1])).toMatch(/pay ran, but its result does not fit its output schema \(id: /);
  });
});

describe("a call", () => {
  it("that is invalid, fails, times out or is denied throws an error that can be caught", async () => {
    const tools = [
      spy("typed", undefined, { input: z.object({ n: z.number() }) }),
      spy("broken", () => Promise.reject(new Error("Down."))),
      write("slow", { timeoutMs: 1 }, hang),
      write("pay", { needsApproval: true }),
    ];
    const source = `for (const name of [...Object.keys(tools), "code"])
      try { await tools[name]({}) } catch (e) { console.log(e.name, !!e.denied, !!e.uncertain, e.message) }`;
    const { agent } = running(source, tools);
    const { answer } = await agent.resume((await agent.run("go")).runId, {
      q1: { approve: false, reason: "Too much" },
    });
    expect(answer.split("\n").slice(0, 5)).toEqual([
      expect.stringMatching(/^ToolError false false Invalid arguments for typed/),
      "ToolError false false broken failed: Down.",
      expect.stringMatching(/^ToolError false true slow timed out/),
      "ToolError true false The person denied this call: Too much",
      'TypeError false false There is no tool named "code" here. A program can call: typed, broken, slow, pay.',
    ]);
  });

  it("runs beside at most 15 other reads", async () => {
    const [full, seen] = [deferred(), { now: 0, most: 0 }];
    const get = spy("get", async ({ n }) => {
      seen.most = Math.max(seen.most, ++seen.now);
      if (seen.now === 16) full.resolve();
      await full.promise;
      seen.now--;
      return n;
    });
    const answer = await answerOf("await Promise.all(Array.from({ length: 40 }, (_, n) => tools.get({ n })))", [get]);
    expect([JSON.parse(firstLine(answer)), seen.most]).toEqual([upTo(40), 16]);
  });

  it("is approved together with those that were made with it", async () => {
    const pay = write("pay", { needsApproval: true });
    const { agent } = running("await Promise.all([0, 1, 2].map((n) => tools.pay({ n })))", [pay]);
    const { runId, questions } = await agent.run("go");
    expect(questions.map(({ input }) => input.n)).toEqual([0, 1, 2]);
    const { answer } = await agent.resume(runId, { q1: true, q2: false, q3: { approve: true, input: { n: 9 } } });
    expect([paid(pay), answer]).toEqual([[0, 9], expect.stringMatching(/^code failed: ToolError: The person denied/)]);
    expect(answer).toMatch(/- pay {"n":2} gave: pay 2\s+The person changed the arguments to {"n":9}/);
  });

  it("that is not awaited is still made, and the program fails, since an error may have been lost", async () => {
    const pay = write("pay");
    const source = "[0, 1].forEach(async (n) => { await tools.pay({ n }); tools.pay({ n: n + 2 }) }); 'sent'";
    expect([await answerOf(source, [pay]), paid(pay)]).toEqual([
      expect.stringMatching(/^code failed: .* without awaiting.*sent\n\nCalls to pay: 4 succeeded/s),
      upTo(4),
    ]);
  });

  it("may be to a flow, which asks the person", async () => {
    const { agent } = running(["(await tools.ask_user({ question: 'Who?' })).length"], [askUser()]);
    expect(firstLine((await agent.resume((await agent.run("go")).runId, { q1: "Aiko" })).answer)).toBe("4");
  });
});

describe("limits", () => {
  it("let 1,000 calls through by default, with an approval in the middle and two model calls", async () => {
    const pay = write("pay", { needsApproval: ({ n }) => n === 500 });
    const { agent } = running(payAll(1000), [pay]);
    const { stopReason, usage } = await agent.resume((await agent.run("go")).runId, { q1: true });
    expect([stopReason, usage.modelCalls, usage.toolCalls, paid(pay)]).toEqual(["answered", 2, 1001, upTo(1000)]);
  });

  it("are as wide for the caller of an agent that has programs", async () => {
    const pay = write("pay");
    const clerk = running(payAll(501), [pay], { name: "clerk" }).agent.asTool({ description: "" });
    await reactAgent([call("clerk", { task: "go" }), "Ok."], { tools: [clerk] }).agent.run("go");
    expect(pay.runs).toHaveLength(501);
  });

  it("that the user sets count each call, and the last answer knows what was written", async () => {
    const [pay, exits] = [write("pay"), watchThreads()];
    const { agent } = running(`try { ${payAll(10)} } catch { await tools.pay({ n: -1 }) }`, [pay], {
      limits: { toolCalls: 3 },
    });
    const { stopReason, answer } = await agent.run("go");
    expect([stopReason, paid(pay), answer]).toEqual([
      "toolCalls",
      [0, 1],
      expect.stringContaining('- pay {"n":1} gave'),
    ]);
    expect(await Promise.all(exits)).toHaveLength(1);
  });

  it("on time count the program's running and not its waiting", async () => {
    const slow = spy("slow", () => new Promise((resolve) => setTimeout(resolve, 1200, "late")));
    expect(firstLine(await answerOf("await tools.slow({})", [slow], { code: { timeoutMs: 1000 } }))).toBe("late");
    const busy = "for (;;) { for (let n = 0; n < 1e6; n++); await tools.echo({}) }";
    expect(await answerOf(busy, [echo()], { code: { timeoutMs: 200 } })).toMatch(/^code failed: Stopped after 0.2 s/);
  });

  it("on the run's time stop a program that only computes", async () => {
    const exits = watchThreads();
    const options = { limits: { seconds: 1 }, code: { timeoutMs: 3_600_000 } };
    expect((await running("for (;;) {}", [echo()], options).agent.run("go")).stopReason).toBe("seconds");
    await Promise.all(exits);
  });

  it("on memory count what the program keeps, and not what has passed through", async () => {
    const options = [[spy("page", () => "x".repeat(500_000))], { code: { memoryMb: 16 } }];
    const reading = (keep) =>
      `const all = []; for (let n = 0; n < 40; n++) all.push((await tools.page({}))${keep}); all.length`;
    expect(firstLine(await answerOf(reading(".length"), ...options))).toBe("40");
    expect(await answerOf(reading(""), ...options)).toMatch(/^code failed: .*out of memory/);
  });
});

describe("a resume", () => {
  it("gives the program the same time, random numbers and order of results", async () => {
    const second = deferred();
    const get = spy("get", ({ n }) => (n === 0 ? second.promise : void setTimeout(second.resolve, 20)));
    const pay = write("pay", { needsApproval: true });
    const source = `const order = [];
      await Promise.all([0, 1].map((n) => tools.get({ n }).then(() => order.push(n))));
      await tools.pay({ order, now: Date.now(), dice: Math.random(), day: new Date(2024, 0, 1) })`;
    const before = Date.now();
    const { agent } = running(source, [get, pay]);
    const { runId, questions } = await agent.run("go");
    vi.stubEnv("TZ", "Asia/Tokyo");
    onTestFinished(() => void vi.unstubAllEnvs());
    const resumed = running(source, [get, pay], { store: agent.store }).agent;
    expect((await resumed.resume(runId, { q1: true }, { strict: true })).status).toBe("completed");
    expect([pay.runs, get.runs.length]).toEqual([[questions[0].input], 2]);
    expect(pay.runs[0]).toMatchObject({ order: [1, 0], day: "2024-01-01T00:00:00.000Z" });
    expect(pay.runs[0].now).toBeGreaterThanOrEqual(before);
    expect((await agent.run("go")).questions[0].input.dice).not.toBe(pay.runs[0].dice);
  });

  it("does not run a program that has ended, and nor does a replay", async () => {
    const busy = "for (;;) { for (let n = 0; n < 1e5; n++); await tools.echo({}) }";
    const tools = [echo(), write("pay", { needsApproval: true })];
    const { agent } = running([busy, "await tools.pay({})"], tools, { code: { timeoutMs: 300 } });
    const { runId } = await agent.run("go");
    const exits = watchThreads();
    expect(firstLine((await agent.resume(runId, { q1: true }, { strict: true })).answer)).toBe("pay 1");
    expect((await agent.replay(await exportRun(agent.store, runId))).status).toBe("completed");
    expect(exits).toHaveLength(1);
  });

  it("that restarts the strategy lets the same program go on with no more questions", async () => {
    const pay = write("pay", { needsApproval: ({ n }) => n === 3 });
    const program = () => call("code", { code: payAll(6).replace("{ n }", "{ n, at: Date.now() }") });
    const tools = [code({ tools: ["pay"] }), pay];
    const { agent } = reactAgent([program()], { tools });
    const { runId } = await agent.run("go");
    const renamed = { tools, store: agent.store, strategy: { ...react(), name: "other" } };
    const { status } = await reactAgent([program(), "Ok."], renamed).agent.resume(runId, { q1: true });
    expect([status, paid(pay)]).toEqual(["completed", upTo(6)]);
  });

  it("of a fork asks before it makes the original's writes", async () => {
    const pay = write("pay");
    const { agent } = running(payAll(3), [pay]);
    const fork = await forkRun(agent.store, (await agent.run("go")).runId, { step: 4 });
    const { questions } = await agent.resume(fork.runId);
    expect([questions[0].prompt, paid(pay)]).toEqual([
      expect.stringMatching(/^pay {"n":1} has already run in/),
      upTo(3),
    ]);
  });
});

describe("the sandbox", () => {
  it("is one thread for all of a program's calls, which ends when the run suspends", async () => {
    const exits = watchThreads();
    const { status } = await running(payAll(9), [write("pay", { needsApproval: ({ n }) => n === 8 })]).agent.run("go");
    expect([status, (await Promise.all(exits)).length]).toEqual(["suspended", 1]);
  });

  it.each(["await tools.stop({ hangs: true })", "await tools.stop({}); for (;;) {}"])(
    "ends when the run is cancelled during %j",
    async (source) => {
      const [exits, ctrlC] = [watchThreads(), new AbortController()];
      const stop = spy("stop", ({ hangs }) => setTimeout(() => ctrlC.abort(), 50) && hangs && hang());
      const { status } = await running(source, [stop]).agent.run("go", { signal: ctrlC.signal });
      expect([status, (await Promise.all(exits)).length]).toEqual(["cancelled", 1]);
    },
  );

  it("ends when a limit stops its scope, while the run goes on", async () => {
    const exits = watchThreads();
    const outer = strategy(async (run, input) => {
      const { stopReason } = await run.child(react(), input, { limits: { toolCalls: 2 } });
      return { answer: `${stopReason} ${await run.step("wait", async () => (await Promise.all(exits)).length)}` };
    });
    expect(await answerOf(payAll(5), [write("pay")], { strategy: outer })).toBe("toolCalls 1");
  });
});

describe("a scope", () => {
  const scoped = (options) => strategy((run, input) => run.child(react(), input, options));

  it("that has only the code tool, as a plan's executor does, can still run programs", async () => {
    const pay = write("pay");
    const { agent, model } = running(payAll(2), [pay], { strategy: scoped({ tools: ["code"] }) });
    await agent.run("go");
    expect(paid(pay)).toEqual([0, 1]);
    expect(model.requests[0].tools).toMatchObject([{ name: "code", description: expect.stringContaining("pay: pay") }]);
  });

  it.each([{}, { tools: ["code"] }])("that only reads withholds the writes from programs: %j", async (options) => {
    const pay = write("pay");
    const source = "await tools.echo({}); await tools.pay({})";
    const inner = scoped(options);
    const outer = strategy((run, input) => run.child(inner, input, { readOnly: true }));
    const { agent, model } = running(source, [echo(), pay], { strategy: outer });
    expect([(await agent.run("go")).answer, pay.runs]).toEqual([expect.stringMatching(/can call: echo\./), []]);
    expect(model.requests[0].tools[0].description).not.toContain("pay");
  });

  it("is told that the code tool writes if its programs can", async () => {
    const effect = strategy(async (run) => ({ answer: run.tools[0].effect }));
    expect(await answerOf([], [echo()], { strategy: effect })).toBe("read");
    expect(await answerOf([], [echo(), write("pay")], { strategy: effect })).toBe("write");
  });
});

describe("a corrected program", () => {
  const throwsAt = (n) => `if (n === ${n}) null.total`;

  it("makes only the rest of the writes, with no question, and the model was told of the first", async () => {
    const pay = write("pay");
    const programs = [payAll(200, throwsAt(100)), "'looking'", payAll(200, throwsAt(150)), payAll(200)];
    const { agent, model } = running(programs, [pay]);
    const { answer } = await agent.run("go");
    expect([paid(pay), firstLine(answer)]).toEqual([upTo(200), "pay 200"]);
    expect(answer).toContain("pay: 150 already done, 50 succeeded");
    expect(lastText(model.requests[1])).toMatch(
      /- pay {"n":0} gave: pay 1\n.*50 to pay that succeeded.*{"n":99} gave/s,
    );
  });

  it.each([
    ["does only the rest", "await tools.pay({ n: 3 })", [0, 1, 2, 3]],
    ["makes them all at once", "await Promise.all([3, 2, 1, 0].map((n) => tools.pay({ n })))", [0, 1, 2, 3]],
    ["makes one of them twice", "for (const n of [0, 0]) await tools.pay({ n })", [0, 1, 2, 0]],
  ])("asks nothing when it %s", async (_name, corrected, expected) => {
    const pay = write("pay");
    const { status } = await running([payAll(9, throwsAt(3)), corrected], [pay]).agent.run("go");
    expect([status, paid(pay)]).toEqual(["completed", expected]);
  });

  it.each([
    ["by the correction", call("code", { code: "await tools.put({ text: 'FIXED' }); await tools.cat({})" })],
    ["by the model in between", call("put", { text: "FIXED" }), call("code", { code: "await tools.cat({})" })],
    [
      "by a correction that failed too",
      ...["throw 1", "await tools.cat({})"].map((end) =>
        call("code", { code: `await tools.put({ text: 'FIXED' }); ${end}` }),
      ),
    ],
  ])("gets no result that a write %s has made stale", async (_whose, ...corrections) => {
    const put = write("put");
    const cat = write("cat", {}, () => put.runs.at(-1).text);
    const turns = [
      call("code", { code: "await tools.put({ text: 'BROKEN' }); throw await tools.cat({})" }),
      ...corrections,
    ];
    const { agent } = reactAgent((request) => turns[toolTexts(request).length] ?? lastText(request), {
      tools: [code({ tools: ["put", "cat"] }), put, cat],
    });
    const { runId, questions } = await agent.run("go", { approveAll: true });
    expect([questions, cat.runs.length]).toMatchObject([[{ tool: "cat", needsPerson: true }], 1]);
    expect(firstLine((await agent.resume(runId, { q1: true })).answer)).toBe("FIXED");
  });

  it.each([payAll(5), "await Promise.all([0, 1, 2, 3, 4].map((n) => tools.pay({ n })))"])(
    "asks once after a new write, and a denial keeps the earlier results of %s",
    async (rest) => {
      const pay = write("pay", { needsApproval: ({ n }) => n === 4 });
      const { agent } = running([payAll(9, throwsAt(3)), `await tools.pay({ n: 9 }); ${rest}`], [pay]);
      let result = await agent.run("go");
      const asked = [];
      while (result.status === "suspended") {
        asked.push(...result.questions.map(({ input }) => input.n));
        result = await agent.resume(
          result.runId,
          Object.fromEntries(result.questions.map(({ id, input }) => [id, input.n === 4])),
        );
      }
      expect([asked.sort(), paid(pay)]).toEqual([
        [0, 4],
        [0, 1, 2, 9, 3, 4],
      ]);
      expect(result.answer).toContain("3 already done");
    },
  );

  it("counts identical writes across a pause, and needs no second approval", async () => {
    const [pay, sign] = [write("pay"), write("sign", { needsApproval: true })];
    const twice = "await tools.pay({}); await tools.sign({ n: 1 }); await tools.pay({});";
    const { agent } = running(
      [`${twice} throw 1`, `${twice} await tools.sign({ n: 2 }); await tools.pay({})`],
      [pay, sign],
    );
    const { runId } = await agent.run("go");
    await agent.resume(runId, { q1: true });
    const { status } = await agent.resume(runId, { q2: true });
    expect([status, pay.runs.length, paid(sign)]).toEqual(["completed", 3, [1, 2]]);
  });

  it("has the same time and random numbers, and the program after it is new work", async () => {
    const pay = write("pay");
    const stamped = "await tools.pay({ at: Date.now(), ref: Math.random() }); await tools.pay({});";
    await answerOf([`${stamped} throw 1`, stamped, stamped], [pay]);
    expect([pay.runs.length, pay.runs[2].ref === pay.runs[0].ref]).toEqual([4, false]);
  });

  it("runs an idempotent call again with its key, and tries a write again that says it failed", async () => {
    const put = write("put", { effect: "idempotent" });
    const busy = Object.assign(new Error("Busy."), { uncertain: false });
    const pay = write("pay", {}, (_, runs) => (runs === 1 ? Promise.reject(busy) : "ok"));
    await answerOf(Array(2).fill("await tools.put({}); await tools.pay({})"), [put, pay]);
    expect([put.keys, pay.runs.length]).toEqual([[put.keys[0], put.keys[0]], 2]);
  });

  it("asks about a write that timed out, and about no other", async () => {
    const pay = write("pay", { timeoutMs: 50 }, ({ n }) => (n === 1 ? hang() : "ok"));
    const { agent } = running([payAll(4), payAll(4, throwsAt(3)), payAll(4)], [pay]);
    const { runId, questions } = await agent.run("go");
    expect(questions).toMatchObject([{ kind: "unknown-outcome", input: { n: 1 } }]);
    const { status } = await agent.resume(runId, { q1: { action: "result", result: "ok" } });
    expect([status, paid(pay)]).toEqual(["completed", upTo(4)]);
  });

  it("does not repeat what a flow wrote for the first", async () => {
    const pay = write("pay");
    const flow = async (input, run) => (await run.callTool({ name: "pay", input })).value;
    const checkout = tool({ name: "checkout", description: "", input: { type: "object" }, flow });
    const programs = ["await tools.checkout({ n: 1 }); throw 1", "await tools.checkout({ n: 1 })"];
    const { agent } = running(programs, [checkout, pay], { code: { tools: ["checkout"] } });
    expect([firstLine((await agent.run("go")).answer), paid(pay)]).toEqual(["pay 1", [1]]);
  });
});

describe("a retry of a program that did not throw", () => {
  function retrying(first, second) {
    const pay = write("pay");
    const verdict = (verdict) => ({ json: { reason: "r", verdict } });
    const script = [first, second].flatMap((source, index) => [
      call("code", { code: source }),
      "Ok.",
      verdict(index ? "pass" : "fail"),
    ]);
    const tools = [code({ tools: ["pay", "log"] }), pay, write("log")];
    return { pay, agent: createAgent({ model: scriptedModel(script), strategy: verify(), tools }) };
  }

  it("takes the recorded results, and goes on to further writes", async () => {
    const { agent, pay } = retrying(payAll(3), payAll(5));
    const { runId, status } = await agent.run("go");
    expect([status, paid(pay)]).toEqual(["completed", upTo(5)]);
    const programs = (await readRun(agent.store, runId)).events.filter(({ isProgram }) => isProgram);
    expect(programs).toHaveLength(2);
  });

  it.each([
    ["await tools.pay({ n: 0, memo: 'again' })", /may repeat it/],
    [`await tools.log({}); ${payAll(1)}`, /would run again/],
  ])("asks, as any retry does, at %j", async (second, prompt) => {
    const { agent, pay } = retrying(payAll(1), second);
    expect([(await agent.run("go")).questions[0].prompt, paid(pay)]).toEqual([expect.stringMatching(prompt), [0]]);
  });
});
