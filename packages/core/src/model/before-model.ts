import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { recordDecision, screen, Unusable } from "../hooks/chain.js";
import type { ModelRequest } from "../types/model.js";

/**
 * The request to send. A denial ends the run as an outage does, with the call left open for a resume. It is not thrown,
 * since a strategy would try again, and a compaction would drop the turns that it could not summarise.
 */
export async function screenRequest(
  engine: Engine,
  task: Task,
  call: { id: string; label?: string; facts: { model: string }; request: ModelRequest },
): Promise<ModelRequest> {
  const { id, label, facts, request } = call;
  const hook = "beforeModel";
  const { subject, stop } = await screen(engine, task, {
    hook,
    subject: { request, model: facts.model, label },
    replace(value, current) {
      const { messages } = Object(value) as Partial<ModelRequest>;
      if (!Array.isArray(messages) || !messages[0] || !messages.every((each) => Array.isArray(each?.content))) {
        throw new Unusable("its replacement must be a whole request, such as { ...request, messages }");
      }
      const isSame = JSON.stringify(value) === JSON.stringify(current.request);
      return isSame ? current : { ...current, request: value as ModelRequest };
    },
  });
  if (stop) {
    recordDecision(engine, id, { hook, ...stop });
    const code = stop.decision === "deny" ? "model_call_denied" : "hook_failed";
    engine.driver.end({ status: "failed", error: { code, message: stop.reason } });
  } else if (subject.request !== request) {
    recordDecision(engine, id, { hook, decision: "replace" });
  }
  task.signal.throwIfAborted();
  return subject.request;
}
