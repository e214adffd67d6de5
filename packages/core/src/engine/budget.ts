import { kangaeError } from "../errors.js";
import type { Entry, PricedUsage, StopOutcome } from "../journal/entries.js";
import { isUnder } from "../journal/ids.js";
import { addUsage, emptyUsage } from "../journal/usage.js";
import type { TokenUsage } from "../types/model.js";
import type { Limits, Usage } from "../types/result.js";

/** The least output worth making a call for. */
export const MIN_OUTPUT_TOKENS = 128;
/** A call is expected to need as much output as the last one had, up to this. */
const MAX_EXPECTED_TOKENS = 1024;
/** Rather than go with less room than this, a call waits for those in flight to give back what they did not use. */
const ROOMY_TOKENS = 4096;

/** The ledger of one scope that has limits. It is a fold over the log, so a resume rebuilds it exactly. */
export interface Budget {
  path: string;
  /** The path whose effects count. The run's own budget also covers those from before a restart. */
  covers: string;
  limits: Limits;
  usage: Usage;
  /** How many of the run's entries `usage` covers. */
  counted: number;
  lastCall?: PricedUsage;
  /** The most that each call in flight can cost, by effect id, until its outcome is in `usage`. */
  reserved: Map<string, Reservation>;
  /** The model calls that have begun and are not yet admitted. They share what is free. */
  contenders: Set<string>;
  /** `reserve` once only the time kept for a last answer remains. */
  time: "ample" | "reserve" | "none";
  /** Called when that changes, for work that is no effect. */
  onExpiry: Set<() => void>;
}

/** As much of a scope as its budgets need to know. */
interface Spender {
  path: string;
  settings: { budgets: readonly Budget[]; closes?: Budget };
}

interface Cost {
  tokens: number;
  usd: number;
}

interface Reservation extends Cost {
  /** Settles when the call has ended. Left out from then on. */
  ended?: Promise<void>;
}

export interface Admission {
  kind: "admitted";
  /** The most output that the call may ask for. Infinite when its cost is not limited. */
  outputCap: number;
  /** The limit that made the cap less than the call wanted. */
  cappedBy?: "tokens" | "usd";
  /** Gives back what the call did not use. A call that failed has no usage. */
  end(usage?: PricedUsage): void;
}

export interface ModelCallPlan {
  id: string;
  model: string;
  /** The call is in the log already, so it adds nothing to the number of calls. */
  isCounted: boolean;
  /** The estimated prompt, and the most output that the call would ask for if nothing limited it. */
  size(): { inputTokens: number; wantedOutput: number };
  price(usage: TokenUsage): number | undefined;
}

export function createBudget(path: string, limits: Limits, covers = path): Budget {
  const usage = emptyUsage();
  return {
    path,
    covers,
    limits,
    usage,
    counted: 0,
    reserved: new Map(),
    contenders: new Set(),
    time: "ample",
    onExpiry: new Set(),
  };
}

function update(budget: Budget, entries: readonly Entry[]): void {
  for (; budget.counted < entries.length; budget.counted++) {
    const entry = entries[budget.counted];
    if (!entry || !("id" in entry) || !isUnder(String(entry.id), budget.covers)) continue;
    addUsage(budget.usage, entry);
    if (entry.type !== "outcome") continue;
    budget.reserved.delete(entry.id);
    budget.contenders.delete(entry.id);
    if (entry.outcome.kind === "reply") budget.lastCall = entry.outcome.usage;
  }
}

/** A scope that is already writing the budget's last answer stops itself; any other stops the budget's scope. */
export function stopFor(scope: Spender, budget: Budget, reason: keyof Limits): StopOutcome {
  return { kind: "stop", path: scope.settings.closes === budget ? scope.path : budget.path, reason };
}

export function isOutOfTime(scope: Spender, budget: Budget): boolean {
  return budget.time === "none" || (budget.time === "reserve" && scope.settings.closes !== budget);
}

export function admitToolCall(scope: Spender, entries: readonly Entry[]): StopOutcome | undefined {
  for (const budget of scope.settings.budgets) {
    update(budget, entries);
    if (budget.usage.toolCalls >= (budget.limits.toolCalls ?? Infinity)) return stopFor(scope, budget, "toolCalls");
  }
  return undefined;
}

export function expectModelCall({ settings }: Spender, id: string): void {
  for (const budget of settings.budgets) budget.contenders.add(id);
}

/**
 * Admits a call only if every budget can afford it and one more like it, which is kept for a best-effort answer.
 * It reserves the prompt and the whole of the output cap, so calls side by side cannot pass a limit together.
 */
