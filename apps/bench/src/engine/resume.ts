import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sqliteStore } from "@kangae/sqlite";
import { table, withSpread } from "../peers/figures.js";
import { reader } from "./reader.js";

const WORKER = fileURLToPath(new URL("resume-worker.js", import.meta.url));

/** Pauses a run at its last step, then resumes a copy of it in a new process each round. */
export async function resume(rounds: number): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "kangae-bench-"));
  try {
    const options = { steps: 1000, managesContext: true, asks: "last" as const };
    const paused = join(folder, "paused.db");
    const store = sqliteStore(paused);
    const { runId, questions } = await reader({ ...options, store }).run("Read every page.");
    await store.close();

    const samples = Array.from({ length: rounds }, (_, round): { wall: number; cpu: number } => {
      const path = join(folder, `${round}.db`);
      copyFileSync(paused, path);
      const job = JSON.stringify({ options, path, runId, questionId: questions[0]?.id });
      return JSON.parse(execFileSync(process.execPath, [WORKER, job], { encoding: "utf8" }));
    });
    const figures = [samples.map(({ wall }) => wall), samples.map(({ cpu }) => cpu)].map(withSpread);
    return table(["", "Wall ms", "CPU ms"], [["Resume a run of 1,000 steps", ...figures]]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
