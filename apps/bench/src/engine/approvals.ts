import { type Agent, createAgent, type Tool, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { code } from "@kangae/tools/code";
import { cpuMs, median, table, withSpread } from "../peers/figures.js";
import { TOOL } from "../peers/workload.js";
import { ANSWER, inProcessModel, PAGE_INPUT, reader } from "./reader.js";

const SIZES = [100, 600];

function programmer(calls: number): Agent {
  const source = `for (let page = 1; page <= ${calls}; page++) await tools.${TOOL.name}({ page });`;
  const model = inProcessModel(async ({ messages }) => ({
    content: [
      messages.length > 1
        ? { type: "text", text: ANSWER }
        : { type: "tool-call", name: "code", arguments: JSON.stringify({ code: source }) },
    ],
    finish: "stop",
  }));
  const write: Tool = tool({ ...TOOL, input: PAGE_INPUT, needsApproval: true, execute: () => "Done." });
  return createAgent({ model, strategy: react(), tools: [code({ tools: [TOOL.name] }), write] });
}

const AGENTS: Record<string, (calls: number) => Agent> = {
  "A call a step": (steps) => reader({ steps, effect: "write", asks: "always" }),
  "One by one in a program": programmer,
};

/** `approveAll` is what `--yes` sets. Always 600 approvals in all, so both sizes bear a like share of collection. */
async function cpuMsPerRun(agentFor: (calls: number) => Agent, calls: number): Promise<number> {
  const runs = Math.max(...SIZES) / calls;
  const before = cpuMs();
  for (let run = 0; run < runs; run++) {
    let answers = 0;
    const onEvent = ({ type }: { type: string }): unknown => type === "answer" && answers++;
    const { answer, error } = await agentFor(calls).run("Read every page.", { approveAll: true, onEvent });
    if (answer !== ANSWER || answers !== calls) throw new Error(error?.message ?? "The run fell short.");
  }
  return (cpuMs() - before) / runs;
}

export async function approvals(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [name, agentFor] of Object.entries(AGENTS)) {
    // Warming up, or the first size would pay for the compiler.
    for (const calls of SIZES) await cpuMsPerRun(agentFor, calls);
    const samples = SIZES.map((): number[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, calls] of SIZES.entries()) samples[index]?.push(await cpuMsPerRun(agentFor, calls));
    }
    const [few = 0, many = 0] = samples.map(median);
    rows.push([name, ...samples.map(withSpread), (many / few).toFixed(1)]);
  }
  return table(["CPU ms a run", ...SIZES.map((size) => `${size} approvals`), "Ratio"], rows);
}
