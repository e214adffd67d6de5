import {
  assistantMessage,
  type ChildResult,
  checkOptions,
  isModelFault,
  kangaeError,
  type Limits,
  type Message,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  textOf,
} from "@kangae/core";
import { oneLine } from "@kangae/core/helpers";
import { react } from "@kangae/react";
import { ATTEMPT_STOP_REASONS, type Attempts, createAttempts } from "./attempts.js";
import { defaultPrompts, type ReflexionPrompts } from "./prompts.js";

const SCORES = { right: 1, partly: 0.5, wrong: 0 };

export interface Trial extends Pick<ChildResult, "answer" | "stopReason" | "toolResults" | "reward"> {
  task: string;
  /** From 1. */
  number: number;
}

export interface Evaluation {
  pass: boolean;
  /** Ranks the attempts that fail. Default 0. */
  score?: number;
  /** What was wrong, for the reflection. */
  feedback?: string;
}

export interface ReflexionOptions {
  /** Replaces the `judge` model or the child's reward, for example by running tests. It is recorded, so it may do I/O. */
  evaluate?(trial: Trial, signal: AbortSignal): boolean | Evaluation | Promise<boolean | Evaluation>;
  /** The most attempts. Default 3. */
  trials?: number;
  /** How many of the latest reflections are kept, in this turn and for later ones. Default 3. */
  memory?: number;
  /** Limits on each attempt, so that one that wanders leaves room for the next. Default: none. */
  limits?: Limits;
  /** `critique` makes one attempt and, if that fails, rewrites its answer once, without tools. Default `retry`. */
  mode?: "retry" | "critique";
  prompts?: Partial<ReflexionPrompts>;
}

/** Tries, evaluates the attempt, writes down a lesson and tries again. Returns the best attempt. */
export function reflexion(child: Strategy = react(), options: ReflexionOptions = {}): Strategy {
  checkOptions("reflexion", options, {
    evaluate: option.function,
    trials: option.integer(1),
    memory: option.integer(1),
    limits: option.object,
    mode: option.oneOf("retry", "critique"),
    prompts: option.like(defaultPrompts),
  });
  const { trials = 3, memory = 3, mode = "retry", limits } = options;
  if (typeof child?.run !== "function") throw invalid("the first argument must be a strategy, such as react()");
  const prompts = { ...defaultPrompts, ...options.prompts };

  /** Nothing, when the judge gives no usable verdict. */
  async function evaluate(run: Run, attempts: Attempts, trial: Trial): Promise<Evaluation | undefined> {
    const byUser = options.evaluate;
    if (byUser) {
      const given = await run.step("evaluate", (signal) => byUser(trial, signal));
      if (typeof given === "boolean") return { pass: given };
      if (typeof given?.pass !== "boolean")
        throw invalid('"evaluate" must return a boolean or { pass, score, feedback }');
      return given;
    }
    if (child.isRewarded || trial.reward !== undefined) {
      const { reward = 0 } = trial;
      return { pass: reward >= 1, score: reward, feedback: `Its reward was ${reward}, and 1 is success.` };
    }
    if (!trial.answer.trim()) return { pass: false, feedback: "It gave no answer." };
    const judged = await attempts.judge(prompts.evaluate, trial.answer, ["right", "partly", "wrong"]);
    return judged && { pass: judged.verdict === "right", score: SCORES[judged.verdict], feedback: judged.reason };
  }

  async function tryOnce(
    run: Run,
    input: StrategyInput,
    attempts: Attempts,
    { number, lessons }: { number: number; lessons: readonly string[] },
  ): Promise<{ answer: string; evaluation?: Evaluation }> {
    const advice = prompts.advice(lessons, attempts.report("writes"));
    const { answer, stopReason, toolResults, reward } = await attempts.make(child, advice, limits);
    const task = textOf(input.messages.at(-1));
    const evaluation = await evaluate(run, attempts, { task, number, answer, stopReason, toolResults, reward });
    const { pass = null, score = null, feedback } = evaluation ?? {};
    const outcome = pass === null ? "could not be judged" : pass ? "passed" : "failed";
    const text = oneLine(`Attempt ${number} ${outcome}${feedback ? `: ${feedback}` : "."}`);
    run.note("evaluation", { text, trial: number, pass, score });
    return { answer, evaluation };
  }

  async function retry(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const attempts = createAttempts(run, input);
    const scores: number[] = [];
    let lessons = lessonsIn(input).slice(-memory);
    let failure: string | undefined;

    for (let number = 1; number <= trials && !attempts.wasDeclined(); number++) {
      const { answer, evaluation } = await tryOnce(run, input, attempts, { number, lessons });
      scores.push(evaluation?.pass ? Infinity : (evaluation?.score ?? 0));
      failure = evaluation ? (evaluation.pass ? undefined : "checkFailed") : "unchecked";
      if (failure !== "checkFailed") break;

      const prompt = prompts.reflect(answer, attempts.report("all"), evaluation?.feedback ?? "", lessons);
      const lesson = oneLine(await write(run, input, "reflect", attempts.quoting(prompt)));
      if (!lesson) continue;
      run.note("reflection", { text: lesson, trial: number });
      lessons = [...lessons.filter((old) => old !== lesson), lesson].slice(-memory);
      run.keep("reflexion", lessons);
    }
    const best = attempts.best(scores);
    return { ...best, state: { ...best.state, reflexion: lessons }, stopReason: failure ?? best.stopReason };
  }

  async function critique(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const attempts = createAttempts(run, input);
    const { answer, evaluation } = await tryOnce(run, input, attempts, { number: 1, lessons: [] });
    const draft = attempts.best();
    if (!evaluation) return { ...draft, stopReason: "unchecked" };
    if (evaluation.pass) return draft;

    const prompt = prompts.revise(answer, attempts.report("all"), evaluation.feedback ?? "");
    const revised = await write(run, input, "revise", attempts.quoting(prompt));
    if (!revised) return { ...draft, stopReason: "checkFailed" };
    return { ...draft, answer: revised, messages: [...draft.messages.slice(0, -1), assistantMessage(revised)] };
  }

  const { usesTools, isRewarded } = child;
  return {
    name: "reflexion",
    usesTools,
    isRewarded,
    stopReasons: ATTEMPT_STOP_REASONS,
    run: mode === "critique" ? critique : retry,
  };
}

/** Empty when the model declines or is cut off, which should not cost the attempts already made. */
async function write(run: Run, input: StrategyInput, label: string, prompt: Message): Promise<string> {
  try {
    const { text, truncated } = await run.generate({
      label,
      final: label === "revise",
      messages: [...input.messages, prompt],
    });
    return truncated ? "" : text.trim();
  } catch (error) {
    if (isModelFault(error)) return "";
    throw error;
  }
}

function lessonsIn({ state }: StrategyInput): string[] {
  return Array.isArray(state.reflexion) ? state.reflexion.map(String) : [];
}

function invalid(problem: string): Error {
  return kangaeError("invalid_option", `reflexion: ${problem}.`);
}
