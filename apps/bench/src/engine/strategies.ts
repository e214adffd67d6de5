import { auto, verify } from "@kangae/auto";
import { createAgent, type Strategy, tool } from "@kangae/core";
import { cot, direct, planAndSolve, selfConsistency } from "@kangae/cot";
import { planExecute } from "@kangae/plan-execute";
import { react, reactText } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";
import { table } from "../peers/figures.js";
import { pageText, TOOL } from "../peers/workload.js";
import { inProcessModel, PAGE_INPUT } from "./reader.js";
import { type ScriptedTask, solve } from "./solver.js";

const SUM: ScriptedTask = {
  question: "A van carries 18 crates of 24 jars. 37 jars break on the way. How many arrive whole?",
  pages: 0,
  route: "cot",
  steps: ["Multiply 18 by 24, which gives 432.", "Take 37 from 432, which gives 395."],
  answer: "395",
};

const LOOK_UP: ScriptedTask = {
  question: "Read pages 1 to 3 of the report. How many boxes came back damaged in March?",
  pages: 3,
  route: "react",
  steps: [1, 2, 3].map((page) => `Find the damaged boxes on page ${page}.`),
  answer: "37",
};

const CHAIN: ScriptedTask = {
  question: "Read 50 pages of the report, each of which names the next. How many boxes came back damaged in March?",
  pages: 50,
  route: "plan-execute",
  steps: Array.from({ length: 50 }, (_, index) => `Read the page that step ${index} leads to.`),
  answer: "37",
};

const SPREAD: ScriptedTask = {
  ...CHAIN,
  question: "Read pages 1 to 50 of the report. How many boxes came back damaged in March?",
  isIndependent: true,
  steps: Array.from({ length: 50 }, (_, index) => `Read page ${index + 1}.`),
};

const STRATEGIES: Record<string, { strategy: Strategy; usesTools?: boolean }> = {
  direct: { strategy: direct() },
  cot: { strategy: cot() },
  "plan-and-solve": { strategy: planAndSolve() },
  "self-consistency": { strategy: selfConsistency() },
  "tree-of-thoughts": { strategy: treeOfThoughts() },
  react: { strategy: react(), usesTools: true },
  "react-text": { strategy: reactText(), usesTools: true },
  "plan-execute": { strategy: planExecute(), usesTools: true },
  "plan-execute, replan: false": { strategy: planExecute({ replan: false }), usesTools: true },
  'plan-execute, replan: "always"': { strategy: planExecute({ replan: "always" }), usesTools: true },
  reflexion: { strategy: reflexion(), usesTools: true },
  verify: { strategy: verify(), usesTools: true },
  auto: { strategy: auto(), usesTools: true },
};

const readPage = tool<{ page: number }>({
  ...TOOL,
  input: PAGE_INPUT,
  effect: "read",
  execute: ({ page }) => pageText(page),
});

/** The model reports no usage, so the tokens are the engine's own estimate of each request. */
async function cost(strategy: Strategy, task: ScriptedTask): Promise<string[]> {
  const model = inProcessModel(async (request) => ({ content: solve(task, request), finish: "stop" }));
  const agent = createAgent({ model, strategy, tools: task.pages > 0 ? [readPage] : [] });
  const { answer, stopReason, usage, error } = await agent.run(task.question);
  if (answer !== task.answer || stopReason !== "answered" || usage.toolCalls !== task.pages) {
    throw new Error(`${strategy.name} did not solve "${task.question}": ${error?.message ?? answer}`);
  }
  return [usage.modelCalls, usage.inputTokens].map((count) => count.toLocaleString("en"));
}

export async function strategies(): Promise<string> {
  const rows: string[][] = [];
  for (const [name, { strategy, usesTools }] of Object.entries(STRATEGIES)) {
    rows.push([
      `\`${name}\``,
      ...(await cost(strategy, SUM)),
      ...(usesTools ? await cost(strategy, LOOK_UP) : ["", ""]),
    ]);
  }
  return table(["Strategy", "Sum: calls", "Prompt tokens", "Look-up: calls", "Prompt tokens"], rows);
}

export async function longJobs(): Promise<string> {
  const rows: string[][] = [];
  for (const strategy of [react(), planExecute(), auto()]) {
    rows.push([`\`${strategy.name}\``, ...(await cost(strategy, CHAIN)), ...(await cost(strategy, SPREAD))]);
  }
  return table(["Strategy", "50 dependent steps: calls", "Prompt tokens", "50 look-ups: calls", "Prompt tokens"], rows);
}
