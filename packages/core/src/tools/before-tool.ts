import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { recordDecision, type Stop, screen, Unusable } from "../hooks/chain.js";
import { hasHook } from "../hooks/list.js";
import type { RunLog } from "../journal/run-log.js";
import type { Json } from "../types/json.js";
import { fingerprint, viaJson } from "../values/json.js";
import { toJson } from "../values/to-json.js";
import { checkAsShown } from "./approval.js";
import { type Ending, failure } from "./ending.js";
import { type Cleared, type KnownCall, type Passed, printOf } from "./pending.js";
import { guarded } from "./validate.js";

const hook = "beforeTool";
/** Such a change would be neither validated nor recorded. */
const CHANGED_IN_PLACE: Stop = {
  decision: "error",
  reason: "The beforeTool hook failed: it changed the arguments in place. Return { replace } instead.",
};

/** Whether the call has hooks to pass, or was started with arguments from one that has gone since. */
export function needsScreening({ toolStarts }: RunLog, { id, scope }: KnownCall): boolean {
  return hasHook(scope.settings.guard, hook) || toolStarts.get(id)?.at(-1)?.replaced !== undefined;
}

/** Puts the model's valid arguments to the hooks. */
export async function screenCall(
  engine: Engine,
  task: Task,
  pending: KnownCall,
  valid: unknown,
): Promise<Passed | Ending> {
  const { id, call, prepared } = pending;
  // A default such as a fresh id differs in each process, and a replacement that copied it would need approving again.
  const given = engine.log.hooks.get(id)?.find((entry) => entry.given !== undefined)?.given;
  const kept =
    given === undefined ? undefined : await guarded(task, () => checkAsShown(prepared.schema, call.input, given));
  return screenInput(engine, task, pending, { input: kept && kept.problem === undefined ? kept.value : valid });
}

/** A person may have changed the arguments since the hooks saw them, and an approval overrules no hook. */
export async function screenAgain(
  engine: Engine,
  task: Task,
  pending: KnownCall,
  passed: Passed,
  cleared: Cleared,
): Promise<Cleared | Ending> {
  if (cleared.edited === undefined && printOfValue(cleared.input) === printOfValue(passed.input))
    return { ...cleared, replaced: passed.replaced };
  const again = await screenInput(engine, task, pending, cleared);
  return "input" in again ? { ...cleared, input: again.input, replaced: again.replaced } : again;
}

async function screenInput(
  engine: Engine,
  task: Task,
  { id, call, prepared }: KnownCall,
  { input, edited }: Cleared,
): Promise<Passed | Ending> {
  const given = edited === undefined && printOf(call.input, input) ? toJson(input) : undefined;
  let replaced: Json | undefined;
  let known = printOfValue(input);
  const { subject, asks, ...screened } = await screen(engine, task, {
    hook,
    subject: { name: call.name, input, effect: prepared.spec.effect },
    async replace(value, current) {
      if (printOfValue(value) === known) return current;
      replaced = toJson(value) ?? null;
      const checked = await prepared.schema.check(viaJson(replaced) ?? null);
      if (checked.problem !== undefined) throw new Unusable(`its arguments are invalid: ${checked.problem}`);
      known = printOfValue(checked.value);
      return { ...current, input: checked.value };
    },
  });
  const stop = screened.stop ?? (printOfValue(subject.input) === known ? undefined : CHANGED_IN_PLACE);
  if (stop) {
    recordDecision(engine, id, { hook, ...stop });
    if (stop.decision === "deny") return { ...failure(`This call was denied: ${stop.reason}`), denied: true };
    return failure("A check on this call failed, so it was not run.");
  }

  // A second attempt can still be denied, but it has the key of the first, and so must have its arguments.
  const start = engine.log.toolStarts.get(id)?.at(-1);
  if (start && (start.edited === undefined) === (edited === undefined)) {
    const first = start.replaced;
    if (first === undefined) return { input };
    const checked = await guarded(task, () => prepared.schema.check(first));
    if (checked.problem === undefined) return { input: checked.value, replaced: first };
    return failure(`The arguments that this call was started with are no longer valid: ${checked.problem}.`);
  }

  if (replaced !== undefined) recordDecision(engine, id, { hook, decision: "replace", input: replaced, given });
  const ask = asks.length > 0 && edited === undefined ? asks.join(" ") : undefined;
  if (ask !== undefined) recordDecision(engine, id, { hook, decision: "ask", reason: ask });
  return { input: subject.input, replaced, ask };
}

function printOfValue(value: unknown): string {
  return fingerprint(toJson(value));
}
