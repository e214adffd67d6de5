import { type Answers, type Json, kangaeError, type Question, type RunTrace } from "@kangae/core";
import { LIMIT_FLAGS, limitsFrom, MODEL_FLAGS, OUTPUT_FLAGS, selectionFrom } from "../agent-flags.js";
import { drive, reportResult } from "../drive.js";
import { usageError } from "../exit.js";
import { defineCommand, type Flags } from "../flags.js";
import { sessionOf, withSession } from "../session.js";
import { absoluteConfig, findRun, STORE_FLAGS, withStore } from "../stored-runs.js";

const ANSWER_FLAGS = {
  approve: { help: "Approves the waiting tool calls or plan" },
  edit: { value: "JSON", help: "Approves, with these arguments or this plan instead" },
  deny: { help: "Denies them, or counts a write of unknown outcome as failed" },
  reason: { value: "TEXT", help: "With --deny: tells the model why" },
  answer: { value: "TEXT", help: "Answers a question, or gives the result of a write of unknown outcome" },
  retry: { help: "Runs a write of unknown outcome again" },
  question: { value: "ID", help: "The question to answer, when there are several" },
} as const;

type AnswerFlags = Flags<typeof ANSWER_FLAGS>;

const WAYS_TO_ANSWER: Record<Question["kind"], string> = {
  input: "--answer TEXT",
  approval: "--approve, --edit JSON or --deny",
  "unknown-outcome": "--answer RESULT, --retry or --deny",
};

export const command = defineCommand({
  arguments: "RUN",
  flags: {
    ...ANSWER_FLAGS,
    strict: { help: "Stops as diverged if the agent has changed since the run began" },
    ...MODEL_FLAGS,
    ...LIMIT_FLAGS,
    ...OUTPUT_FLAGS,
    ...STORE_FLAGS,
  },
  run: (flags, positionals) =>
    withStore(flags, async (store) => {
      const trace = await findRun(store, positionals);
      const answers = answersFrom(flags, trace);
      const limits = limitsFrom(flags);
      const options = { ...sessionOf(trace, selectionFrom(flags), absoluteConfig(flags)), quiet: flags.quiet };
      return withSession({ ...options, isResuming: true }, async (session) => {
        const { agent, meta } = session;
        const result = await drive(session, flags, (run) =>
          agent.resume(trace.record.runId, answers, { ...run, limits, meta }),
        );
        return reportResult(session, flags, result);
      });
    }),
});

function answersFrom(flags: AnswerFlags, trace: RunTrace): Answers {
  const given = [flags.approve || flags.edit, flags.deny, flags.answer, flags.retry].filter(
    (flag) => flag !== undefined,
  );
  if (given.length > 1) throw usageError("Give only one of --approve, --deny, --answer and --retry.");
  if (flags.reason !== undefined && !flags.deny) throw usageError("--reason goes with --deny.");
  if (given.length === 0) return {};

  const open = trace.questions.filter(({ id }) => id === (flags.question ?? id));
  if (!open[0]) throw nothingToAnswer(trace, flags.question);
  const answers = open.flatMap((question) => {
    const answer = answerTo(question, flags);
    return answer === undefined ? [] : [{ question, answer }];
  });
  if (answers.length === 0)
    throw usageError(`${open[0].id} (${open[0].prompt}) is answered with ${WAYS_TO_ANSWER[open[0].kind]}.`);
  const isPlainDecision = flags.edit === undefined && answers.every(({ question }) => question.kind === "approval");
  if (answers.length > 1 && !isPlainDecision) {
    throw usageError(
      `Several questions are open. Choose one with --question: ${answers.map(({ question }) => question.id).join(", ")}.`,
    );
  }
  return Object.fromEntries(answers.map(({ question, answer }) => [question.id, answer]));
}

function answerTo(
  { kind }: Question,
  { approve, edit, deny, reason, answer, retry }: AnswerFlags,
): Answers[string] | undefined {
  if (kind === "input") return answer;
  if (kind === "approval") {
    if (edit !== undefined) return { approve: true, input: parseEdit(edit) };
    return deny ? { approve: false, reason } : approve;
  }
  if (answer !== undefined) return { action: "result", result: answer };
  if (retry) return { action: "retry" };
  return deny ? { action: "fail", reason } : undefined;
}

function parseEdit(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw usageError(`--edit must be JSON, such as '{"amount": 20}'.`);
  }
}

function nothingToAnswer({ events, record }: RunTrace, id: string | undefined): Error {
  const wasAnswered = events.some((event) => event.type === "answer" && event.questionId === (id ?? event.questionId));
  if (wasAnswered) {
    const message = `That question has already been answered, and the first answer stands. The run is ${record.status}: resume it with no answer to see where it is.`;
    return kangaeError("already_answered", message);
  }
  return kangaeError(
    "question_not_found",
    `The run is ${record.status} and has no open question${id ? ` ${id}` : ""}.`,
  );
}
