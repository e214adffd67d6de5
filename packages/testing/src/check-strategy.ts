import { isDeepStrictEqual } from "node:util";
import {
  type Agent,
  type AgentInput,
  type AgentOptions,
  type Answers,
  createAgent,
  memoryStore,
  type Question,
  type RecordedEvent,
  type RunRecord,
  type RunResult,
  readRun,
  type Store,
} from "@kangae/core";
import { createRecorder, type Recorder } from "./recorder.js";

const MAX_SUSPENSIONS = 100;
/** An ordinary resume would forgive the very differences that are being looked for. */
const STRICT = { strict: true };

export interface StrategyCheck<Output> extends Omit<AgentOptions<Output>, "store"> {
  task: AgentInput;
  /** Answers the run's questions. Default: approves everything, and refuses to make up a value. */
  answer?(question: Question): Answers[string];
  /** How many orders of completion to try. Default 3. */
  orders?: number;
  seed?: number;
}

/**
 * Runs the task with its calls completing in shuffled orders. For each order it cuts the log after every entry, as a
 * crash would, and resumes. It rejects unless every resume gives the same result and repeats no settled call or
 * started write. The model is asked each question once, so a list of replies will do. Resolves to the first result.
 */
export async function checkStrategy<Output>(check: StrategyCheck<Output>): Promise<RunResult<Output>> {
  const { task, answer = approveOnly, orders = 3, seed = 1, ...options } = check;
  const recorder = createRecorder(options, seed);
  let first: RunResult<Output> | undefined;

  for (let order = 1; order <= Math.max(1, orders); order++) {
    const store = memoryStore();
    const agent = createAgent({ ...options, ...recorder.parts, store });
    const whole = await finish(agent, await agent.run(task), answer, recorder);
    if (!first && whole.status !== "completed") {
      throw new Error(`checkStrategy: the run must complete, but it ended as ${whole.status}: ${whole.error?.message}`);
    }
    first ??= whole;
    expectSame(first, whole, `with completion order ${order}`);

    const entries = await store.read(whole.threadId);
    const { record, events } = await readRun(store, whole.runId);
    for (let length = (events[0]?.seq ?? 0) + 1; length <= entries.length; length++) {
      const where = `in completion order ${order}, resumed after entry ${length} of ${entries.length}`;
      const before = events.filter(({ seq }) => seq < length);
      const cut = await storeWith(entries.slice(0, length), record);
      const resumer = createAgent({ ...options, ...recorder.parts, store: cut });
      const calls = recorder.watch();
      expectSame(whole, await finish(resumer, await resumer.resume(whole.runId, {}, STRICT), answer, recorder), where);
      expectNoRepeat(calls, before, (await readRun(cut, whole.runId)).events, where);
    }
  }
  return first as RunResult<Output>;
}

function approveOnly(question: Question): Answers[string] {
  if (question.kind === "approval") return true;
  throw new Error(`checkStrategy: the run asks ${JSON.stringify(question.prompt)}. Pass an \`answer\` function.`);
}

async function storeWith(entries: string[], record: RunRecord): Promise<Store> {
  const store = memoryStore();
  await store.append(record.threadId, 0, entries, { run: { ...record, status: "running" } });
  return store;
}

async function finish<Output>(
  agent: Agent<Output>,
  started: RunResult<Output>,
  answer: (question: Question) => Answers[string],
  recorder: Recorder,
): Promise<RunResult<Output>> {
  let result = started;
  for (let round = 0; result.status === "suspended" && round < MAX_SUSPENSIONS; round++) {
    const answers = result.questions.map((question) => [
      question.id,
      question.kind === "unknown-outcome" ? recorder.resolve(question) : answer(question),
    ]);
    result = await agent.resume(result.runId, Object.fromEntries(answers), STRICT);
  }
  return result;
}

function expectSame(expected: RunResult, actual: RunResult, where: string): void {
  const essence = ({ status, stopReason, answer, output, reward, error }: RunResult): object => ({
    status,
    stopReason,
    answer,
    output,
    reward,
    error,
  });
  if (isDeepStrictEqual(essence(expected), essence(actual))) return;
  throw new Error(
    `checkStrategy: the result changed ${where}. Does the strategy await, or depend on, anything but the run?\n` +
      `Expected ${JSON.stringify(essence(expected))}\nbut got  ${JSON.stringify(essence(actual))}`,
  );
}

function expectNoRepeat(
  calls: ReturnType<Recorder["watch"]>,
  before: RecordedEvent[],
  after: RecordedEvent[],
  where: string,
): void {
  const idsOf = (events: RecordedEvent[], type: string): Set<string> =>
    new Set(events.flatMap((event) => (event.type === type && "id" in event ? [event.id] : [])));
  const settled = idsOf(before, "model-result");
  const repeated = calls.modelCallIds.find((id) => settled.has(id));
  if (repeated) throw new Error(`checkStrategy: the settled model call ${repeated} was made again ${where}.`);
  const unsettled = idsOf(after, "tool-call").size - idsOf(before, "tool-result").size;
  const { toolKeys } = calls;
  if (toolKeys.length > unsettled || new Set(toolKeys).size < toolKeys.length) {
    throw new Error(`checkStrategy: a settled tool call was made again ${where}.`);
  }
}
