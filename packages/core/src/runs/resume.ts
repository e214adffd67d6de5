import { mergeLimits } from "../engine/limits.js";
import { execute } from "../execution/execute.js";
import { FORMAT } from "../journal/entries.js";
import { isFinished, resultOf } from "../journal/run-log.js";
import { createWriter } from "../journal/writer.js";
import { modelName } from "../model/catalogue.js";
import type { Definition } from "../options.js";
import type { ResumeOptions } from "../types/agent.js";
import type { Answers, RunResult } from "../types/result.js";
import { checkAnswers } from "./answers.js";
import { exportRun } from "./export.js";
import { checkNames } from "./identity.js";
import { checkIsLatest, openRun, threadIdOf, withClaim } from "./open.js";
import { replayRun } from "./replay.js";

export async function resumeRun(
  agent: Definition,
  runId: string,
  answers: Answers = {},
  { limits, meta, signal, handOver, onEvent, approveAll, strict, owner, actor }: ResumeOptions = {},
): Promise<RunResult> {
  const { store } = agent;
  checkNames({ actor });
  const threadId = await threadIdOf(store, runId, owner);
  return withClaim(store, threadId, async (released) => {
    const { thread, log } = await openRun(store, runId);
    const checked = checkAnswers(log, answers);
    if (log.end && isFinished(log)) return withTypedOutput(agent, resultOf(log, log.end));
    checkIsLatest({ thread, log });

    // Even the entry that opens a resume would fence whichever process has the run by now.
    if (handOver?.aborted && !log.end && checked.length === 0) return resultOf(log, { status: "cancelled" });

    const merged = mergeLimits(log.limits, limits);
    const writer = createWriter(store, threadId, thread);
    if (log.format < FORMAT) thread.record({ type: "upgrade", format: FORMAT });
    thread.record({ type: "run-resume", model: modelName(agent.model), limits: merged, meta });
    for (const answer of checked) thread.record({ type: "answer", ...answer, actor });
    return execute({
      agent,
      store,
      thread,
      writer,
      log,
      released,
      signal,
      handOver,
      onEvent,
      approveAll,
      strict,
      actor,
    });
  });
}

/** The journal has the output as JSON. Replaying the run gives it again as its schema made it, dates and all. */
async function withTypedOutput(agent: Definition, recorded: RunResult): Promise<RunResult> {
  if (!agent.output || recorded.output === undefined) return recorded;
  const { output = recorded.output } = await replayRun(agent, await exportRun(agent.store, recorded.runId));
  return { ...recorded, output };
}
