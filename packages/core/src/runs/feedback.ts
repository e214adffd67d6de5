import { kangaeError } from "../errors.js";
import { itemsFrom } from "../journal/growing.js";
import { createWriter } from "../journal/writer.js";
import type { Feedback, FeedbackInput } from "../types/feedback.js";
import type { ActorOptions } from "../types/run-context.js";
import type { Store } from "../types/store.js";
import { checkNames } from "./identity.js";
import { openRun, retryConflicts } from "./open.js";

const MAX_LENGTH = 20_000;
const MAX_PER_RUN = 100;

/** Stores a person's verdict in the run's thread, so that it is deleted with the run. The latest one stands. */
export async function giveFeedback(
  store: Store,
  runId: string,
  given: FeedbackInput,
  { owner, actor }: ActorOptions = {},
): Promise<Feedback> {
  checkNames({ actor });
  const verdict = checkFeedback(given);
  return retryConflicts(async () => {
    const { thread, log } = await openRun(store, runId, owner);
    if (log.end?.status !== "completed") {
      throw kangaeError("run_unanswered", `Run ${runId} has not completed, so it has no answer to mark.`);
    }
    // An append would fence the process that is executing a later turn.
    if (!thread.runs.at(-1)?.end) {
      throw kangaeError("run_active", "A later turn of this thread is running. Give the feedback when it has stopped.");
    }
    const since = itemsFrom(thread.entries, log.end.seq);
    if (since.filter((entry) => entry.type === "feedback" && entry.runId === runId).length >= MAX_PER_RUN) {
      throw invalid(`Run ${runId} has been marked ${MAX_PER_RUN} times, which is the limit.`);
    }
    const writer = createWriter(store, log.start.threadId, thread);
    thread.record({ type: "feedback", runId, ...verdict, actor });
    await writer.flush();
    return thread.runs.findLast(({ start }) => start.runId === runId)?.feedback as Feedback;
  });
}

function checkFeedback(given: FeedbackInput): Omit<Feedback, "at"> {
  const { good, correct, comment, ...others } = given ?? {};
  const [unknown] = Object.keys(others);
  if (unknown) throw invalid(`Feedback takes good, correct and comment, not "${unknown}".`);
  for (const [name, text] of Object.entries({ correct, comment })) {
    if (text !== undefined && (typeof text !== "string" || text.length > MAX_LENGTH)) {
      throw invalid(`"${name}" must be text of at most ${MAX_LENGTH} characters.`);
    }
  }
  if (correct?.trim() === "") throw invalid("The correct answer is empty.");
  if (good === true && correct) throw invalid("An answer that is corrected cannot also be good. Give one of the two.");
  if (typeof (good ?? (correct && false)) !== "boolean") {
    throw invalid('Set "good" to true or false, or give the "correct" answer.');
  }
  return { good: good === true, correct: correct?.trim(), comment: comment?.trim() || undefined };
}

function invalid(message: string): Error {
  return kangaeError("invalid_input", message);
}
