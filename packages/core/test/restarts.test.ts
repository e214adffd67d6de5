import { createAgent, readRun, textOf, userMessage } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { expect, it } from "vitest";
import { z } from "zod";
import { agentWith, call, calling, reactAgent, spy, strategy, toolTexts, write } from "./support.js";

const PAY = ["pay", { amount: 7 }];
const SHIP = ["ship", { order: 1 }];
const MAIL = ["mail", { to: "a" }];
const prompts = ({ questions }) => questions.map(({ prompt }) => prompt);

it.each([false, true])("a second identical write that was approved runs once (approveAll: %s)", async (approveAll) => {
  const pay = write("pay", { needsApproval: true });
  const first = agentWith(calling([PAY, PAY]), [pay]);
  const { runId } = await first.run("go");
  await first.resume(runId, { q1: true });
  const result = await agentWith(calling([PAY, PAY], { name: "v2" }), [pay], first.store).resume(
    runId,
    { q2: true },
    { approveAll },
  );
  expect([pay.runs.length, prompts(result)]).toEqual([2, []]);
});

it.each([false, true])("two restarts in a row repeat nothing (approveAll: %s)", async (approveAll) => {
  const tools = [write("pay"), write("ship", { needsApproval: true }), write("mail", { needsApproval: true })];
  const first = agentWith(calling([PAY, SHIP, MAIL]), tools);
  const { runId } = await first.run("go");
  await agentWith(calling([PAY, SHIP, MAIL], { name: "v2" }), tools, first.store).resume(runId, { q1: true });
  const result = await agentWith(calling([PAY, SHIP, MAIL], { name: "v3" }), tools, first.store).resume(
    runId,
    { q2: true },
    { approveAll },
  );
  expect([tools.map((t) => t.runs.length), prompts(result)]).toEqual([[1, 1, 1], []]);
});

it("identical writes keep their own results after a restart", async () => {
  const tools = [write("ticket"), write("ship", { needsApproval: true })];
  const calls = [["ticket", {}], ["ticket", {}], SHIP];
  const first = agentWith(calling(calls), tools);
  const { runId } = await first.run("go");
  const result = await agentWith(calling(calls, { name: "v2" }), tools, first.store).resume(runId, { q1: true });
  expect(result.answer).toBe("ticket 1 / ticket 2 / ship 1");
});

it("a flow runs with the arguments that were approved", async () => {
  const got = [];
  const flow = (currency) => ({
    name: "pay",
    description: "",
    needsApproval: true,
    input: z.object({ amount: z.number(), currency: z.string().default(currency) }),
    flow: async (i) => {
      got.push(i);
      return "ok";
    },
  });
  const first = agentWith(calling([PAY]), [flow("JPY")]);
  const { runId, questions } = await first.run("go");
  await agentWith(calling([PAY]), [flow("USD")], first.store).resume(runId, { q1: true });
  expect(got).toEqual([questions[0].input]);
});

it("an approved call is not counted twice against toolCalls", async () => {
  const tools = [spy("look"), write("pay", { needsApproval: true })];
  const script = (request) =>
    request.messages.length === 1
      ? call("look")
      : request.toolChoice === "none" || toolTexts(request).includes("pay 1")
        ? "Done"
        : call("pay", { amount: 7 });
  const { agent } = reactAgent(script, { tools, limits: { toolCalls: 2 } });
  const { runId } = await agent.run("go");
  const result = await reactAgent(script, {
    tools,
    store: agent.store,
    strategy: { ...react(), name: "v2" },
  }).agent.resume(runId, { q1: true });
  expect([result.stopReason, tools[1].runs.length]).toEqual(["answered", 1]);
});

function env(name, options = {}) {
  const deploy = write("deploy", options, () => `deployed to ${name}`);
  return {
    deploy,
    tool: agentWith(calling([["deploy", { version: 3 }]]), [deploy]).asTool({ name, description: name }),
  };
}

it("an approval for one agent's tool is not spent on another's of the same name", async () => {
  const [staging, prod] = [env("staging", { needsApproval: true }), env("prod", { needsApproval: true })];
  const first = agentWith(calling([["staging", { task: "x" }]]), [staging.tool, prod.tool]);
  const { runId } = await first.run("go");
  await agentWith(calling([["prod", { task: "y" }]], { name: "v2" }), [staging.tool, prod.tool], first.store).resume(
    runId,
    { q1: true },
  );
  expect(prod.deploy.runs).toEqual([]);
});

it("a retry does not answer one agent's write with another's", async () => {
  const [staging, prod] = [env("staging"), env("prod")];
  const retry = strategy(async (run, input) => {
    await run.child(calling([["staging", { task: "x" }]]), input);
    return run.child(calling([["prod", { task: "y" }]]), input, { reuseWrites: run.writes() });
  });
  const result = await agentWith(retry, [staging.tool, prod.tool]).run("go");
  expect([result.questions, prod.deploy.runs]).toMatchObject([[{ tool: "deploy" }], []]);
});

