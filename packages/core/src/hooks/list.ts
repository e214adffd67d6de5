import type { Scope } from "../engine/scope.js";
import type { Guard } from "../engine/scope-parts.js";
import { kangaeError } from "../errors.js";
import type { AgentOptions } from "../types/agent.js";
import type { Hooks } from "../types/hooks.js";

const NAMES = ["beforeRun", "beforeModel", "beforeTool", "afterTool", "beforeAnswer"] as const;

/** A misspelt hook would guard nothing, so it is refused. */
export function listHooks(given: AgentOptions["hooks"]): readonly Hooks[] {
  const list = given === undefined ? [] : [given].flat();
  for (const hooks of list) {
    if (typeof hooks !== "object" || !hooks) throw invalid('"hooks" must be an object of hooks, or a list of them.');
    // An instance of a class may keep its own state beside its hooks.
    const isInstance = Object.getPrototypeOf(hooks) !== Object.prototype;
    if (isInstance && !NAMES.some((name) => name in hooks)) throw invalid(`"hooks" has none of ${NAMES.join(", ")}.`);
    const unknown = isInstance ? undefined : Object.keys(hooks).find((key) => !NAMES.some((name) => name === key));
    if (unknown) throw invalid(`There is no hook "${unknown}". The hooks are ${NAMES.join(", ")}.`);
    const broken = NAMES.find((name) => hooks[name] !== undefined && typeof hooks[name] !== "function");
    if (broken) throw invalid(`The hook "${broken}" must be a function.`);
  }
  return list;
}

export function hasHook({ hooks }: Guard, name: keyof Hooks): boolean {
  return hooks.some((each) => each[name]);
}

/** Any text of a model's may turn out to be the answer, or quote it. */
export function holdsText({ settings }: Scope): true | undefined {
  return hasHook(settings.guard, "beforeAnswer") || undefined;
}

/** The caller's hooks go last, so that they see whatever the agent's own have put in. */
export function withinGuard(outer: Guard, { agent, hooks }: Guard): Guard {
  return { agent, hooks: [...hooks.filter((own) => !outer.hooks.includes(own)), ...outer.hooks] };
}

function invalid(message: string): Error {
  return kangaeError("invalid_option", message);
}
