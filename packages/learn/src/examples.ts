import { type RunTrace, textOf } from "@kangae/core";
import { clipMiddle } from "@kangae/core/helpers";
import type { Case } from "@kangae/eval";
import { MAX_CALLS } from "./playbook/check.js";
import { asQuestion, taskKey } from "./text.js";
import type { Example, PlaybookData } from "./types.js";

const RESULT_LENGTH = 200;
const ANSWER_LENGTH = 2000;
/** They page through what one run set aside, which no other run has. */
const PAGING_TOOLS = /^read_(result|set_aside)/;

type Calls = NonNullable<Example["calls"]>;

/** A later turn means little without those before it, so only the first becomes an example. */
export function taskOf({ turns: [first], seed }: Case): Pick<Example, "question" | "seed"> {
  return { question: asQuestion(first?.input ?? ""), seed };
}

export function labelOf({ turns: [first] }: Case): string | undefined {
  return [first?.expect?.answer ?? []].flat()[0];
}

export function hasCalls({ calls }: Example): boolean {
  return Boolean(calls?.length);
}

export function expectsTools({ turns, seed }: Case): boolean {
  return (
    seed !== undefined ||
    turns.some(({ expect }) => expect?.calls?.length || expect?.tools?.length || expect?.actions?.length)
  );
}

/** Nothing, for a row that needs calls and does not say what they are. */
export function exampleFromLabel(item: Case): Example | undefined {
  const expected = item.turns[0]?.expect?.calls ?? [];
  if (expected.length === 0 && expectsTools(item)) return undefined;
  return example(
    item,
    expected.map(({ name, input = {} }) => ({ tool: name, input })),
    labelOf(item),
  );
}

/** The run's calls, with the case's own answer where it has one, since that is the form that the user wants. */
export function exampleFromRun(item: Case, trace: RunTrace): Example | undefined {
  const { result } = trace;
  // An episode's answer is the environment's last word, which no model should learn to say.
  if (result?.reward !== undefined) return example(item, callsOf(trace));
  if (result?.stopReason !== "answered") return undefined;
  const answer = labelOf(item) ?? result.answer;
  return example(item, callsOf(trace, answer), answer);
}

function example(item: Case, calls: Calls, answer = ""): Example | undefined {
  if ((calls.length === 0 && !answer.trim()) || calls.length > MAX_CALLS) return undefined;
  return {
    id: item.id,
    ...taskOf(item),
    calls: calls.length > 0 ? calls : undefined,
    answer: clipMiddle(answer.trim(), ANSWER_LENGTH) || undefined,
  };
}

/** The calls that worked, without those made inside other calls, in lost episodes or a second time. */
function callsOf({ events, result }: RunTrace, answer = ""): Calls {
  const results = new Map(events.flatMap((event) => (event.type === "tool-result" ? [[event.id, event.message]] : [])));
  const lastLost = events.filter((event) => event.type === "note" && event.name === "episode").at(-2)?.seq ?? -1;
  const calls = events.flatMap((event) => {
    if (event.type !== "tool-call" || event.seq < lastLost || event.path.includes("/tool#")) return [];
    const message = results.get(event.id);
    if (!message || message.isError || PAGING_TOOLS.test(event.name)) return [];
    return { tool: event.name, input: event.input, result: excerpt(textOf(message), answer) };
  });
  // A move that is made again is a new move.
  return result?.reward === undefined
    ? [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()]
    : calls;
}

/** Keeps the place where the answer stands, or the example would seem to take its answer from nowhere. */
function excerpt(text: string, answer: string): string {
  if (text.length <= RESULT_LENGTH) return text;
  const found = answer.length <= RESULT_LENGTH / 2 ? text.indexOf(answer) : -1;
  const start = found + answer.length > RESULT_LENGTH && found >= 0 ? found - RESULT_LENGTH / 2 : 0;
  const end = start + RESULT_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`.toWellFormed();
}

/** A task has one example. A new one takes the place of the old, unless it only says the same with no calls. */
export function withExamples(data: PlaybookData, added: readonly Example[]): PlaybookData {
  const byTask = new Map((data.examples ?? []).map((old) => [taskKey(old), old]));
  const ids = new Set((data.examples ?? []).map(({ id }) => id));
  for (const fresh of added) {
    const old = byTask.get(taskKey(fresh));
    if (old && !hasCalls(fresh) && old.answer === fresh.answer) continue;
    let id = old ? old.id : fresh.id;
    // Two files both have a row 1.
    for (let count = 2; !old && ids.has(id); count++) id = `${fresh.id}-${count}`;
    ids.add(id);
    byTask.set(taskKey(fresh), { ...fresh, id });
  }
  return { ...data, examples: [...byTask.values()] };
}
