import { createAgent, type Playbook } from "@kangae/core";
import { direct } from "@kangae/cot";
import { createPlaybook } from "@kangae/learn";
import { cpuMs, table, withSpread } from "../peers/figures.js";
import { inProcessModel } from "./reader.js";

const EXAMPLES = 10_000;
const TASKS = 100;
const VOCABULARY = 5000;

const LANGUAGES: Record<string, (rank: number) => string> = {
  English: (rank) =>
    `${[...(rank + 1000).toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("")} `,
  Japanese: (rank) => `${String.fromCharCode(0x4e00 + (rank % 700), 0x5200 + (rank % 701))}${"のをがに"[rank % 4]}`,
};

/** Sentences of 20 made-up words, as unevenly spread as real ones: the commonest is in most of them. */
function sentences(count: number, wordAt: (rank: number) => string): string[] {
  let state = 1;
  function word(): string {
    state = (state * 48_271) % 2_147_483_647;
    return wordAt(Math.floor(VOCABULARY ** (state / 2_147_483_647)));
  }
  return Array.from({ length: count }, () => Array.from({ length: 20 }, word).join(""));
}

/** A whole run of one model call, so that fitting the examples and recording the choice count too. */
async function cpuMsPerRun(tasks: string[], playbook?: Playbook): Promise<number> {
  const model = inProcessModel(async ({ messages }) => ({
    content: [{ type: "text", text: String(messages.length) }],
    finish: "stop",
    usage: { inputTokens: 0, outputTokens: 1 },
  }));
  const agent = createAgent({ model, strategy: direct(), playbook });
  const before = cpuMs();
  for (const task of tasks) {
    const { answer } = await agent.run(task);
    if (Number(answer) > 1 !== Boolean(playbook)) throw new Error("The run was not given its examples.");
  }
  return (cpuMs() - before) / tasks.length;
}

export async function playbook(rounds: number): Promise<string> {
  const rows: string[][] = [];
  for (const [language, wordAt] of Object.entries(LANGUAGES)) {
    const questions = sentences(EXAMPLES + TASKS, wordAt);
    const tasks = questions.splice(EXAMPLES);
    const examples = questions.map((question, index) => ({ question, answer: `label ${index % 77}` }));
    const columns: number[][] = [[], [], []];
    for (let round = 0; round < rounds; round++) {
      const before = cpuMs();
      const loaded = createPlaybook({ format: 1, examples });
      const times = [cpuMs() - before, await cpuMsPerRun(tasks, loaded), await cpuMsPerRun(tasks)];
      for (const [index, time] of times.entries()) columns[index]?.push(time);
    }
    rows.push([language, ...columns.map(withSpread)]);
  }
  return table(["CPU ms, 10,000 examples", "Indexing, once", "A run with the playbook", "A run without"], rows);
}
