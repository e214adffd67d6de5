import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openProject, type Project } from "@kangae/config";
import { contextManager } from "@kangae/context";
import type { Agent, RunEvent } from "@kangae/core";
import { replyCache } from "@kangae/eval";
import { createPlaybook } from "@kangae/learn";
import { describeFigures } from "./figures.js";
import { firstOfEachKind, type Game, readRows, smallestOfEachKind } from "./games.js";
import { householdAgent, learnFrom, MAX_STEPS, type Playing, play } from "./play.js";
import { type Row, readResults, saveResults } from "./results.js";

const USAGE =
  "Options: -m PROVIDER:ID, --base-url URL, --context-window N, --split train|dev, --games N, --learn, --cache DIR, --out DIR, --trace";

const OPTIONS = {
  model: { type: "string", short: "m" },
  "base-url": { type: "string" },
  // An episode fills the local model's default window, and after a compaction the whole prompt is read again.
  "context-window": { type: "string", default: "16384" },
  split: { type: "string", default: "train" },
  games: { type: "string", default: "6" },
  learn: { type: "boolean" },
  cache: { type: "string" },
  out: { type: "string", default: fileURLToPath(new URL("../../results", import.meta.url)) },
  trace: { type: "boolean" },
} as const;

function printMove(event: RunEvent): void {
  if (event.type === "tool-call") console.log(`    > ${JSON.stringify(event.input.action)}`);
  if (event.type === "note") console.log(`    ${JSON.stringify(Object(event.data).text)}`);
}

/** Each game's run is saved before it starts, so a later command goes on from the very move that was interrupted. */
async function playAll(agent: Agent, games: readonly Game[], file: string, playing: Playing): Promise<Row[]> {
  const rows = new Map(readResults(file).map((row) => [row.id, row]));
  const save = (row: Row): void => saveResults(file, [...rows.set(row.id, row).values()]);

  for (const { id, question, goal } of games) {
    let row = rows.get(id);
    if (row && !row.react) row = (await agent.store.getRun(row.runId)) && (await play(agent, row, playing));
    if (!row) {
      const { runId } = await agent.submit(question, { vars: { seed: id } });
      save({ id, runId });
      row = await play(agent, { id, runId }, playing);
    }
    if (!row?.react) throw new Error(`${id} gave no result.`);
    save(row);
    console.log(`${goal.kind} (${row.runId})`);
    console.log(`  react      ${describeFigures(row.react)}`);
    if (row.reflexion) console.log(`  reflexion  ${describeFigures(row.reflexion)}`);
  }
  return [...rows.values()];
}

async function main(project: Project): Promise<void> {
  const { values } = parseArgs({ options: OPTIONS });
  const contextWindow = Number(values["context-window"]);
  if (!["train", "dev"].includes(values.split) || !Number.isInteger(contextWindow) || !/^[1-6]$/.test(values.games))
    throw new Error(USAGE);
  const games = firstOfEachKind(readRows<Game>(values.split)).slice(0, Number(values.games));

  const settings = { model: values.model, baseURL: values["base-url"], contextWindow };
  const { model: given } = await project.select({ ...settings, tools: [] });
  // Loading is not part of a game's time.
  await given.prepare?.(new AbortController().signal);
  const model = values.cache ? replyCache(values.cache).wrap(given, settings) : given;
  const options = { model, store: project.store, context: contextManager({ contextWindow }) };
  const learned = values.learn ? await learnFrom(smallestOfEachKind(readRows<Game>("train")), options) : undefined;
  const trials = learned ? 1 : 2;
  const agent = householdAgent(games, trials, { ...options, playbook: learned && createPlaybook(learned) });

  const parts = ["household", values.split, given.id.split(/[\\/]/).at(-1), ...(learned ? ["playbook"] : [])];
  const file = join(values.out, `${parts.join("-").replace(/[^\w.-]/g, "_")}.json`);
  const rows = await playAll(agent, games, file, { trials, onEvent: values.trace ? printMove : (): void => {} });
  const wins = (arm: "react" | "reflexion"): number => rows.filter((row) => row[arm]?.won).length;
  const how = learned
    ? `with a playbook of the ${learned.examples?.length ?? 0} train games that it had won`
    : `and reflexion ${wins("reflexion")} with a second trial`;
  console.log(
    `\nOf ${games.length} ${values.split} games, react won ${wins("react")} ${how}.`,
    `\nAn episode had ${MAX_STEPS} steps, with the legal actions shown. So few games prove little.`,
    `\nThe results are in ${file}. Delete it to play again.`,
  );
}

const project = await openProject({ cwd: process.cwd(), config: false });
await main(project)
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  })
  .finally(() => project.close());
