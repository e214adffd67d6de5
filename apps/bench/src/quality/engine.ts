import { type AgentOptions, createAgent, isModelFault, type RunEvent } from "@kangae/core";
import type { Attempt, Task } from "./task.js";

export async function throughKangae(
  { question, instructions, tools, output, firstReplyOnly }: Task,
  options: Pick<AgentOptions, "model" | "strategy" | "limits" | "playbook">,
): Promise<Attempt> {
  const stop = new AbortController();
  const calls: Attempt["calls"] = [];
  function onEvent(event: RunEvent): void {
    if (event.type === "tool-call") calls.push({ name: event.name, input: event.input });
    if (event.type === "tool-result" && firstReplyOnly) stop.abort();
  }
  const agent = createAgent({ ...options, instructions, tools, output });
  const { answer, output: value, error } = await agent.run(question, { onEvent, signal: stop.signal });
  // The model's own failures are wrong answers. Any other, such as an outage, must not be scored.
  if (error && !stop.signal.aborted && !isModelFault(error)) throw new Error(error.message);
  return { answer, output: value, calls };
}
