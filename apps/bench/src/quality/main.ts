import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { auto } from "@kangae/auto";
import { openProject } from "@kangae/config";
import { type Model, memoryStore, type Playbook } from "@kangae/core";
import { replyCache } from "@kangae/eval";
import { local } from "@kangae/local";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { searchDocs } from "@kangae/tools/docs";
import { sql } from "@kangae/tools/sql";
import { banking77 } from "./banking.js";
import { bareLoop } from "./bare.js";
import { bfcl } from "./bfcl.js";
import { throughKangae } from "./engine.js";
import { metered } from "./meter.js";
import { type Course, learner } from "./playbooks.js";
import { hotpotqa, jsquad } from "./reading.js";
import { addScore, readScores } from "./scores.js";
import { spider } from "./spider.js";
import { formatScores } from "./table.js";
import type { Attempt, Setting, Task, TaskSet } from "./task.js";

const MAX_CALLS = 6;
/** The planning strategies are reported with their cost, so they get room to finish. */
const MAX_PLANNED_CALLS = 14;
/** SmolLM3's template states the date, which would otherwise change its replies from day to day. */
const TODAY = new Date(2026, 0, 15);

const sets: Record<string, TaskSet> = { spider, hotpotqa, jsquad, bfcl, banking77 };

const limits = { modelCalls: MAX_CALLS };

function byDefault(task: Task, model: Model, playbook?: Playbook): Promise<Attempt> {
  return throughKangae(task, { model, strategy: react(), playbook, limits });
}

/** The arms that learn from the train rows first. A stage that a model writes is kept only if it gains on some of them. */
const courses: Record<string, Course> = {
  playbook: { stages: ["labels", "runs"], validation: 0, attempts: 12 },
  lessons: { stages: ["lessons"] },
  instructions: { stages: ["instructions"] },
};

const arms: Record<string, typeof byDefault> = {
  "bare-released": (task, model) => bareLoop(task, model, MAX_CALLS),
  bare: (task, model) => bareLoop(task, model, MAX_CALLS),
  kangae: byDefault,
  playbook: byDefault,
  lessons: byDefault,
  instructions: byDefault,
  "plan-execute": (task, model) =>
    throughKangae(task, { model, strategy: planExecute(), limits: { modelCalls: MAX_PLANNED_CALLS } }),
  auto: (task, model) => throughKangae(task, { model, strategy: auto(), limits: { modelCalls: MAX_PLANNED_CALLS } }),
};

const comparisons: [string, string][] = [
  ["kangae", "bare-released"],
  ["kangae", "bare"],
  ["playbook", "kangae"],
  ["lessons", "kangae"],
  ["instructions", "kangae"],
  ["plan-execute", "kangae"],
  ["auto", "kangae"],
];

const { values: flags } = parseArgs({
  options: {
    model: { type: "string", short: "m", default: "local:HuggingFaceTB/SmolLM3-3B:Q4_0" },
    sets: { type: "string", default: Object.keys(sets).join() },
    arms: { type: "string", default: "bare,kangae" },
    split: { type: "string", default: "dev" },
    rows: { type: "string", default: "20" },
    "reply-tokens": { type: "string" },
    released: { type: "string" },
    scores: { type: "string" },
    cache: { type: "string", default: join(tmpdir(), "kangae-quality") },
    trace: { type: "boolean" },
  },
});

function choose<Value>(kind: string, names: string, known: Record<string, Value>): [string, Value][] {
  return names.split(",").map((name) => {
    if (!Object.hasOwn(known, name)) throw new Error(`Unknown ${kind} "${name}". Choose from ${Object.keys(known)}.`);
    return [name, known[name] as Value];
  });
}

function wholeNumber(name: string, text: string): number {
  if (!/^\d+$/.test(text)) throw new Error(`--${name} must be a whole number, not "${text}".`);
  return Number(text);
}

async function modelNamed(name: string): Promise<Model> {
  if (name.startsWith("local:")) return local(name.slice("local:".length), { today: TODAY });
  const project = await openProject({ cwd: process.cwd(), config: false, store: memoryStore() });
  return (await project.select({ model: name })).model;
}

async function toolsFor(arm: string): Promise<Setting["tools"]> {
  if (arm !== "bare-released") return { sql, searchDocs };
  if (!flags.released) throw new Error("The arm bare-released needs --released, a built clone of that release.");
  const from = (family: string): string =>
    pathToFileURL(resolve(flags.released ?? "", "packages/tools/dist", family, "index.js")).href;
  return { ...(await import(from("sql"))), ...(await import(from("docs"))) };
}

async function main(): Promise<void> {
  const { split } = flags;
  if (split !== "train" && split !== "dev") throw new Error("--split must be train or dev.");
  if (flags.trace && split === "dev") throw new Error("--trace is for train rows, so that dev rows stay unread.");
  if (!process.env.KANGAE_CORPUS) throw new Error("KANGAE_CORPUS must name the folder of shared data.");
  const setting = { data: join(process.env.KANGAE_CORPUS, "benchmarks"), work: join(flags.cache, "data") };
  const name = `${flags.model.replace(/[^\w.-]+/g, "-")}.${split}.jsonl`;
  const file = flags.scores ?? fileURLToPath(new URL(`../../results/${name}`, import.meta.url));

  const model = await modelNamed(flags.model);
  const cache = replyCache(join(flags.cache, "replies"));
  const replyTokens = wholeNumber(
    "reply-tokens",
    flags["reply-tokens"] ?? (model.provider === "local" ? "256" : "8192"),
  );
  const meter = metered(cache.wrap(model), replyTokens, flags.trace ? console.error : undefined);

  // A local model's time is that of the processor, so that other work on the machine does not count.
  const now = (): number =>
    model.provider === "local" ? (process.cpuUsage().user + process.cpuUsage().system) / 1e6 : performance.now() / 1000;

  for (const [set, tasksOf] of choose("set", flags.sets, sets)) {
    for (const [arm, attempt] of choose("arm", flags.arms, arms)) {
      const own = { ...setting, tools: await toolsFor(arm) };
      const course = courses[arm];
      const playbookFor = course && learner(tasksOf(own, "train", Infinity), { ...course, model: meter.model, limits });
      for (const task of tasksOf(own, split, wholeNumber("rows", flags.rows))) {
        if (readScores(file).some((score) => score.arm === arm && score.set === set && score.id === task.id)) continue;
        await model.prepare?.(new AbortController().signal);
        const playbook = await playbookFor?.(task);
        // Learning is no part of a row's cost.
        meter.take();
        const before = { time: now(), cached: cache.counts.cached };
        const right = task.isRight(await attempt(task, meter.model, playbook)) ? 1 : 0;
        const seconds = cache.counts.cached > before.cached ? undefined : Math.round(now() - before.time);
        addScore(file, { arm, set, id: task.id, right, ...meter.take(), seconds });
        console.error(`${set} ${arm} ${task.id}: ${right ? "right" : "wrong"}`);
      }
    }
  }
  console.log(formatScores(readScores(file), comparisons));
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
