import { kangaeError } from "../errors.js";
import { isFinished } from "../journal/run-log.js";
import { createWriter } from "../journal/writer.js";
import type { ResumeOptions } from "../types/agent.js";
import type { Answers } from "../types/result.js";
import type { Store } from "../types/store.js";
import { checkAnswers } from "./answers.js";
import { checkNames } from "./identity.js";
import { checkIsLatest, openRun, retryConflicts } from "./open.js";

/** Records the answers to a run that has stopped, and marks it `running`, for `agent.resume` to execute elsewhere. */
export async function reopenRun(
  store: Store,
  runId: string,
  answers: Answers = {},
  { meta, owner, actor }: Pick<ResumeOptions, "meta" | "owner" | "actor"> = {},
): Promise<void> {
  checkNames({ actor });
  return retryConflicts(async () => {
    const { thread, log } = await openRun(store, runId, owner);
    const checked = checkAnswers(log, answers);
    // An append would fence the process that is executing it, perhaps in the middle of a write.
    if (!log.end) throw kangaeError("run_active", `Run ${runId} is still running. Wait for it to stop.`);
    if (isFinished(log)) throw kangaeError("run_finished", `Run ${runId} is over. Fork it to run it again.`);
    checkIsLatest({ thread, log });

    const writer = createWriter(store, log.start.threadId, thread);
    thread.record({ type: "run-resume", model: log.model, limits: log.limits, meta });
    for (const answer of checked) thread.record({ type: "answer", ...answer, actor });
    await writer.flush();
  });
}