export function admitModelCall(
  scope: Spender,
  entries: readonly Entry[],
  plan: ModelCallPlan,
): Admission | StopOutcome | { kind: "wait"; until: Promise<void> } {
  const offers = new Map<Budget, Offer>();
  for (const budget of scope.settings.budgets) {
    update(budget, entries);
    const { modelCalls = Infinity, tokens = Infinity, usd = Infinity } = budget.limits;
    const isClosing = scope.settings.closes === budget;
    const isOutOfCalls = !plan.isCounted && budget.usage.modelCalls + (isClosing ? 1 : 2) > modelCalls;
    if (isOutOfCalls) return stopFor(scope, budget, "modelCalls");
    if (tokens === Infinity && usd === Infinity) continue;

    const offer = offerOf(budget, plan, isClosing);
    const inFlight = [...budget.reserved.values()].flatMap(({ ended }) => ended ?? []);
    if (offer.cap < offer.roomy && inFlight.length > 0) return { kind: "wait", until: Promise.race(inFlight) };
    if (offer.cap < offer.needed) return stopFor(scope, budget, offer.tightest);
    offers.set(budget, offer);
  }
  for (const budget of scope.settings.budgets) budget.contenders.delete(plan.id);
  return reserve(plan.id, offers);
}

/** What one budget can do for a call, in tokens of output. */
interface Offer {
  cap: number;
  wanted: number;
  roomy: number;
  needed: number;
  tightest: "tokens" | "usd";
  cost(outputTokens: number): Cost;
}

function offerOf(budget: Budget, plan: ModelCallPlan, isClosing: boolean): Offer {
  const { tokens = Infinity, usd = Infinity } = budget.limits;
  const { inputTokens: lastInput = 0, outputTokens: lastOutput = 0 } = budget.lastCall ?? {};
  const size = plan.size();
  const inputTokens = Math.max(size.inputTokens, lastInput);
  const price = (usage: TokenUsage): number => (usd === Infinity ? 0 : (plan.price(usage) ?? priceUnknown(plan)));
  // Writing a prompt to the cache can cost more than just sending it.
  const cost = (outputTokens: number): Cost => ({
    tokens: inputTokens + outputTokens,
    usd: Math.max(
      price({ inputTokens, outputTokens }),
      price({ inputTokens, outputTokens, cacheWriteTokens: inputTokens }),
    ),
  });

  const expected = isClosing
    ? MIN_OUTPUT_TOKENS
    : Math.min(Math.max(MIN_OUTPUT_TOKENS, lastOutput), MAX_EXPECTED_TOKENS);
  const prompt = cost(0);
  const taken = sum([spentBy(budget), ...budget.reserved.values(), prompt, ...(isClosing ? [] : [cost(expected)])]);
  const usdPerToken = (cost(1000).usd - prompt.usd) / 1000;
  const byTokens = tokens - taken.tokens;
  const byUsd = usdPerToken > 0 ? (usd - taken.usd) / usdPerToken : usd >= taken.usd ? Infinity : 0;
  const room = Math.min(byTokens, byUsd);

  const wanted = room === Infinity ? room : size.wantedOutput;
  const roomy = Math.min(wanted, Math.max(ROOMY_TOKENS, 2 * lastOutput));
  const share = Math.max(room / Math.max(1, budget.contenders.size), roomy);
  return {
    cap: Math.floor(Math.min(wanted, room, share)),
    wanted,
    roomy,
    needed: Math.min(wanted, expected),
    tightest: byTokens <= byUsd ? "tokens" : "usd",
    cost,
  };
}

function reserve(id: string, offers: ReadonlyMap<Budget, Offer>): Admission {
  const [least] = [...offers.values()].sort((a, b) => a.cap - b.cap);
  if (!least || least.cap === Infinity) return { kind: "admitted", outputCap: Infinity, end(): void {} };
  let markEnded: () => void;
  const ended = new Promise<void>((resolve) => {
    markEnded = resolve;
  });
  for (const [budget, { cost }] of offers) budget.reserved.set(id, { ...cost(least.cap), ended });
  return {
    kind: "admitted",
    outputCap: least.cap,
    cappedBy: least.cap < least.wanted ? least.tightest : undefined,
    end(usage?: PricedUsage): void {
      for (const { reserved } of offers.keys()) {
        if (usage) reserved.set(id, { tokens: usage.inputTokens + usage.outputTokens, usd: usage.usd ?? 0 });
        else reserved.delete(id);
      }
      markEnded();
    },
  };
}

function spentBy({ usage }: Budget): Cost {
  // With no dollar limit an unknown sum is subtracted from Infinity, which must not give NaN.
  return { tokens: usage.inputTokens + usage.outputTokens, usd: usage.usd ?? Number.MAX_SAFE_INTEGER };
}

function sum(costs: readonly Cost[]): Cost {
  return costs.reduce((total, { tokens, usd }) => ({ tokens: total.tokens + tokens, usd: total.usd + usd }));
}

function priceUnknown({ model }: ModelCallPlan): never {
  throw kangaeError(
    "price_unknown",
    `A dollar limit is set, but the price of ${model} is unknown. Give the model a price, or limit tokens instead.`,
  );
}
