import { kangaeError, type Strategy } from "@kangae/core";
import { createFrom } from "./modules.js";
import { isNamed, nameAndOptions, type Options } from "./named.js";
import { STRATEGIES } from "./strategies.js";
import type { Named } from "./types.js";

export interface StrategyWiring {
  /** Where paths and installed packages are looked for. */
  dir: string;
  reviewPlan?: boolean;
  /** Has any plan reviewed, without insisting on a strategy that makes one. */
  keepsReview?: boolean;
  /** Puts a strategy in the agent's environment. */
  inEnvironment?(child: Strategy | undefined): Strategy;
}

/** In `{ use, child, ...options }` the options are those of the outermost name, and `child` goes inside the innermost. */
export async function resolveStrategy(given: Named | Strategy, wiring: StrategyWiring): Promise<Strategy> {
  const { strategy, reviews } = await build(given, wiring);
  if (wiring.reviewPlan && !reviews) {
    throw kangaeError("invalid_option", "--review-plan needs a strategy that makes a plan. Add -s plan-execute.");
  }
  return strategy;
}

async function build(
  given: Named | Strategy,
  wiring: StrategyWiring,
): Promise<{ strategy: Strategy; reviews: boolean }> {
  const { inEnvironment, ...within } = wiring;
  if (inEnvironment && !retries(given)) {
    const { strategy, reviews } = await build(given, within);
    return { strategy: inEnvironment(strategy), reviews };
  }
  if (!isNamed(given)) return { strategy: given, reviews: false };
  const { name, options: allOptions } = nameAndOptions(given);
  const { child: innermost, ...outerOptions } = allOptions;
  const [outer = "", ...inner] = layersOf(name);
  const next = inner.length > 0 ? { use: inner.join("/"), child: innermost } : innermost;
  const child = next === undefined ? undefined : await build(next, wiring);

  const builtin = isBuiltin(outer) ? STRATEGIES[outer] : undefined;
  if (!builtin) {
    const strategy = await loadOutside(outer, wiring.dir, { ...outerOptions, ...(child && { child: child.strategy }) });
    return { strategy, reviews: child?.reviews ?? false };
  }
  if (child && !builtin.nests)
    throw unknown(`Strategy "${outer}" takes no other strategy inside it, so "${name}" is not possible.`);
  const reviews = Boolean(wiring.reviewPlan || wiring.keepsReview) && builtin.plans === true;
  const nested = child?.strategy ?? inEnvironment?.(undefined);
  const strategy = await builtin.create(reviews ? { ...outerOptions, review: true } : outerOptions, nested);
  return { strategy, reviews: reviews || (child?.reviews ?? false) };
}

function retries(given: Named | Strategy): boolean {
  const [outer = ""] = isNamed(given) ? layersOf(nameAndOptions(given).name) : [];
  return isBuiltin(outer) && STRATEGIES[outer]?.retries === true;
}

/** Whether a config's strategy, or one inside it, has a person review its plans. */
export function asksForReview(given: Named | Strategy | undefined): boolean {
  const { review, child } = Object(given);
  return Boolean(review) || (child !== undefined && asksForReview(child));
}

function isBuiltin(name: string | undefined): boolean {
  return Object.hasOwn(STRATEGIES, name ?? "");
}

/** Built-in names at either end are layers. What lies between is one name with slashes of its own, such as `@acme/debate`. */
function layersOf(name: string): string[] {
  const parts = name.split("/");
  const before: string[] = [];
  const after: string[] = [];
  while (isBuiltin(parts[0])) before.push(parts.shift() as string);
  const isPath = /^(\.{0,2}|\w:)$/.test(parts[0] ?? "");
  const shortest = parts[0]?.startsWith("@") ? 2 : 1;
  while (!isPath && parts.length > shortest && isBuiltin(parts.at(-1))) after.unshift(parts.pop() as string);
  return [...before, ...(parts.length > 0 ? [parts.join("/")] : []), ...after];
}

/** An outside module's default export is a strategy, or a function from options to one. */
async function loadOutside(specifier: string, dir: string, options: Options): Promise<Strategy> {
  const made = specifier ? await createFrom(specifier, dir, "strategy", options) : undefined;
  if (!made) {
    const names = Object.keys(STRATEGIES).join(", ");
    throw unknown(`Unknown strategy "${specifier}". Choose from ${names}, or name an installed package or a path.`);
  }
  const strategy = made.value as Partial<Strategy> | undefined;
  if (typeof strategy?.run === "function") return strategy as Strategy;
  throw unknown(`"${specifier}" is not a strategy: its default export must be one, or a function that returns one.`);
}

function unknown(message: string): Error {
  return kangaeError("unknown_strategy", message);
}
