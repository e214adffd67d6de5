import { checkOptions, type FlowTool, type Json, type Run } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";

interface Question {
  question: string;
  choices?: string[];
}

/** The `ask_user` tool: suspends the run until the person answers. */
export function askUser(options: Record<never, never> = {}): FlowTool<Question> {
  checkOptions("ask_user", options, {});
  return {
    name: "ask_user",
    description: "Ask the user for something that you need and cannot find out.",
    input: argumentsSchema(
      { question: { type: "string", minLength: 1 } },
      { choices: { type: "array", items: { type: "string" }, description: "Omit for a free answer." } },
    ),
    // Models often send an empty list to mean "no choices", which would leave the person no valid answer.
    flow: ({ question, choices }: Question, run: Run): Promise<Json> =>
      run.ask(choices?.length ? { prompt: question, choices } : { prompt: question }),
  };
}
