import { type Agent, createAgent, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { code } from "@kangae/tools/code";
import { cpuMs, median, table, withSpread } from "../peers/figures.js";
import { TOOL } from "../peers/workload.js";
import { ANSWER, inProcessModel, PAGE_INPUT, type ReaderOptions, reader } from "./reader.js";

const SIZES = [100, 600];

function programmer(calls: number, asks: ReaderOptions["asks"]): Agent {
  const source = `for (let page = 1; page <= ${calls}; page++) await tools.${TOOL.name}({ page });`;
  const model = inProcessModel(async ({ messages }) => ({
    content: [
      messages.length > 1
        ? { type: "text", text: ANSWER }
        : { type: "tool-call", name: "code", arguments: JSON.stringify({ code: source }) },
    ],
    finish: "stop",
  }));
  const write = tool<{ page: number }>({
    ...TOOL,
    input: PAGE_INPUT,
    needsApproval: ({ page }) => asks === "always" || page === calls,
    execute: () => "Done.",
  });
  return createAgent({ model, strategy: react(), tools: [code({ tools: [TOOL.name] }), write] });
}

const stepper = (steps: number, asks: ReaderOptions["asks"]): Agent => reader({ steps, effect: "write", asks });

const MEASURES: Record<string, (calls: number) => Promise<number>> = {
  "All under `--yes`, a call a step": (calls) => approvingAll(stepper, calls),
  "All under `--yes`, in a program": (calls) => approvingAll(programmer, calls),
  "A person's answer to the last, a call a step": (calls) => answeringLast(stepper(calls, "last")),
  "A person's answer to the last, in a program": (calls) => answeringLast(programmer(calls, "last")),
};

/** The resume alone, which replays all the calls before that one. */
async function answeringLast(agent: Agent): Promise<number> {
  const { runId } = await agent.run("Read every page.");
  const before = cpuMs();
  const { answer, error } = await agent.resume(runId, { q1: true });
  if (answer !== ANSWER) throw new Error(error?.message ?? "The run fell short.");
  return cpuMs() - before;
}

/** `approveAll` is what `--yes` sets. Always 600 approvals in all, so both sizes bear a like share of collection. */
async function approvingAll(agentFor: typeof stepper, calls: number): Promise<number> {
  const runs = Math.max(...SIZES) / calls;
  const before = cpuMs();
  for (let run = 0; run < runs; run++) {
    let answers = 0;
    const onEvent = ({ type }: { type: string }): unknown => type === "answer" && answers++;
    const { answer, error } = await agentFor(calls, "always").run("Read every page.", { approveAll: true, onEvent });
    if (answer !== ANSWER || answers !== calls) throw new Error(error?.message ?? "The run fell short.");
  }
  return (cpuMs() - before) / runs;
}

export async function approvals(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [name, measure] of Object.entries(MEASURES)) {
    // Warming up, or the first size would pay for the compiler.
    for (const calls of SIZES) await measure(calls);
    const samples = SIZES.map((): number[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, calls] of SIZES.entries()) samples[index]?.push(await measure(calls));
    }
    const [few = 0, many = 0] = samples.map(median);
    rows.push([name, ...samples.map(withSpread), (many / few).toFixed(1)]);
  }
  return table(["CPU ms", ...SIZES.map((size) => `${size} calls`), "Ratio"], rows);
}
