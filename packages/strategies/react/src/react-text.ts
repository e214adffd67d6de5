import {
  checkOptions,
  type Generated,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
} from "@kangae/core";
import { reactLoop } from "./loop.js";
import { type ReactTextPrompts, reactPrompts, reactTextPrompts } from "./prompts.js";

export interface ReactTextOptions {
  /** Worked episodes, as text, that every model is shown. They replace the built-in example for small models. */
  examples?: readonly string[];
  prompts?: Partial<ReactTextPrompts>;
}

/** ReAct as the paper wrote it, in lines of Thought, Action and Observation, whether or not the model has tool calling. */
export function reactText(options: ReactTextOptions = {}): Strategy {
  checkOptions("react-text", options, {
    examples: option.texts,
    prompts: option.fields({ system: option.function, ...option.like(reactTextPrompts).fields }),
  });
  const prompts = { ...reactTextPrompts, ...options.prompts };
  const episodes = options.examples ?? [];

  function loop(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const examples = episodes.length > 0 ? [] : prompts.examples(run.tools);
    return reactLoop(run, input, {
      request: () => ({
        toolsInText: prompts.system ? "explained" : true,
        system: [prompts.system?.(run.tools) ?? reactPrompts.system, ...episodes].join("\n\n"),
        scratchpad: prompts.scratchpad,
        examples,
      }),
      emptyReply: prompts.noAction,
      onReply(reply: Generated): void {
        const text = thoughtOf(reply);
        if (text) run.note("thought", { text });
      },
    });
  }

  return { name: "react-text", run: loop };
}

/** A thought is the text beside a call, or else the last reasoning that the reply wrote out. */
function thoughtOf({ message, text, calls }: Generated): string | undefined {
  const reasoning = message.content.findLast((part) => part.type === "reasoning");
  return (calls.length > 0 && text) || (reasoning?.opaque ? undefined : reasoning?.text);
}
