import {
  checkOptions,
  isModelFault,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
} from "@kangae/core";
import { oneLine } from "@kangae/core/helpers";
import { ATTEMPT_STOP_REASONS, createAttempts } from "@kangae/reflexion/attempts";
import { checkAnswer, checkedOutput, feedbackFor } from "./check.js";
import { type AutoPrompts, autoPrompts } from "./prompts.js";
import { invalid, type Route, routesWith } from "./routes.js";

/** A strategy that stopped for one of these has still written an answer worth checking. */
const CHECKABLE = ["answered", "repeatedCall"];

export interface AutoOptions {
  /** The route to begin with. Default: the `planner` model chooses. */
  start?: string;
  /** The most routes to try. Default 3. */
  attempts?: number;
  /** By name: changes a built-in route, adds one, or with `false` removes one. */
  routes?: Readonly<Record<string, Partial<Route> | false>>;
  prompts?: Partial<AutoPrompts>;
}

interface Choice {
  strategy: string;
  reason: string;
}

/** Picks the cheapest strategy that suits the task, checks its answer, and escalates when that fails. */
export function auto(options: AutoOptions = {}): Strategy {
  checkOptions("auto", options, {
    start: option.text,
    attempts: option.integer(1),
    routes: option.object,
    prompts: option.like(autoPrompts),
  });
  const { start, attempts: most = 3 } = options;
  const routes = routesWith(options.routes ?? {});
  const prompts = { ...autoPrompts, ...options.prompts };
  if (start !== undefined && !routes.has(start))
    throw invalid(`"start" must be one of ${[...routes.keys()].join(", ")}`);

  async function choose(run: Run, input: StrategyInput): Promise<Choice> {
    if (start) return { strategy: start, reason: "It is set as the start." };
    const toolNames = run.tools.map(({ name }) => name);
    const offered = [...routes].flatMap(([name, { when, usesTools }]) =>
      when && (!usesTools || toolNames.length > 0) ? [{ name, when }] : [],
    );
    const names = offered.map(({ name }) => name);
    const fallback = ["react", "cot"].find((name) => names.includes(name)) ?? names[0];
    if (!fallback) throw invalid('no route can begin this task. Give one a "when", or set "start"');
    try {
      const { output } = await run.generate<Choice>({
        model: "planner",
        label: "choose",
        system: prompts.choose(offered, toolNames),
        examples: prompts.chooseExamples(names),
        messages: input.messages,
        output: {
          type: "object",
          properties: { reason: { type: "string" }, strategy: { type: "string", enum: names } },
          required: ["reason", "strategy"],
          additionalProperties: false,
        },
      });
      return output;
    } catch (error) {
      if (!isModelFault(error)) throw error;
      return { strategy: fallback, reason: "The model made no usable choice." };
    }
  }

  async function escalate(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const attempts = createAttempts(run, input);
    const tried: string[] = [];
    let choice = await choose(run, input);
    let feedback = "";

    function isOpen(name: string): boolean {
      const route = routes.get(name);
      if (!route || tried.includes(name)) return false;
      return route.usesTools ? run.tools.length > 0 : attempts.report("writes") === "";
    }

    while (true) {
      const { strategy: name, reason } = choice;
      const { strategy, limits, next = [], nextIfStopped = [] } = routes.get(name) as Route;
      run.note("route", { text: oneLine(`${name}: ${reason}`), strategy: name, from: tried.at(-1) ?? null });
      tried.push(name);

      const { answer, stopReason } = await attempts.make(strategy, feedback, limits);
      const check = CHECKABLE.includes(stopReason) ? await checkAnswer(run, attempts, prompts, answer) : undefined;
      const following = (check ? next : [...nextIfStopped, ...next]).find(isOpen);
      const isSettled = check !== undefined && check.pass !== false;
      if (isSettled || !following || tried.length === most || attempts.wasDeclined()) {
        return check ? checkedOutput(attempts, check) : { ...attempts.best(), stopReason };
      }
      const why = check ? `The answer from ${name} failed its check.` : `${name} stopped short (${stopReason}).`;
      choice = { strategy: following, reason: why };
      feedback = feedbackFor(attempts, prompts, check ? answer : "", check?.reason ?? "");
    }
  }

  return { name: "auto", stopReasons: ATTEMPT_STOP_REASONS, run: escalate };
}
