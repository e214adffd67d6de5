import { type AgentOptions, createAgent, type ModelRequest, type Strategy, textOf, tool } from "@kangae/core";
import { direct } from "@kangae/cot";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { checkStrategy, type Script, scriptedModel } from "@kangae/testing";
import { expect, it } from "vitest";

const verdict = (verdict: string, reason = "") => ({ json: { reason, verdict } });
const pay = (amount: number) => ({ calls: [{ name: "pay", input: { amount } }] });
const lastText = (request?: ModelRequest) => textOf(request?.messages.at(-1));

function setUp(strategy: Strategy, script: Script, needsApproval = false) {
  const paid: unknown[] = [];
  const execute = (input: unknown) => {
    paid.push(input);
    return "receipt 1";
  };
  const tools = [tool({ name: "pay", description: "Pay", input: { type: "object" }, needsApproval, execute })];
  const model = scriptedModel(script);
  const options: AgentOptions = { strategy, model, tools };
  return { paid, model, options, agent: createAgent(options) };
}

const paysTwice = [
  pay(5),
  "Paid.",
  verdict("partly", "No receipt."),
  "Quote the receipt.",
  pay(5),
  "Receipt 1.",
  verdict("right"),
];

it("passes checkStrategy", async () => {
  const result = await checkStrategy({ ...setUp(reflexion(), paysTwice).options, task: "Pay 5" });
  expect(result).toMatchObject({ answer: "Receipt 1.", stopReason: "answered" });
});

it("tells a retry of the lesson and the writes, and gives an identical write its recorded result", async () => {
  const { agent, model, paid } = setUp(reflexion(), paysTwice);
  await agent.run("Pay 5");
  expect(lastText(model.requests[4])).toMatch(
    /^Pay 5\n[\s\S]*Quote the receipt[\s\S]*pay {"amount":5} gave: receipt 1/,
  );
  expect(lastText(model.requests[5])).toContain("receipt 1");
  expect(paid).toHaveLength(1);
});

it("remembers the writes of an attempt that ended in unusable output", async () => {
  const shaky: Strategy = {
    name: "shaky",
    async run(run, { messages }) {
      await run.callTool({ name: "pay", input: { amount: 5 } });
      return { answer: (await run.generate({ messages, output: { type: "object" } })).text };
    },
  };
  const { agent, paid } = setUp(reflexion(shaky), ["?", "?", "?", "Send JSON.", "{}", verdict("right")]);
  expect((await agent.run("Pay 5")).answer).toBe("{}");
  expect(paid).toHaveLength(1);
});

it("returns the best attempt, not the last, and says that none passed", async () => {
  const script = ["A", verdict("wrong"), "1", "B", verdict("partly"), "2", "C", verdict("wrong"), "3"];
  expect(await setUp(reflexion(), script).agent.run("Go")).toMatchObject({ answer: "B", stopReason: "checkFailed" });
});

it("does not return an answer from before a write", async () => {
  const script = ["Nothing was paid.", verdict("partly"), "Pay.", pay(5), "I paid.", verdict("wrong"), "Hmm."];
  expect((await setUp(reflexion(react(), { trials: 2 }), script).agent.run("Go")).answer).toBe("I paid.");
});

it("keeps a discarded attempt's write in the thread", async () => {
  const script = [pay(5), "Hm.", verdict("wrong"), "Say so.", "Paid.", verdict("right"), "Yes.", verdict("right")];
  const { agent, model } = setUp(reflexion(), script);
  await agent.run("Did you?", { threadId: (await agent.run("Pay 5")).threadId });
  expect(model.requests[6]?.messages.slice(0, -1).map(textOf)).toEqual(["Pay 5", "", "receipt 1", "Paid."]);
});

it("carries the latest lessons to the next turn, beside its image", async () => {
  const strategy = reflexion(direct(), { memory: 2, evaluate: ({ answer }) => answer === "はい" });
  const { agent, model } = setUp(strategy, ["a", "教訓一", "b", "教訓二", "c", "教訓三", "はい"]);
  const image = { type: "image", mediaType: "image/png", data: "AAAA" } as const;
  await agent.run([image], { threadId: (await agent.run("質問")).threadId });
  expect(lastText(model.requests[6]).match(/教訓./g)).toEqual(["教訓二", "教訓三"]);
  expect(model.requests[6]?.messages.at(-1)?.content[0]).toEqual(image);
});

it("carries a lesson over from a turn that a limit stopped", async () => {
  const strategy = reflexion(direct(), { evaluate: ({ answer }) => answer === "yes" });
  const { agent, model } = setUp(strategy, ["no", "Say yes.", "Out of calls.", "yes"]);
  const { threadId, stopReason } = await agent.run("Go", { limits: { modelCalls: 3 } });
  await agent.run("Again", { threadId });
  expect([stopReason, lastText(model.requests[3])]).toEqual(["modelCalls", expect.stringContaining("Say yes.")]);
});

it("reflects on the feedback of your evaluator, and ranks by its score", async () => {
  const evaluate = async ({ answer }: { answer: string }) => ({
    pass: false,
    score: -answer.length,
    feedback: "Too long.",
  });
  const { agent, model } = setUp(reflexion(direct(), { evaluate, trials: 2 }), ["abc", "Cut.", "abcdef", "Cut more."]);
  expect((await agent.run("Go")).answer).toBe("abc");
  expect(lastText(model.requests[1])).toContain("Too long.");
});

it("does not try again once the person has said no", async () => {
  const { agent } = setUp(reflexion(), [pay(5), "Not paid.", verdict("wrong"), "Ask first."], true);
  const { runId, questions } = await agent.run("Pay 5");
  const result = await agent.resume(runId, { [questions[0]?.id ?? ""]: false });
  expect(result).toMatchObject({ status: "completed", answer: "Not paid." });
});

it("keeps the answer when the judge cannot be understood", async () => {
  const result = await setUp(reflexion(), ["42", "eh", "eh", "eh"]).agent.run("Go");
  expect(result).toMatchObject({ answer: "42", stopReason: "unchecked" });
});

it("self-critique revises once, without running the child again", async () => {
  const strategy = reflexion(react(), { mode: "critique" });
  const { options } = setUp(strategy, [pay(5), "Done.", verdict("partly", "Give the amount."), "I paid 5."]);
  expect(await checkStrategy({ ...options, task: "Pay 5" })).toMatchObject({
    answer: "I paid 5.",
    usage: { toolCalls: 1 },
  });
  expect((await setUp(strategy, ["Fine.", verdict("right")]).agent.run("Go")).answer).toBe("Fine.");
});

it("names what is wrong with an option or an evaluator", async () => {
  expect(() => reflexion({ trials: 2 } as never)).toThrow("must be a strategy");
  expect(() => reflexion(react(), { memory: 0 })).toThrow('"memory"');
  const { agent } = setUp(reflexion(react(), { evaluate: () => undefined as never }), ["A"]);
  expect((await agent.run("Go")).error?.message).toContain('"evaluate" must return');
});
