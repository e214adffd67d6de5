import { checkOptions, option, type Run, type Strategy, type StrategyInput, type StrategyOutput } from "@kangae/core";
import { reactLoop } from "./loop.js";
import { type ReactPrompts, reactPrompts } from "./prompts.js";

export interface ReactOptions {
  prompts?: Partial<ReactPrompts>;
}

/** Thinks, calls tools and reads their results, until the model answers. */
export function react(options: ReactOptions = {}): Strategy {
  checkOptions("react", options, { prompts: option.like(reactPrompts) });
  const prompts = { ...reactPrompts, ...options.prompts };

  function loop(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const examples = prompts.examples(run.tools);
    const scratchpad = run.tools.length > 0 ? prompts.scratchpad : undefined;
    const request = { system: prompts.system, scratchpad, examples };
    return reactLoop(run, input, { request: () => request, emptyReply: prompts.emptyReply });
  }

  return { name: "react", run: loop };
}
