import { createInterface } from "node:readline";
import { readRun, textOf } from "@kangae/core";
import { AGENT_FLAGS, LIMIT_FLAGS, limitsFrom, OUTPUT_FLAGS, selectionFrom } from "../agent-flags.js";
import { canAskInPlace, readLine } from "../ask.js";
import { drive, reportResult } from "../drive.js";
import { EXIT } from "../exit.js";
import { defineCommand } from "../flags.js";
import { ACTOR_FLAG, OWNER_FLAG, VAR_FLAG, varsFrom } from "../identity-flags.js";
import { withSession } from "../session.js";
import { printLine, printStatus } from "../view/output.js";

export const command = defineCommand({
  flags: {
    ...AGENT_FLAGS,
    thread: { value: "ID", help: "Continues this conversation, or begins it" },
    ...VAR_FLAG,
    ...OWNER_FLAG,
    ...ACTOR_FLAG,
    ...LIMIT_FLAGS,
    yes: OUTPUT_FLAGS.yes,
    quiet: OUTPUT_FLAGS.quiet,
  },
  async run(flags): Promise<number> {
    const selection = selectionFrom(flags);
    const limits = limitsFrom(flags);
    const vars = varsFrom(flags);
    return withSession({ config: flags.config, selection, quiet: flags.quiet }, async (session) => {
      const { agent, meta, progress } = session;
      const isInteractive = canAskInPlace();
      if (isInteractive)
        progress.notice(
          "/retry answers again, /edit TEXT replaces your last message, /new begins another conversation, and /exit or Ctrl-D ends this one.",
        );
      if (isInteractive && !flags.thread && session.script?.welcome) printLine(session.script.welcome);
      let threadId = flags.thread;
      let status: number = EXIT.completed;

      for await (const line of isInteractive ? typedLines() : createInterface({ input: process.stdin })) {
        let task = line.trim();
        if (task === "/exit") break;
        if (task === "/new") threadId = undefined;
        if (task === "/new" || !task) continue;
        let replaces: string | undefined;
        const [redo, edited] = /^\/retry$|^\/edit(?:\s+(.*))?$/.exec(task) ?? [];
        if (redo) {
          const [last] = threadId ? await agent.store.listRuns({ threadId, owner: flags.owner, limit: 1 }) : [];
          if (!last || redo === "/edit") {
            printStatus(last ? "Write the new message after /edit." : "There is no turn to replace yet.");
            continue;
          }
          replaces = last.runId;
          task = edited ?? textOf((await readRun(agent.store, replaces)).messages.at(-1));
        }
        const result = await drive(session, flags, (options) =>
          agent.run(task, { ...options, replaces, denyPending: true, threadId, limits, meta, vars }),
        );
        threadId = result.threadId;
        const turnStatus = reportResult(session, flags, result);
        // A person can try again after a failed turn. A script's later lines would build on what never happened.
        if (result.status === "completed" || (isInteractive && result.status !== "suspended")) continue;
        status = turnStatus;
        break;
      }
      if (threadId && !flags.quiet) progress.notice(`To continue this conversation, add --thread ${threadId}`);
      return status;
    });
  },
});

async function* typedLines(): AsyncGenerator<string> {
  const history: string[] = [];
  while (true) {
    const line = await readLine("\n> ", { history });
    if (line === undefined) return;
    yield line;
  }
}
