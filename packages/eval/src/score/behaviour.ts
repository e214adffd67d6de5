import { isDeepStrictEqual } from "node:util";
import type { Json, RunTrace } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Expectation, MadeCall } from "../types.js";
import { quote } from "../values.js";
import { callFaults } from "./calls.js";

type Names = string | readonly string[];

/** Whether anything other than the answer is expected. */
export function checksBehaviour({ tools, calls, state, topic, actions, variables }: Expectation = {}): boolean {
  return [tools, calls, state, topic, actions, variables].some((expected) => expected !== undefined);
}

/** How the tools, the actions and the state of a run differ from what was expected. */
export function behaviourFaults(
  expect: Expectation,
  { events, state }: RunTrace,
  calls: readonly MadeCall[],
): string[] {
  const acted = events.flatMap((event) =>
    event.type === "note" && event.name === "action" && isObject(event.data) ? [String(event.data.name)] : [],
  );
  const script = isObject(state.agentScript) ? state.agentScript : {};
  return [
    ...nameFaults("topic", expect.topic, typeof script.topic === "string" ? script.topic : []),
    ...nameFaults("tools", expect.tools, [...new Set(calls.map(({ name }) => name))]),
    ...(expect.calls ? callFaults(expect.calls, calls) : []),
    ...nameFaults("actions", expect.actions, [...new Set(acted)]),
    ...(expect.variables ? stateFaults(expect.variables, script.variables, ["variables"]) : []),
    ...(expect.state ? stateFaults(expect.state, state, ["state"]) : []),
  ];
}

function nameFaults(kind: string, expected: Names | undefined, actual: Names): string[] {
  if (expected === undefined || isDeepStrictEqual(plainNames(expected), plainNames(actual))) return [];
  return [`Expected the ${kind} ${quote(expected)}, got ${quote(actual)}.`];
}

/** Names are typed by hand, so their case and width, and the spaces and full stops around them, do not count. */
function plainNames(names: Names): Set<string> {
  return new Set(
    [names].flat().map((name) =>
      name
        .normalize("NFKC")
        .trim()
        .toLowerCase()
        .replace(/[.。]$/, ""),
    ),
  );
}

function stateFaults(expected: Json, actual: Json | undefined, path: string[]): string[] {
  if (isObject(expected) && Object.keys(expected).length > 0) {
    const found = new Map(isObject(actual) ? Object.entries(actual) : []);
    return Object.entries(expected).flatMap(([key, value]) => stateFaults(value, found.get(key), [...path, key]));
  }
  if (isObject(expected) ? isObject(actual) : isDeepStrictEqual(expected, actual)) return [];
  return [`Expected ${path.join(".")} to be ${quote(expected)}, got ${quote(actual)}.`];
}
