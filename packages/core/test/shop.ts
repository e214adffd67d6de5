import { readdirSync, readFileSync } from "node:fs";
import { agentScript } from "@kangae/agent-script";
import { auto, verify } from "@kangae/auto";
import { createAgent } from "@kangae/core";
import { cot, direct, planAndSolve, selfConsistency } from "@kangae/cot";
import { graph } from "@kangae/graph";
import { planExecute } from "@kangae/plan-execute";
import { react, reactText } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { scriptedModel } from "@kangae/testing";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";
import { expect } from "vitest";
import { clerkTurn, shopStrategies, shopTools } from "./fixtures/shop.mjs";

export { clerkTurn, shopTools, TASK } from "./fixtures/shop.mjs";

export const STRATEGIES = shopStrategies({
  ...{ createAgent, direct, cot, planAndSolve, selfConsistency, treeOfThoughts, react, reactText },
  ...{ planExecute, reflexion, verify, auto, graph, agentScript },
});

export const RELEASED = new URL("fixtures/format-1/", import.meta.url);

/** The thread ids of the recorded runs, such as `react.paused`. */
export const RELEASED_RUNS = readdirSync(RELEASED).flatMap((file) => /^(.*)\.jsonl$/.exec(file)?.[1] ?? []);

export const releasedExport = (threadId) => readFileSync(new URL(`${threadId}.jsonl`, RELEASED), "utf8");

export function shopAgent(name, { store, strategy = name, names, ...options } = {}) {
  const ran = [];
  const model = scriptedModel(clerkTurn);
  const tools = shopTools((kind) => void (kind !== "look" && ran.push(kind)), { names });
  return {
    ran,
    model,
    agent: createAgent({ model, tools, store, ...options, ...STRATEGIES[strategy]({ tools, model }) }),
  };
}

/** Finishes a recorded run, as a person would who knows that the interrupted payment went through. */
export async function expectToFinish(store, threadId, changes = {}) {
  const [name, stop] = threadId.split(".");
  const [{ runId }] = await store.listRuns({ threadId });
  const { agent, ran } = shopAgent(name, { store, ...changes });
  const asked = [];
  let result = await agent.resume(runId);
  while (result.status === "suspended") {
    const [{ id, kind, tool }] = result.questions;
    if (tool) asked.push(`${kind} ${tool}`);
    result = await agent.resume(runId, { [id]: kind === "approval" || { action: "result", result: "paid" } });
  }
  expect(result).toMatchObject({ status: "completed", stopReason: "answered", answer: expect.stringMatching(/done/) });

  if (STRATEGIES[name].isToolless || stop === "finished") return expect([asked, ran]).toEqual([[], []]);
  expect(asked).toEqual([...(stop === "crashed" ? ["unknown-outcome pay"] : []), "approval ship"]);
  // This one was paused before its plan had begun.
  expect(ran).toEqual(threadId === "plan-execute-review.paused" ? ["pay", "ship"] : ["ship"]);
}
