import { type InputMessage, type RunResult, textOf } from "@kangae/core";
import { codeOf } from "../log.js";
import type { NewRun, Owner, Runs } from "../runs/service.js";

const WAITING_RUN = /This run is waiting\. Answer in Studio, or with POST \/v1\/runs\/(run_\w+)\/answers\./;

/** A chat client has no way to say yes, so the reply says where that can be done. */
export function waitingReply({ runId, questions }: RunResult): string {
  const where = `This run is waiting. Answer in Studio, or with POST /v1/runs/${runId}/answers. Any message here says no.`;
  return [...questions.map(({ prompt }) => prompt), where].join("\n\n");
}

/**
 * A client's history does not show what a run wrote before it paused, or after, so a new run would write it again.
 * A conversation that has paused therefore goes on in that run's thread.
 */
export async function turnFor(
  runs: Runs,
  owner: Owner,
  history: InputMessage[],
): Promise<Pick<NewRun, "input" | "threadId" | "turn">> {
  const replies = history.filter((message) => message.role === "assistant");
  const runId = replies.flatMap((reply) => WAITING_RUN.exec(textOf(reply))?.[1] ?? []).at(-1);
  const paused = runId && (await runs.find(owner, runId).catch(unlessGone));
  if (!paused) return { input: history };
  const lastReply = history.findLastIndex(({ role }) => role === "assistant");
  return {
    threadId: paused.threadId,
    input: history.filter(({ role }, index) => index > lastReply || role === "system"),
    turn: { denyPending: true },
  };
}

function unlessGone(error: unknown): undefined {
  if (codeOf(error) !== "run_not_found") throw error;
  return undefined;
}
