import { createAgent, type Tool, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { code } from "@kangae/tools/code";
import { cpuMs, median, table, withSpread } from "../peers/figures.js";

const SIZES = [250, 1000, 4000];

interface Job {
  effect: "read" | "write";
  /** The programs that the model writes, in turn. */
  programs(size: number): string[];
}

const loop = (size: number, before = ""): string =>
  `let sum = 0; for (let n = 0; n < ${size}; n++) { ${before} sum += (await tools.order({ n })).n; } sum`;
const together = (size: number): string =>
  `const all = await Promise.all(Array.from({ length: ${size} }, (_, n) => tools.order({ n })));
  all.reduce((sum, { n }) => sum + n, 0)`;

const JOBS: Record<string, Job> = {
  "Reads, one by one": { effect: "read", programs: (size) => [loop(size)] },
  "Writes, one by one": { effect: "write", programs: (size) => [loop(size)] },
  "Writes, with `Promise.all`": { effect: "write", programs: (size) => [together(size)] },
  "Writes, corrected after three quarters": {
    effect: "write",
    programs: (size) => [loop(size, `if (n === ${Math.floor(size * 0.75)}) null.total;`), loop(size)],
  },
};

/** One run under the default limits, which pauses for an approval at its middle call and is resumed. */
async function measure({ effect, programs }: Job, size: number): Promise<{ cpu: number; modelCalls: number }> {
  let executions = 0;
  const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
  const order: Tool = tool({
    name: "order",
    description: "Handles one order",
    input: schema,
    output: schema,
    effect,
    needsApproval: ({ n }) => n === size / 2,
    execute: (input) => ++executions && input,
  });
  const sources = programs(size);
  const model = scriptedModel(({ messages }, { index }) => {
    const [part] = messages.at(-1)?.content ?? [];
    const source = sources[index];
    return source ? { calls: [{ name: "code", input: { code: source } }] } : part?.type === "text" ? part.text : "";
  });
  const agent = createAgent({ model, strategy: react(), tools: [code({ tools: ["order"] }), order] });

  const before = cpuMs();
  const { runId } = await agent.run("Handle every order.");
  const { answer, usage, error } = await agent.resume(runId, { q1: true });
  const cpu = cpuMs() - before;
  if (Number.parseInt(answer, 10) !== (size * (size - 1)) / 2 || executions !== size) {
    throw new Error(error?.message ?? `The run fell short: ${answer}`);
  }
  return { cpu, modelCalls: usage.modelCalls };
}

export async function programs(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [name, job] of Object.entries(JOBS)) {
    // Warming up, or the first size would pay for the compiler.
    let { modelCalls } = await measure(job, 1000);
    const samples = SIZES.map((): number[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, size] of SIZES.entries()) {
        const run = await measure(job, size);
        samples[index]?.push(run.cpu);
        modelCalls = Math.max(modelCalls, run.modelCalls);
      }
    }
    const [, thousand = 0, most = 0] = samples.map(median);
    rows.push([name, String(modelCalls), ...samples.map(withSpread), (most / thousand).toFixed(1)]);
  }
  const sizes = SIZES.map((size) => `${size.toLocaleString("en")} calls`);
  return table(["CPU ms a run", "Model calls", ...sizes, "4,000 ÷ 1,000"], rows);
}
