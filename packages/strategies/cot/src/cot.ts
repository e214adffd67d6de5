import {
  assistantMessage,
  checkOptions,
  type Message,
  type OptionRules,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  userMessage,
} from "@kangae/core";
import { splitAnswer } from "@kangae/formats/answers";
import { type CotPrompts, cotPrompts, directPrompts, planAndSolvePrompts } from "./prompts.js";

export interface Example {
  question: string;
  working?: string;
  answer: string;
}

export interface CotOptions {
  /** Solved tasks that every model is shown. They replace the built-in example for small models. */
  examples?: readonly Example[];
  prompts?: Partial<CotPrompts>;
}

export interface PlanAndSolveOptions extends CotOptions {
  /** `ps+`, the default, also asks for the given quantities and each intermediate result. */
  variant?: "ps" | "ps+";
}

const RULES: OptionRules<CotOptions> = { examples: option.list, prompts: option.like(cotPrompts) };

/** One call, with no working and no tools: the baseline that other strategies must beat. */
export function direct(options: CotOptions = {}): Strategy {
  checkOptions("direct", options, RULES);
  return oneCall("direct", directPrompts, options);
}

/** One call that works step by step before it answers. */
export function cot(options: CotOptions = {}): Strategy {
  checkOptions("cot", options, RULES);
  return oneCall("cot", cotPrompts, options);
}

/** One call that writes a plan and then follows it. */
export function planAndSolve(options: PlanAndSolveOptions = {}): Strategy {
  checkOptions("plan-and-solve", options, { variant: option.oneOf("ps", "ps+"), ...RULES });
  return oneCall("plan-and-solve", planAndSolvePrompts[options.variant ?? "ps+"], options);
}

function oneCall(name: string, defaults: CotPrompts, options: CotOptions): Strategy {
  const { system, scratchpad, examples } = { ...defaults, ...options.prompts };
  const showsWorking = name !== "direct";
  const shots = (options.examples ?? []).flatMap((example) => asTurns(example, showsWorking));

  async function respond(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const reply = await run.generate({
      system,
      scratchpad,
      examples: shots.length > 0 ? [] : examples,
      messages: [...shots, ...input.messages],
      final: !showsWorking,
    });
    const { working, answer } = showsWorking ? splitAnswer(reply.text) : { working: "", answer: reply.text.trim() };
    if (working) run.note("thought", { text: working.replace(/\s+/g, " ") });
    if (!answer) return { answer, stopReason: "emptyAnswer" };
    // The thread keeps the working, so that a later "why?" can be answered.
    return { answer, messages: [reply.message], stopReason: reply.truncated ? "outputLength" : "answered" };
  }

  return { name, usesTools: false, streamsAnswer: !showsWorking, run: respond };
}

function asTurns({ question, working = "", answer }: Example, showsWorking: boolean): Message[] {
  return [userMessage(question), assistantMessage(showsWorking ? `${working}\nAnswer: ${answer}`.trim() : answer)];
}
