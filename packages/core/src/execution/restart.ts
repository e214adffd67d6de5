import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { openToolCallIds } from "../journal/tool-results.js";
import { restartTranscript } from "../journal/transcript.js";
import { userMessage } from "../messages.js";
import type { Definition } from "../options.js";
import { settleStartedWrites } from "../tools/doubt.js";
import type { UserMessage } from "../types/message.js";
import { rootPath } from "./root.js";

const CARRY_ON =
  "\n(Work on this request was interrupted. The calls above belong to it: carry on, and do not repeat what is done.)";

/** Opens a new scope in the same run, for code that no longer follows the journal. It starts from the calls so far. */
export function recordRestart(thread: Thread, log: RunLog, agent: Definition, reason: string): void {
  const { pool } = thread;
  settleStartedWrites(thread, log);
  const original = pool.getList(log.start.messages);
  const calls = restartTranscript(pool, log, agent.tools);
  // The task is said again because a strategy takes the last message to be its task.
  const task = userMessage([...(original.at(-1) as UserMessage).content, { type: "text", text: CARRY_ON }]);
  const messages = pool.putList(calls.length > 0 ? [...original, ...calls, task] : original);
  for (const id of openToolCallIds(log)) thread.record({ type: "interrupted", id });
  const path = rootPath(agent, log.restarts + 1);
  thread.record({ type: "restart", path, strategy: agent.strategy.name, messages, reason });
}
