import type { Engine } from "../engine/engine.js";
import { createScope, type Scope } from "../engine/scope.js";
import { assistantMessage } from "../messages.js";
import type { Schema } from "../types/schema.js";
import type { ChildResult } from "../types/strategy.js";
import { compileOutputSchema, readOutput } from "../values/output.js";
import { toJson } from "../values/to-json.js";
import { Unusable } from "./chain.js";
import { recordedChain } from "./recorded.js";

export type FinalOutput = Omit<ChildResult, "toolResults"> & { output?: unknown };
type Answer = Pick<FinalOutput, "answer" | "output">;

/** The answer as the hooks leave it: the same object if they pass it. Throws `answer_denied` if one denies it. */
export async function screenAnswer(engine: Engine, scope: Scope, given: Answer, schema?: Schema): Promise<Answer> {
  async function replace(value: unknown, current: Answer): Promise<Answer> {
    const answer = typeof value === "string" ? value.toWellFormed() : JSON.stringify(toJson(value) ?? null);
    if (answer === (typeof value === "string" ? current.answer : JSON.stringify(toJson(current.output))))
      return current;
    if (!schema || current.output === undefined) return { answer };
    // The old output would carry on what the hook has removed.
    const read = await readOutput(answer, compileOutputSchema(schema));
    if (read.problem !== undefined) throw new Unusable("its replacement must be a value that fits the output schema");
    return { answer, output: read.value };
  }
  const chain = { hook: "beforeAnswer" as const, subject: given, replace };
  return recordedChain(engine, scope, chain, { denial: "answer_denied", stored: ({ answer }) => answer });
}

/** The same for the run's own answer. */
export async function screenFinal(
  engine: Engine,
  root: Scope,
  final: FinalOutput,
  schema?: Schema,
): Promise<FinalOutput> {
  // A limit may have stopped the root scope, and its best-effort answer must pass all the same.
  const scope = createScope(root.path, [], { ...root.settings, budgets: [] });
  const given = { answer: final.answer, output: final.output };
  const { answer, output } = await screenAnswer(engine, scope, given, schema);
  if (answer === given.answer && output === given.output) return final;
  // Neither the next turn nor a chat's history may show the answer that was replaced.
  const earlier = final.messages.at(-1)?.role === "assistant" ? final.messages.slice(0, -1) : final.messages;
  return { ...final, answer, output, messages: [...earlier, assistantMessage(answer)] };
}
