import { type Engine, warn } from "../../engine/engine.js";
import type { Task } from "../../engine/task.js";
import { withTimeout } from "../../engine/timers.js";
import { errorInfo, kangaeError } from "../../errors.js";
import { hasHook } from "../../hooks/list.js";
import type { IntendedRequest } from "../../journal/requests.js";
import type { ToolSpec } from "../../types/model.js";
import type { ActionTool } from "../../types/tool.js";
import { clip } from "../../values/text.js";

const MAX_LENGTH = 8000;
const TIMEOUT_MS = 30_000;

/** Each is asked for once in an execution, so that the start of the prompt stays the same from call to call. */
const asked = new WeakMap<Engine, Map<object, Promise<string>>>();

/** Adds to each tool's description what the tool says of its data, which saves the model a call to find that out. */
export async function withOverviews(engine: Engine, task: Task, request: IntendedRequest): Promise<IntendedRequest> {
  const { tools, guard } = task.scope.settings;
  function describing({ name }: ToolSpec): ActionTool<unknown> | undefined {
    const tool = tools.get(name)?.tool;
    return tool && "execute" in tool && tool.overview && !tool.needsApproval ? tool : undefined;
  }
  // An overview is no call, so nothing could approve, deny or redact it.
  if (!request.tools?.some(describing) || hasHook(guard, "beforeTool") || hasHook(guard, "afterTool")) return request;

  const known = asked.get(engine) ?? new Map<object, Promise<string>>();
  asked.set(engine, known);
  async function described(spec: ToolSpec): Promise<ToolSpec> {
    const tool = describing(spec);
    if (tool && !known.has(tool)) known.set(tool, overviewOf(engine, task, tool));
    const overview = tool && (await known.get(tool));
    return overview ? { ...spec, description: `${spec.description} ${overview}` } : spec;
  }
  return { ...request, tools: await Promise.all(request.tools.map(described)) };
}

/** The tool still works without one, and a call to it will report what is wrong. */
async function overviewOf(engine: Engine, task: Task, tool: ActionTool<unknown>): Promise<string> {
  const timeoutError = (): Error => kangaeError("tool_timeout", `It took more than ${TIMEOUT_MS / 1000} s.`);
  try {
    const text = await withTimeout({ ms: TIMEOUT_MS, outer: task.signal, timeoutError }, async ({ signal }) =>
      tool.overview?.({ ...engine.runContext, signal }),
    );
    return clip(text ?? "", MAX_LENGTH);
  } catch (error) {
    warn(engine, task, "overview_failed", `${tool.name} could not describe its data: ${errorInfo(error, "").message}`);
    return "";
  }
}
