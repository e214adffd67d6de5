import type { Engine } from "../engine/engine.js";
import type { Scope } from "../engine/scope.js";
import type { Guard } from "../engine/scope-parts.js";
import type { Message } from "../types/message.js";
import type { Schema } from "../types/schema.js";
import type { Run } from "../types/strategy.js";
import { type FinalOutput, screenAnswer } from "./answer.js";
import { inputChain } from "./input.js";
import { withinGuard } from "./list.js";
import { recordedChain } from "./recorded.js";

/** A registered symbol, since a config file may make its agents with another copy of this package than the command's. */
export const AS_AGENT = Symbol.for("kangae.asAgent");

type Answered = Pick<FinalOutput, "answer" | "output" | "stopReason">;

/** An agent that is used as a tool. */
export interface InnerAgent {
  guard: Guard;
  output?: Schema;
  messages: readonly Message[];
  work(run: Run, messages: readonly Message[]): Promise<Answered>;
}

export interface HostRun extends Run {
  [AS_AGENT](agent: InnerAgent): Promise<Answered>;
}

/** Does the agent's work under its own hooks and its caller's. */
export async function runInnerAgent(
  engine: Engine,
  outer: Scope,
  { guard, output, messages, work }: InnerAgent,
  runIn: (scope: Scope) => Run,
): Promise<Answered> {
  // The same path, counts and chain, so that hooks move no effect to another id.
  const scope = { ...outer, settings: { ...outer.settings, guard: withinGuard(outer.settings.guard, guard) } };
  const input = await recordedChain(engine, scope, inputChain(messages), {
    denial: "input_denied",
    stored: (subject) => subject.messages,
  });
  const { stopReason, ...answer } = await work(runIn(scope), input.messages);
  return { ...(await screenAnswer(engine, scope, answer, output)), stopReason };
}
