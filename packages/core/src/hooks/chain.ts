import type { Engine } from "../engine/engine.js";
import type { Guard } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";
import { withTimeout } from "../engine/timers.js";
import { errorInfo } from "../errors.js";
import type { HookContext, HookDecision, Hooks } from "../types/hooks.js";
import type { Json } from "../types/json.js";
import type { RunContext } from "../types/run-context.js";
import { fingerprint } from "../values/json.js";
import { clip } from "../values/text.js";

const TIMEOUT_MS = 60_000;
const MAX_REASON_LENGTH = 4000;

type SubjectOf<Name extends keyof Hooks> = Parameters<NonNullable<Hooks[Name]>>[0];

export interface Chain<Name extends keyof Hooks> {
  hook: Name;
  subject: SubjectOf<Name>;
  /** The subject that the next hook sees: `current` itself if nothing has changed. Throws `Unusable` for a bad value. */
  replace(value: unknown, current: SubjectOf<Name>): SubjectOf<Name> | Promise<SubjectOf<Name>>;
}

export interface Stop {
  decision: "deny" | "error";
  reason: string;
}

export interface Screened<Name extends keyof Hooks> {
  /** The chain's own subject, unless it was replaced. */
  subject: SubjectOf<Name>;
  asks: string[];
  stop?: Stop;
}

/** A hook's answer cannot be used. The message is ours, so it is safe to record. */
export class Unusable extends Error {}

/** Calls each hook of one name in turn, until one denies or fails. Rejects only if `signal` is aborted. */
export async function runChain<Name extends keyof Hooks>(
  { agent, hooks }: Guard,
  { runContext, signal: outer }: { runContext: RunContext; signal: AbortSignal },
  { hook, subject, replace }: Chain<Name>,
): Promise<Screened<Name>> {
  const screened: Screened<Name> = { subject, asks: [] };
  const timeoutError = (): Error => new Unusable(`it gave no verdict within ${TIMEOUT_MS / 1000} s`);
  for (const holder of hooks) {
    const call = holder[hook] as ((subject: SubjectOf<Name>, context: HookContext) => unknown) | undefined;
    if (!call) continue;
    try {
      await withTimeout({ ms: TIMEOUT_MS, outer, timeoutError }, async ({ signal }) => {
        const verdict = await call.call(holder, { ...screened.subject }, { ...runContext, agent, signal });
        const [kind, value] = readVerdict(hook, verdict);
        if (kind === "replace") screened.subject = await replace(value, screened.subject);
        if (kind === "ask") screened.asks.push(clip(value as string, MAX_REASON_LENGTH));
        if (kind === "deny") screened.stop = { decision: "deny", reason: clip(value as string, MAX_REASON_LENGTH) };
      });
    } catch (error) {
      screened.stop = { decision: "error", reason: `The ${hook} hook failed: ${describeError(hook, error)}` };
    }
    outer.throwIfAborted();
    if (screened.stop) break;
  }
  return screened;
}

/** The chain for an effect that is being carried out. */
export function screen<Name extends keyof Hooks>(
  { runContext }: Engine,
  { scope, signal }: Task,
  chain: Chain<Name>,
): Promise<Screened<Name>> {
  return runChain(scope.settings.guard, { runContext, signal }, chain);
}

/** A resume asks the hooks again, and a decision that has not changed is not recorded twice. */
export function recordDecision({ thread, log }: Engine, id: string, decided: HookDecision & { given?: Json }): void {
  const print = ({ reason, input }: HookDecision): string => fingerprint([reason, input]);
  const last = log.hooks
    .get(id)
    ?.findLast(({ hook, decision }) => hook === decided.hook && decision === decided.decision);
  if (!last || print(last) !== print(decided)) thread.record({ type: "hook", id, ...decided });
}

/** `false` or `{ denied }` was surely meant to stop something, so only the known answers pass. */
function readVerdict(hook: keyof Hooks, verdict: unknown): [kind?: string, value?: unknown] {
  if (verdict === undefined || verdict === null) return [];
  const given = Object.entries(typeof verdict === "object" ? verdict : {}).filter(([, value]) => value !== undefined);
  const [kind, value] = (given.length === 1 && given[0]) || [];
  const takesText = kind === "deny" || (kind === "ask" && hook === "beforeTool");
  if (kind === "replace" || (takesText && typeof value === "string")) return [kind, value];
  const ask = hook === "beforeTool" ? ', { ask: "prompt" }' : "";
  throw new Unusable(`it must return nothing, { replace: value }${ask} or { deny: "reason" }`);
}

/** An error may quote its input, as JSON.parse does, and so the very text that the hook was there to keep back. */
function describeError(hook: keyof Hooks, error: unknown): string {
  const { message } = errorInfo(error, "");
  if (error instanceof Unusable) return `${message}.`;
  if (hook !== "afterTool" && hook !== "beforeAnswer") return clip(message, MAX_REASON_LENGTH);
  if (!(error instanceof Error)) return "it threw.";
  const place = /([^/\\\s(]+:\d+):\d+\)?$/m.exec(String(error.stack).replace(message, ""))?.[1];
  return `it threw ${error.name}${place ? ` at ${place}` : ""}. The message is left out, as it may quote the text.`;
}
