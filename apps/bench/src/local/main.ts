import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { resolveModelFile } from "@kangae/local";
import { bareRuntime, type Speed, throughKangae } from "./speed.js";

const { values: flags } = parseArgs({
  options: {
    model: { type: "string", short: "m", default: "HuggingFaceTB/SmolLM3-3B:Q4_0" },
    threads: { type: "string", default: String(availableParallelism()) },
    rounds: { type: "string", default: "3" },
  },
});
const [threads, rounds] = [Number(flags.threads), Number(flags.rounds)];
const file = await resolveModelFile(flags.model);

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? Number.NaN;
}

/** From the start of a process, so loading the model is part of it. */
function secondsToFirstToken(modelsDir: string): number {
  const script = fileURLToPath(new URL("first-token.js", import.meta.url));
  return Number(execFileSync(process.execPath, [script, file, modelsDir, String(threads)], { encoding: "utf8" }));
}

console.log(`${flags.model}, ${threads} threads, load ${loadavg()[0]?.toFixed(1)}, the median of ${rounds} rounds`);
const modelsDir = mkdtempSync(join(tmpdir(), "kangae-local-"));
const [first, second] = [secondsToFirstToken(modelsDir), secondsToFirstToken(modelsDir)];
rmSync(modelsDir, { recursive: true });
console.log(`First token of a new process: ${first.toFixed(1)} s, and ${second.toFixed(1)} s the second time`);

const contenders = {
  "Kangae, with a tool grammar": await throughKangae(file, threads),
  ...(await bareRuntime(file, threads)),
};
const speeds = new Map(Object.keys(contenders).map((name) => [name, [] as Speed[]]));
for (let round = 0; round < rounds; round++) {
  for (const [name, measure] of Object.entries(contenders)) speeds.get(name)?.push(await measure(round));
}
console.log("\n| | Tokens in a second | Tokens out a second |\n|---|--:|--:|");
for (const [name, own] of speeds) {
  const [read, written] = [median(own.map((speed) => speed.read)), median(own.map((speed) => speed.written))];
  console.log(`| ${name} | ${read.toFixed(1)} | ${written.toFixed(1)} |`);
}
