import { parseArgs } from "node:util";
import { conditions } from "../peers/figures.js";
import { pick, readRounds } from "../peers/flags.js";
import { approvals } from "./approvals.js";
import { playbook } from "./playbook.js";
import { programs } from "./programs.js";
import { resume } from "./resume.js";
import { scaling } from "./scaling.js";
import { startUp } from "./start-up.js";
import { longJobs, strategies } from "./strategies.js";
import { turns } from "./turns.js";

const SCENARIOS = {
  scaling,
  turns,
  approvals,
  playbook,
  programs,
  resume,
  "start-up": startUp,
  strategies,
  "long-jobs": longJobs,
};

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { scenario: { type: "string" }, rounds: { type: "string" } } });
  const rounds = readRounds(values.rounds);
  for (const name of pick("scenario", values.scenario, SCENARIOS)) console.log(`${await SCENARIOS[name](rounds)}\n`);
  console.log(`Times are the median (least–greatest). ${conditions()}.`);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
