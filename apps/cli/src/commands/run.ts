import { AGENT_FLAGS, LIMIT_FLAGS, limitsFrom, OUTPUT_FLAGS, selectionFrom } from "../agent-flags.js";
import { drive, reportResult } from "../drive.js";
import { defineCommand } from "../flags.js";
import { ACTOR_FLAG, OWNER_FLAG, VAR_FLAG, varsFrom } from "../identity-flags.js";
import { withSession } from "../session.js";
import { readTask } from "../task.js";

export const command = defineCommand({
  arguments: '"task"',
  flags: {
    ...AGENT_FLAGS,
    image: { value: "FILE", multiple: true, help: "Adds an image to the task" },
    file: { value: "FILE", multiple: true, help: "Adds a PDF, Word, Excel or text file to the task" },
    thread: { value: "ID", help: "Continues this conversation, or begins it" },
    replace: { value: "RUN", help: "Takes the place of this run of the thread, and of the turns after it" },
    "deny-pending": { help: "Denies what the thread is waiting for, and goes on with this task" },
    ...VAR_FLAG,
    ...OWNER_FLAG,
    ...ACTOR_FLAG,
    ...LIMIT_FLAGS,
    ...OUTPUT_FLAGS,
  },
  async run(flags, positionals): Promise<number> {
    const selection = selectionFrom(flags);
    const limits = limitsFrom(flags);
    const vars = varsFrom(flags);
    const task = await readTask(positionals, flags);
    return withSession({ config: flags.config, selection, quiet: flags.quiet }, async (session) => {
      const { agent, meta } = session;
      const turn = { replaces: flags.replace, denyPending: flags["deny-pending"] };
      const result = await drive(session, flags, (options) =>
        agent.run(task, { ...options, ...turn, threadId: flags.thread, limits, meta, vars }),
      );
      return reportResult(session, flags, result);
    });
  },
});
