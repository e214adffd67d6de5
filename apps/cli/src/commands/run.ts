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
    thread: { value: "ID", help: "Continues this conversation, or begins it" },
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
    const task = await readTask(positionals, flags.image);
    return withSession({ config: flags.config, selection, quiet: flags.quiet }, async (session) => {
      const { agent, meta } = session;
      const result = await drive(session, flags, (options) =>
        agent.run(task, { ...options, threadId: flags.thread, limits, meta, vars }),
      );
      return reportResult(session, flags, result);
    });
  },
});
