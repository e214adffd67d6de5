import type { Engine } from "../engine/engine.js";
import { nextId, type Scope } from "../engine/scope.js";
import type { Task } from "../engine/task.js";
import { kangaeError } from "../errors.js";
import type { Outcome } from "../journal/entries.js";
import { fingerprint } from "../values/json.js";
import { toJson } from "../values/to-json.js";
import { type Chain, recordDecision, screen } from "./chain.js";
import { hasHook } from "./list.js";

type Name = "beforeRun" | "beforeAnswer";
type Recorded = { print: string; replace?: ReturnType<typeof toJson>; deny?: string };

/**
 * Runs a chain as an effect, for the hooks that stand in code which a resume runs again. Gives the chain's own subject
 * if it passes, and throws an error with the code `denial` if it is denied. A hook that fails ends the run, and a
 * resume asks it again.
 */
export async function recordedChain<Hook extends Name>(
  engine: Engine,
  scope: Scope,
  chain: Chain<Hook>,
  { denial, stored }: { denial: string; stored(subject: Chain<Hook>["subject"]): unknown },
): Promise<Chain<Hook>["subject"]> {
  const { log, driver } = engine;
  const { hook, subject } = chain;
  const id = nextId(scope, `hook:${hook}`);
  const earlier = log.outcomes.get(id)?.outcome;
  // A hook that was added since has no say in an agent's call that has settled, or in the replay of a finished run.
  const isSettled = log.outcomes.has(scope.path) || log.end?.status === "completed";
  if (!earlier && (isSettled || !hasHook(scope.settings.guard, hook))) return subject;

  const print = fingerprint(toJson(stored(subject)));
  async function live(task: Task): Promise<Outcome> {
    const { subject: left, stop } = await screen(engine, task, chain);
    if (stop || left !== subject) recordDecision(engine, id, { hook, ...(stop ?? { decision: "replace" }) });
    if (stop?.decision === "error") throw kangaeError("hook_failed", stop.reason);
    const replace = stop || left === subject ? undefined : toJson(stored(left));
    return { kind: "value", value: toJson({ print, replace, deny: stop?.reason } satisfies Recorded) };
  }
  // A verdict holds only for the text that it was given on.
  const matchesLog = earlier?.kind === "value" ? (earlier.value as Recorded).print === print : undefined;
  const outcome = await driver.perform({ id, scope, matchesLog, live });
  if (outcome.kind !== "value") throw kangaeError("journal_corrupt", `The journal holds no verdict for ${id}.`);
  const { replace, deny } = outcome.value as Recorded;
  if (deny !== undefined) throw kangaeError(denial, deny);
  return replace === undefined ? subject : driver.hold((async () => chain.replace(replace, subject))());
}
