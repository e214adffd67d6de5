import { readFileSync, statSync } from "node:fs";
import { listStrategies, namesModule } from "@kangae/config";
import { exportRun, readExport } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { AGENT_FLAGS, OUTPUT_FLAGS, selectionFrom } from "../agent-flags.js";
import { EXIT, usageError } from "../exit.js";
import { defineCommand, type Flags } from "../flags.js";
import { originOf, type SessionOptions, sessionOf, withSession } from "../session.js";
import { absoluteConfig, findRun, withStore } from "../stored-runs.js";
import { printJson, printLine, printProblem, printStatus } from "../view/output.js";

const { strategy, tools, docs, env, playbook, config, agent } = AGENT_FLAGS;
const FLAGS = { strategy, tools, docs, env, playbook, config, agent, json: OUTPUT_FLAGS.json } as const;

export const command = defineCommand({
  arguments: "RUN|FILE",
  flags: FLAGS,
  async run(flags, positionals): Promise<number> {
    const [name = ""] = positionals;
    const isFile = positionals.length === 1 && statSync(name, { throwIfNoEntry: false })?.isFile();
    const exported = isFile
      ? decodeText(readFileSync(name)).text
      : await withStore(flags, async (store) => exportRun(store, (await findRun(store, positionals)).record.runId));
    const options = isFile
      ? sessionOfFile(exported, flags)
      : sessionOf(readExport(exported), selectionFrom(flags), absoluteConfig(flags));

    const result = await withSession({ ...options, offline: true, quiet: true }, (session) =>
      session.agent.replay(exported),
    );
    if (flags.json) printJson(result);
    else if (result.answer) printLine(result.answer);
    if (result.error) printProblem(result.error.message);
    if (result.status !== "diverged") printStatus(`The replay matches the record, which ends as ${result.status}.`);
    return EXIT[result.status];
  },
});

/** A file may come from anyone, so it chooses no code to load and no tool that would read or fetch on creation. */
function sessionOfFile(exported: string, flags: Flags<typeof FLAGS>): SessionOptions {
  const recorded = originOf(readExport(exported))?.selection ?? {};
  const builtins = listStrategies().map(({ name }) => name);
  if (!flags.strategy && recorded.strategy?.split("/").some((name) => !builtins.includes(name))) {
    throw usageError(
      `The file was recorded with the outside strategy "${recorded.strategy}". If you trust it, name it with -s.`,
    );
  }
  if (!flags.tools && recorded.tools?.some((name) => namesModule(name) || /^(openapi|sql):/.test(name))) {
    throw usageError(
      `The file was recorded with the tools ${recorded.tools.join(",")}. If you trust them, name them with --tools.`,
    );
  }
  if (!flags.env && recorded.env !== undefined) {
    throw usageError(
      `The file was recorded in the environment "${recorded.env}". If you trust it, name it with --env.`,
    );
  }
  return { config: flags.config, selection: { ...recorded, ...selectionFrom(flags) } };
}
