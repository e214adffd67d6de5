import { createAgent, kangaeError, type Model, type RunTrace, type Store } from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import { chosenText } from "../score/choice.js";
import { JUDGE_PROMPT, judgeAgent, judgeTask, readVerdict } from "../score/judge.js";
import { scoreByRule, type Verdict } from "../score/rules.js";
import type { Sample, Scorer } from "../types.js";
import { quote } from "../values.js";
import { describeModel, runIdsOf, threadIdFor } from "./saved.js";
import { isSettled, type Session, takeTurn } from "./turn.js";

export interface Marking {
  session: Session;
  store: Store;
  scorer: Scorer;
  choices?: readonly string[];
  /** The run whose answer is marked. */
  runId: string;
  mayRun: boolean;
}

/** Scores an answer. Gives nothing when the judge has yet to run, and throws when the scorer fails. */
export async function markAnswer(sample: Sample, marking: Marking): Promise<Verdict | undefined> {
  const { scorer, choices } = marking;
  if (typeof scorer === "string") {
    const answer = choices ? chosenText(sample.answer, choices) : sample.answer;
    // Choices can differ by less than a scorer would notice, so one that is named is right or wrong as it stands.
    if (!choices?.includes(answer)) return scoreByRule(scorer, sample.expected, answer, sample.question);
    return {
      score: Number(sample.expected.includes(answer)),
      reason: `Expected ${quote(sample.expected[0])}, got ${quote(answer)}.`,
    };
  }
  if (typeof scorer === "object") return askJudge(scorer.judge, sample, marking);
  try {
    const given = await scorer(sample);
    const { score, reason } = typeof given === "object" && given ? given : { score: given, reason: undefined };
    const isUsable = typeof score === "boolean" || (typeof score === "number" && score >= 0 && score <= 1);
    if (!isUsable) throw new Error(`it returned ${quote(given)}. Return true, false or a number from 0 to 1.`);
    return { score: Number(score), reason: String(reason ?? `The scorer gave ${score}.`) };
  } catch (error) {
    throw kangaeError("scorer_failed", `The scorer failed: ${errorInfo(error, "").message}`, error);
  }
}

async function askJudge(
  model: Model,
  sample: Sample,
  { session, store, runId, mayRun }: Marking,
): Promise<Verdict | undefined> {
  const threadId = threadIdFor(runId, describeModel(model), JUDGE_PROMPT);
  const [savedRunId] = await runIdsOf(store, threadId);
  const agent = createAgent({ ...judgeAgent(model), store });
  const trace = await takeTurn(session, { agent }, { threadId, input: judgeTask(sample), savedRunId, mayRun });
  if (trace?.result?.status === "completed") return readVerdict(trace.result.answer);
  if (trace?.result?.error && mayRun) throw await judgeFailure(store, trace);
  return undefined;
}

async function judgeFailure(store: Store, trace: RunTrace): Promise<Error> {
  // Resuming would only replay the unreadable verdict, so the next attempt starts from nothing.
  if (isSettled(trace)) await store.deleteThread(trace.record.threadId);
  return kangaeError("judge_failed", `The judge failed: ${trace.result?.error?.message}`);
}
