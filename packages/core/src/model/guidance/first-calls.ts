import type { Engine } from "../../engine/engine.js";
import type { Task } from "../../engine/task.js";
import type { IntendedRequest } from "../../journal/requests.js";
import { textOf } from "../../messages.js";
import type { ToolCall } from "../../types/message.js";
import type { Model } from "../../types/model.js";
import { mintCallId } from "../reply.js";
import { MAX_QUESTION_LENGTH } from "./reminders.js";

/**
 * A small model answers from memory what it should have looked up. So when it is first given the user's message, the
 * tools that can look a message up are called in place of its reply. They are ordinary calls, of tools that only read.
 */
export async function firstCalls(
  engine: Engine,
  task: Task,
  request: IntendedRequest,
  model: Model,
): Promise<ToolCall[]> {
  const { tools, tasks } = task.scope.settings;
  const lookUps = (request.tools ?? []).flatMap(({ name }) => {
    const tool = tools.get(name)?.tool;
    return tool && "execute" in tool && tool.lookUp && tool.effect === "read" && !tool.needsApproval ? [tool] : [];
  });
  const [last, first] = [request.messages.at(-1), tasks[0]];
  if (lookUps.length === 0 || request.toolChoice === "none" || last?.role !== "user" || !first) return [];
  const text = textOf(last).trim();
  if (!text || text.length > MAX_QUESTION_LENGTH || text !== textOf(first).trim()) return [];
  await model.prepare?.(task.signal);
  if (!model.capabilities.needsGuidance) return [];

  return lookUps.map(({ name, lookUp }, index) => {
    const id = mintCallId(`${engine.log.start.runId} ${task.id} ${index}`);
    engine.callIds.add(id);
    return { type: "tool-call", id, name, input: Object(lookUp?.(text)) };
  });
}
