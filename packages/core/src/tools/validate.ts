import type { PreparedTool } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";
import { withTimeout } from "../engine/timers.js";
import { errorInfo } from "../errors.js";
import type { ToolCall } from "../types/message.js";
import type { Read } from "../values/read-json.js";
import { clip } from "../values/text.js";

const CHECK_TIMEOUT_MS = 60_000;

/** The arguments as the tool's schema makes them, or what to tell the model instead. */
export async function validateCall(task: Task, call: ToolCall, prepared: PreparedTool): Promise<Read<unknown>> {
  if (call.problem) return { problem: `The arguments for ${call.name} cannot be used: ${call.problem}.` };
  const checked = await guarded(task, () => prepared.schema.check(call.input));
  if (checked.problem === undefined) return checked;
  const schema = clip(JSON.stringify(prepared.spec.inputSchema), 1000);
  return { problem: `Invalid arguments for ${call.name}: ${checked.problem}. Its schema is ${schema}` };
}

/** Schemas and policies are the user's code, so they may throw or hang. */
export async function guarded<Value>(task: Task, check: () => Promise<Read<Value>>): Promise<Read<Value>> {
  const timeoutError = (): Error => new Error(`no verdict within ${CHECK_TIMEOUT_MS / 1000} s`);
  try {
    return await withTimeout({ ms: CHECK_TIMEOUT_MS, outer: task.signal, timeoutError }, check);
  } catch (error) {
    task.signal.throwIfAborted();
    return { problem: errorInfo(error, "").message };
  }
}
