import { kangaeError, type Message, type RunResult, textOf } from "@kangae/core";
import { codeOf } from "../log.js";
import type { NewRun, Owner, Runs } from "../runs/service.js";

const WAITING_RUN = /This run is waiting\. Answer in Studio, or with POST \/v1\/runs\/(run_\w+)\/answers\./;

function whereToAnswer(runId: string): string {
  return `This run is waiting. Answer in Studio, or with POST /v1/runs/${runId}/answers.`;
}

/** A chat client has no way to answer a question, so the reply says where that can be done. */
export function waitingReply({ runId, questions }: RunResult): string {
  return [...questions.map(({ prompt }) => prompt), whereToAnswer(runId)].join("\n\n");
}

/**
 * A client's history does not show what a run wrote before it paused, or after, so a new run would write it again.
 * A conversation that has paused therefore goes on in that run's thread, and only once the run has ended.
 */
export async function turnFor(
  runs: Runs,
  owner: Owner,
  history: Message[],
): Promise<Pick<NewRun, "input" | "threadId">> {
  const replies = history.filter(({ role }) => role === "assistant");
  const runId = replies.flatMap((reply) => WAITING_RUN.exec(textOf(reply))?.[1] ?? []).at(-1);
  const paused = runId && (await runs.find(owner, runId).catch(unlessGone));
  if (!paused) return { input: history };
  if (paused.status === "suspended") {
    throw kangaeError("thread_unfinished", `A message in the chat cannot answer a question. ${whereToAnswer(runId)}`);
  }
  return {
    threadId: paused.threadId,
    input: history.slice(history.findLastIndex(({ role }) => role === "assistant") + 1),
  };
}

function unlessGone(error: unknown): undefined {
  if (codeOf(error) !== "run_not_found") throw error;
  return undefined;
}
