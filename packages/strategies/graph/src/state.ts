import { isDeepStrictEqual } from "node:util";
import { type JsonObject, kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { GraphOptions, Update } from "./types.js";

type Reducers = Record<string, (current: unknown, update: unknown) => unknown>;

/** What one node did in a round. */
export interface Change<State> {
  node: string;
  update: Update<State>;
  /** The thread's state as a strategy node left it. */
  threadState?: JsonObject;
}

/** Applies a round's updates in the order given, so the result does not depend on which node finished first. */
export function applyUpdates<State extends object>(
  before: State,
  changes: readonly Change<State>[],
  reducers: GraphOptions<State>["reducers"] = {},
): State {
  const state = { ...before } as Record<string, unknown>;
  const writers = new Map<string, string>();
  for (const { node, update = {} } of changes) {
    if (!isObject(update)) {
      throw kangaeError("invalid_update", `Node "${node}" must return an object of the keys it changes, or nothing.`);
    }
    for (const [key, value] of Object.entries(update)) {
      const reduce = Object.hasOwn(reducers, key) ? (reducers as Reducers)[key] : undefined;
      if (!reduce && writers.has(key)) {
        const message = `Nodes "${writers.get(key)}" and "${node}" both set "${key}" in one round. Give it a reducer.`;
        throw kangaeError("conflicting_update", message);
      }
      writers.set(key, node);
      if (!reduce) state[key] = value;
      else if (value !== undefined) state[key] = reduce(state[key], value);
    }
  }
  return Object.freeze(state) as State;
}

/** Each strategy keeps its own key and passes the rest through, so only what it changed is taken from it. */
export function mergeThreadState<State>(before: JsonObject, changes: readonly Change<State>[]): JsonObject {
  const merged = { ...before };
  for (const { threadState: after = before } of changes) {
    for (const key of Object.keys(before)) if (!Object.hasOwn(after, key)) delete merged[key];
    for (const [key, value] of Object.entries(after)) if (!isDeepStrictEqual(value, before[key])) merged[key] = value;
  }
  return merged;
}
