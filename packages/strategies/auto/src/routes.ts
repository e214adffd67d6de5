import { checkOptions, kangaeError, type Limits, type OptionRules, option, type Strategy } from "@kangae/core";
import { cot, direct, selfConsistency } from "@kangae/cot";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";

export interface Route {
  strategy: Strategy;
  /** Tells the model which tasks it suits. A route without this is reached only by escalation. */
  when?: string;
  /** Such a route is left out when there are no tools. Any other is left out once a write has been made. */
  usesTools?: boolean;
  /** Where to go when its answer fails the check: the first of these that is still open. */
  next?: readonly string[];
  /** Tried before `next` when it stopped short of an answer. */
  nextIfStopped?: readonly string[];
  limits?: Limits;
}

const ROUTE: OptionRules<Route> = {
  strategy: option.strategy,
  when: option.text,
  usesTools: option.boolean,
  next: option.texts,
  nextIfStopped: option.texts,
  limits: option.object,
};

/** Cheapest first. The limits fit a job of 50 steps, and leave some of a run's default 100 calls for another route. */
function builtInRoutes(): Record<string, Route> {
  return {
    direct: { strategy: direct(), when: "chat, a well-known fact, or rewriting text", next: ["react", "cot"] },
    cot: { strategy: cot(), when: "a few steps of maths or logic", next: ["self-consistency", "react"] },
    "self-consistency": { strategy: selfConsistency(), next: ["react", "plan-execute", "tree-of-thoughts"] },
    react: {
      strategy: react(),
      when: "needs a tool to look something up, calculate or act",
      usesTools: true,
      next: ["plan-execute"],
      nextIfStopped: ["self-consistency"],
      limits: { modelCalls: 60 },
    },
    "plan-execute": {
      strategy: planExecute(),
      when: "a job of many separate steps with tools",
      usesTools: true,
      next: ["reflexion"],
      limits: { modelCalls: 60 },
    },
    "tree-of-thoughts": {
      strategy: treeOfThoughts(),
      when: "a puzzle that needs trial and error",
      next: ["react", "self-consistency"],
    },
    reflexion: { strategy: reflexion(), usesTools: true, limits: { modelCalls: 28 } },
  };
}

/** The built-in routes with the user's changes. `false` removes one. */
export function routesWith(changes: Readonly<Record<string, Partial<Route> | false>>): Map<string, Route> {
  const routes = new Map(Object.entries(builtInRoutes()));
  const known = [...routes.keys(), ...Object.keys(changes)];
  for (const [name, change] of Object.entries(changes)) {
    if (change === false) {
      routes.delete(name);
      continue;
    }
    checkOptions(`auto's route "${name}"`, change, ROUTE);
    const { strategy, ...route } = { ...routes.get(name), ...change };
    if (typeof strategy?.run !== "function") throw invalid(`the route "${name}" needs a strategy`);
    const unknown = [...(route.next ?? []), ...(route.nextIfStopped ?? [])].find((next) => !known.includes(next));
    if (unknown) throw invalid(`the route "${name}" leads to "${unknown}", which is not one of ${known.join(", ")}`);
    routes.set(name, { ...route, strategy });
  }
  return routes;
}

export function invalid(problem: string): Error {
  return kangaeError("invalid_option", `auto: ${problem}.`);
}
