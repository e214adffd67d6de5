import { stopFor } from "../engine/budget.js";
import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { withTimeout } from "../engine/timers.js";
import { errorInfo } from "../errors.js";
import { rootOf, WHOLE_RUN } from "../journal/ids.js";
import { checkSource } from "../journal/sources.js";
import { settledToolResults } from "../journal/tool-results.js";
import { keyOf, MAY_HAVE_HAPPENED } from "../journal/writes.js";
import type { Source } from "../types/result.js";
import type { ActionTool, ToolResult } from "../types/tool.js";
import { toJson } from "../values/to-json.js";
import { withDocumentRead } from "./documents.js";
import { type Ending, editRemark, failure, hookRemark } from "./ending.js";
import { type Cleared, type PendingCall, printOf } from "./pending.js";
import { isUncertain, printsOf } from "./thrown.js";

const DEFAULT_TIMEOUT_MS = 60_000;

/** Records the start of a write, waits until that is safe in the store, and runs the tool. */
export async function executeAction(
  engine: Engine,
  task: Task,
  pending: PendingCall,
  tool: ActionTool<unknown>,
  { input, edited, replaced, key }: Cleared,
): Promise<Ending> {
  const { thread, log } = engine;
  const { id, call, calledAtSeq } = pending;
  const { settings } = pending.scope;
  const { effect = "write", timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
  // A call that was admitted earlier may get its turn, or its approval, only when no time is left to finish it.
  const spent = settings.budgets.find(({ time }) => time === "none");
  if (spent) task.interrupt(stopFor(task.scope, spent, "seconds"));
  task.signal.throwIfAborted();
  if (effect !== "read") {
    task.state = "writing";
    const attempt = settings.attempt === rootOf(id) ? undefined : settings.attempt;
    thread.record({
      type: "tool-start",
      id,
      effect,
      key,
      attempt,
      edited,
      replaced,
      print: printOf(edited ?? call.input, input),
    });
  }
  await engine.writer.flush();

  let timeout: DOMException | undefined;
  function timeoutError(): DOMException {
    timeout = new DOMException(`${tool.name} timed out after ${timeoutMs / 1000} s.`, "TimeoutError");
    return timeout;
  }
  const ran = { effect, remarks: [editRemark(edited), hookRemark(edited ?? call.input, replaced)] };
  const sources: Source[] = [];
  try {
    const value = await withTimeout({ ms: timeoutMs, outer: task.signal, timeoutError }, ({ signal }) =>
      tool.execute(input, {
        ...engine.runContext,
        signal,
        key: keyOf(log, id),
        cite: (source) => void sources.push(checkSource(source)),
        get earlier(): ToolResult[] {
          // A strategy that has started again was shown the calls from before that as its own.
          const path = settings.strategyPath === rootOf(id) ? WHOLE_RUN : settings.strategyPath;
          return settledToolResults(thread.pool, log, path, calledAtSeq);
        },
      }),
    );
    return { ...ran, value: await withDocumentRead(engine, value, task.signal), sources };
  } catch (error) {
    const text = timeout?.message ?? `${tool.name} failed: ${errorInfo(error, "").message}`;
    const uncertain = effect !== "read" && (timeout !== undefined || isUncertain(error));
    if (uncertain) return { ...ran, ...failure(`${text} ${MAY_HAVE_HAPPENED}`), uncertain };
    const threw =
      uncertain === undefined && effect === "write" ? printsOf(pending, [edited, toJson(input)]) : undefined;
    return { ...ran, ...failure(text), threw };
  }
}
