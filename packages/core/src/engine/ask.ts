import { kangaeError } from "../errors.js";
import type { EntryOf, Outcome } from "../journal/entries.js";
import { pathOf } from "../journal/ids.js";
import { isBeforeRestart, type RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import type { Json, JsonObject } from "../types/json.js";
import type { Question } from "../types/result.js";
import { fingerprint, viaJson } from "../values/json.js";
import { clip } from "../values/text.js";
import { type Engine, recordDrift } from "./engine.js";
import { nextId, type Scope } from "./scope.js";
import type { Task } from "./task.js";

/** `schema` is that of the arguments to approve, from which a form can be made. */
export type Asking = Omit<Question, "id" | "path"> & { schema?: JsonObject };

/** The question on this topic of effect `id`. It is opened unless it is open or answered already. */
export function questionOn(thread: Thread, log: RunLog, id: string, topic: string, asking: Asking): Question {
  const stands = (entry: EntryOf<"question">): boolean =>
    entry.topic === topic && (log.answers.has(entry.question.id) || !isBeforeRestart(log, entry));
  // A fork leaves some questions out, so their count may be a number that is in use.
  const number = Number(log.questions.at(-1)?.question.id.slice(1) ?? 0) + 1;
  const { schema, ...asked } = asking;
  const question = { id: `q${number}`, ...asked, path: pathOf(id) };
  const entry =
    log.questionsOf.get(id)?.find(stands) ??
    thread.record({ type: "question", id, topic, question, schema: schema && thread.pool.put(schema) });
  return entry.question;
}

/** The recorded answer on this topic of effect `id`. Without one, the question is opened and the task waits. */
export async function askPerson(engine: Engine, task: Task, id: string, topic: string, asking: Asking): Promise<Json> {
  task.signal.throwIfAborted();
  const { log, thread } = engine;
  const question = questionOn(thread, log, id, topic, asking);
  if (engine.approveAll && question.kind === "approval" && !question.needsPerson && !log.answers.has(question.id)) {
    thread.record({ type: "answer", questionId: question.id, value: { approve: true }, actor: engine.actor });
  }
  const answer = log.answers.get(question.id);
  return answer === undefined ? task.awaitPerson() : answer;
}

export async function ask(
  engine: Engine,
  scope: Scope,
  { prompt, choices, review }: { prompt: string; choices?: readonly string[]; review?: Json },
): Promise<Json> {
  const id = nextId(scope, "ask");
  if (typeof prompt !== "string" || !prompt.trim()) throw kangaeError("invalid_question", "A question needs a prompt.");
  const asking: Asking =
    review === undefined
      ? { kind: "input", prompt, choices: choices?.length ? choices : undefined }
      : { kind: "approval", prompt, input: viaJson(review) };
  const { log } = engine;
  const [recorded] = log.questionsOf.get(id) ?? [];
  const topic = fingerprint(asking);

  async function live(task: Task): Promise<Outcome> {
    const unheard = recorded ? undefined : answerLeftByRestart(log, asking);
    if (unheard) {
      // Taken now, since another question of this turn may be looking for the same answer.
      log.continued.add(unheard.id);
      return { kind: "value", value: log.answers.get(unheard.question.id), continues: unheard.id };
    }
    return { kind: "value", value: await askPerson(engine, task, id, recorded?.topic ?? topic, asking) };
  }
  const matchesLog = recorded && (engine.strict ? recorded.topic === topic : asksTheSame(recorded.question, asking));
  if (matchesLog && recorded && recorded.question.prompt !== prompt) {
    const [was, now] = [recorded.question.prompt, prompt].map((text) => JSON.stringify(clip(text, 200)));
    recordDrift(engine, id, `The question ${was} is now ${now}.`);
  }
  const outcome = await engine.driver.perform({ id, scope, matchesLog, live });
  return outcome.kind === "value" ? (outcome.value ?? null) : null;
}

/** The wording may change, but not what is under review, and every recorded choice must still be one. */
function asksTheSame(recorded: Question, { kind, input, choices }: Asking): boolean {
  const keepsChoices = !choices || (recorded.choices?.every((choice) => choices.includes(choice)) ?? false);
  return recorded.kind === kind && fingerprint(recorded.input) === fingerprint(input) && keepsChoices;
}

/** An answer that the old code never heard. With no position to go by, only its words identify a request for input. */
function answerLeftByRestart(log: RunLog, asking: Asking): EntryOf<"question"> | undefined {
  if (!log.restart) return undefined;
  return log.questions.find((entry) => {
    const { id, question } = entry;
    const isUnheard = log.answers.has(question.id) && !log.outcomes.has(id) && !log.continued.has(id);
    const isSame = asksTheSame(question, asking) && (asking.kind === "approval" || question.prompt === asking.prompt);
    return !question.tool && isBeforeRestart(log, entry) && isUnheard && isSame;
  });
}