it("a reworded question is reported as drift", async () => {
  const del = write("wipe");
  const v1 = strategy(async (run) => ({
    answer: String(await run.ask({ prompt: "Send a receipt?", choices: ["yes", "no"] })),
  }));
  const v2 = strategy(async (run) => {
    if ((await run.ask({ prompt: "Wipe the account?", choices: ["yes", "no"] })) === "yes")
      await run.callTool({ name: "wipe", input: {} });
    return { answer: "x" };
  });
  const first = agentWith(v1, [del]);
  const { runId } = await first.run("go");
  await agentWith(v2, [del], first.store).resume(runId, { q1: "yes" });
  const drifts = (await readRun(first.store, runId)).events.filter((e) => e.type === "drift");
  expect(drifts).toMatchObject([{ description: 'The question "Send a receipt?" is now "Wipe the account?".' }]);
});

const payAll = (names) =>
  strategy(async (run) => {
    for (const name of names) await run.child(react(), { messages: [userMessage(name)], state: {} });
    return { answer: "ok" };
  });

it("a deploy that puts a new child first does not pay twice", async () => {
  const pay = write("pay"),
    mail = write("mail", { needsApproval: true });
  const model = () =>
    scriptedModel((request) =>
      request.messages.length === 1
        ? call("pay", { to: textOf(request.messages[0]) })
        : request.messages.length === 3
          ? call("mail", { to: textOf(request.messages[0]) })
          : "Paid",
    );
  const first = createAgent({ model: model(), tools: [pay, mail], strategy: payAll(["Ann"]) });
  const { runId } = await first.run("go");
  const result = await createAgent({
    model: model(),
    tools: [pay, mail],
    store: first.store,
    strategy: payAll(["Bob", "Ann"]),
  }).resume(runId, { q1: true });
  expect(result.questions).toMatchObject([{ tool: "pay", input: { to: "Bob" } }]);
  expect(pay.runs.filter(({ to }) => to === "Ann").length).toBe(1);
});

it("nor when the words of the children have changed as well", async () => {
  const tools = [write("pay"), write("mail", { needsApproval: true })];
  const script = ({ messages }) => {
    const input = { to: textOf(messages[0]).slice(0, 3) };
    return [call("pay", input), call("mail", input), "Paid."][(messages.length - 1) / 2];
  };
  const first = reactAgent(script, { tools, strategy: payAll(["Ann"]) }).agent;
  const { runId } = await first.run("go");
  const { agent } = reactAgent(script, { tools, store: first.store, strategy: payAll(["Bob!", "Ann!"]) });
  const { questions } = await agent.resume(runId, { q1: true });
  expect([questions, tools[0].runs]).toMatchObject([[{ tool: "pay", input: { to: "Ann" } }], [{ to: "Ann" }]]);
});

it("a settled denial governs after a restart", async () => {
  const ship = write("ship", { needsApproval: true });
  const first = agentWith(calling([PAY, SHIP]), [write("pay", { needsApproval: true }), ship]);
  const { runId } = await first.run("go");
  await first.resume(runId, { q1: false });
  const pay = write("pay", { needsApproval: (i) => i.amount > 100 });
  await agentWith(calling([PAY, SHIP], { name: "v2" }), [pay, ship], first.store).resume(runId, { q2: true });
  expect(pay.runs).toEqual([]);
});

it("context.earlier survives a restart", async () => {
  const seen = [];
  const tools = [
    write("pay"),
    spy("ship", (_, { earlier }) => seen.push(earlier.length), { effect: "write", needsApproval: true }),
  ];
  const script = (request) =>
    !toolTexts(request).length ? call("pay") : toolTexts(request).includes("1") ? "Done" : call("ship");
  const { agent } = reactAgent(script, { tools });
  const { runId } = await agent.run("go");
  await reactAgent(script, { tools, store: agent.store, strategy: { ...react(), name: "v2" } }).agent.resume(runId, {
    q1: true,
  });
  expect(seen).toEqual([1]);
});

it("a sub-agent's write is not taken for a renamed tool after a restart", async () => {
  const sub = agentWith(calling([["refund", { order: 1 }]]), [write("refund")]).asTool({
    name: "billing",
    description: "",
  });
  const tools = [sub, write("ship", { needsApproval: true }), write("mail")];
  const first = agentWith(calling([["billing", { task: "x" }], SHIP]), tools);
  const { runId } = await first.run("go");
  const result = await agentWith(calling([SHIP, ["mail", { to: "a" }]], { name: "v2" }), tools, first.store).resume(
    runId,
    { q1: true },
  );
  expect(result.questions.map((q) => q.prompt)).toEqual([]);
});
