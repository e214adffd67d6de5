import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { type ConditionalEdge, type Edge, END, type GraphOptions } from "./types.js";

export function isConditional<State>(edge: Edge<State, string>): edge is ConditionalEdge<State, string> {
  return isObject(edge);
}

/** Everywhere that an edge may lead. */
export function targetsOf<State>(edge: Edge<State, string> | undefined): string[] {
  if (edge === undefined) return [];
  return [isConditional(edge) ? edge.to : edge].flat();
}

/** The nodes, and perhaps the end, that some path beginning with this edge leads to. */
export function reachableBy<State>(
  edge: Edge<State, string> | undefined,
  edges: GraphOptions<State>["edges"],
): Set<string> {
  const found = new Set(targetsOf(edge));
  for (const name of found) for (const target of targetsOf(edges[name])) found.add(target);
  return found;
}

/** The nodes that an edge leads to in this state. `from` names it in an error. */
export function follow<State>(from: string, edge: Edge<State, string> | undefined, state: State): string[] {
  const possible = targetsOf(edge);
  const chosen = edge && isConditional(edge) ? [edge.choose(state)].flat() : possible;
  for (const name of chosen) {
    if (possible.includes(name)) continue;
    throw kangaeError(
      "invalid_route",
      `The edge from "${from}" chose ${JSON.stringify(name)}. Return one of its \`to\` list: ${possible.join(", ")}.`,
    );
  }
  return chosen.filter((name) => name !== END);
}

/** The due nodes that need not wait. Joins in a cycle can each reach the other, and the first then goes ahead. */
export function readyAmong<State>(due: readonly string[], { edges, joins = [] }: GraphOptions<State>): string[] {
  const waits = (name: string): boolean =>
    joins.includes(name) && due.some((other) => other !== name && reachableBy(edges[other], edges).has(name));
  const ready = due.filter((name) => !waits(name));
  return ready.length > 0 ? ready : due.slice(0, 1);
}
