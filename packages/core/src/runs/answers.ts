import { kangaeError } from "../errors.js";
import { openQuestions, type RunLog } from "../journal/run-log.js";
import type { Json } from "../types/json.js";
import type { Answers, Question } from "../types/result.js";
import { findNumber, viaJson } from "../values/json.js";
import { isObject } from "../values/object.js";

const MAX_ANSWER_LENGTH = 1_000_000;

/** The answers in their stored form. One bad answer refuses them all, so nothing is half applied. */
export function checkAnswers(log: RunLog, answers: Answers): { questionId: string; value: Json }[] {
  if (!isObject(answers as unknown)) throw invalid("Answers must be an object whose keys are question ids.");
  const open = openQuestions(log).map(({ question }) => question);
  return Object.entries(answers).map(([questionId, given]) => {
    if (log.answers.has(questionId)) {
      throw kangaeError(
        "already_answered",
        `Question ${questionId} has already been answered, and the first answer stands.`,
      );
    }
    const question = open.find(({ id }) => id === questionId);
    if (!question) {
      const ids = open.map(({ id }) => id).join(", ") || "none";
      throw kangaeError(
        "question_not_found",
        `This run has no open question "${questionId}". Its open questions: ${ids}.`,
      );
    }
    // Whatever parsed the answer has rounded such a number already, and a tool must not get the wrong digits.
    const inexact = findNumber(given, (number) => !(Math.abs(number) <= Number.MAX_SAFE_INTEGER));
    if (inexact !== undefined) {
      throw invalid(
        `The answer to ${questionId} holds a number that cannot be kept exactly (${inexact}). Put it in quotes.`,
      );
    }
    const value = viaJson(given);
    if (value === undefined) throw invalid(`The answer to ${questionId} is missing.`);
    if (JSON.stringify(value).length > MAX_ANSWER_LENGTH) {
      throw invalid(`The answer to ${questionId} is over the limit of ${MAX_ANSWER_LENGTH} characters.`);
    }
    return { questionId, value: storedForm(question, value) };
  });
}

function storedForm({ id, kind, choices }: Question, value: Json): Json {
  if (kind === "input") {
    if (!choices || choices.includes(value as string)) return value;
    throw invalid(`The answer to ${id} must be one of: ${choices.join(", ")}.`);
  }
  const fields = isObject(value) ? value : {};
  const hasOnly = (...keys: string[]): boolean =>
    Object.keys(fields).every((key) => keys.includes(key)) && typeof (fields.reason ?? "") === "string";
  if (kind === "approval") {
    if (typeof value === "boolean") return { approve: value };
    // A misspelt `input` would otherwise approve the very arguments that the person meant to change.
    if (typeof fields.approve === "boolean" && hasOnly("approve", "reason", "input")) return value;
    throw invalid(`${id} asks for approval. Answer true, false or { approve, reason?, input? }.`);
  }
  const isResolution =
    fields.action === "result" ? "result" in fields : fields.action === "retry" || fields.action === "fail";
  if (isResolution && hasOnly("action", "result", "reason")) return value;
  throw invalid(
    `${id} is about a write that may have happened. Answer { action: "retry" }, { action: "result", result } or { action: "fail" }.`,
  );
}

function invalid(message: string): Error {
  return kangaeError("invalid_answer", message);
}
