import { type JsonObject, type Run, type Tool, type ToolResult, textOf } from "@kangae/core";
import type { Action, Invocation } from "../program.js";
import { outputsFrom, toolInput } from "../targets/mapping.js";
import { note, type Turn, valueIn, warn } from "./turn.js";
import { own, render } from "./values.js";

export type ActionOutcome = { problem: string } | { problem?: undefined; outputs: JsonObject; forModel: string };

/** Runs `work` in a scope that has just these tools. */
export async function withTools<Value>(
  run: Run,
  name: string,
  tools: readonly (Tool | string)[],
  work: (run: Run) => Promise<Value>,
): Promise<Value> {
  const [value] = await run.map(name, [name], (_, inner) => work(inner), { tools });
  return value as Value;
}

/** What the model filled in beats a default, and a bound value beats both. */
export function inputsFor(
  run: Run,
  turn: Turn,
  { action, bound }: Invocation,
  { filled, outputs }: { filled?: JsonObject; outputs?: JsonObject },
): JsonObject {
  const values = (given: Invocation["bound"]): JsonObject =>
    Object.fromEntries(given.map(([name, value]) => [name, valueIn(run, turn, value, outputs)]));
  const defaults = action.inputs.flatMap((input): Invocation["bound"] =>
    input.default ? [[input.name, input.default]] : [],
  );
  return { ...values(defaults), ...filled, ...values(bound) };
}

/**
 * Calls the tool that the action's target is mapped to. It must be called inside a flow: the engine keeps a flow's
 * calls out of what it shows a model when a turn is cut short, and these hold hidden inputs and outputs.
 */
export async function callAction(run: Run, turn: Turn, action: Action, input: JsonObject): Promise<ActionOutcome> {
  const { name, target, hints } = action;
  const mapped = turn.targets.get(target);
  if (!mapped) {
    warn(run, "unmapped_target", `${name} was not run, because nothing is mapped to ${target}.`);
    return { problem: "it is not connected to anything" };
  }
  if (hints?.progress) note(run, "progress", hints.progress, { name });
  const tool = action.confirm ? { ...mapped.tool, needsApproval: true } : mapped.tool;
  const call = { name: tool.name, input: toolInput(mapped, input) };
  const result = await withTools(run, name, [tool], (inner) => inner.callTool(call));

  const details = { name, target, input, userInputs: hints?.userInputs };
  if (result.isError) {
    const problem = render(result.value);
    if (result.effect) note(run, "action", `${name} failed: ${problem}`, { ...details, ok: false });
    else warn(run, "action_not_run", `${name} was not run: ${problem}`);
    return { problem };
  }

  const outputs = outputsFrom(mapped, action, result.value);
  const display = Object.fromEntries((hints?.displayable ?? []).map((key) => [key, own(outputs, key)]));
  note(run, "action", `${name} was done by ${target}`, { ...details, ok: true, display });
  if (action.outputs?.length && !action.outputs.some((key) => Object.hasOwn(outputs, key))) {
    warn(run, "missing_outputs", `${target} returned none of the outputs of ${name}: ${action.outputs.join(", ")}.`);
  }
  return { outputs, forModel: [visibleText(action, outputs), ...editRemark(result)].join("\n") };
}

function visibleText({ outputs: declared, hidden }: Action, outputs: JsonObject): string {
  const visible = Object.entries(outputs).filter(([key]) => (declared?.includes(key) ?? true) && !hidden.includes(key));
  return visible.length > 0 ? JSON.stringify(Object.fromEntries(visible)) : "Done.";
}

/** Without it the model would report the arguments that it asked for, not those that were approved. */
function editRemark({ message }: ToolResult): string[] {
  const remark = textOf({ content: message.content.slice(1).slice(-1) });
  // The engine's other remarks may quote what the script hides.
  return remark.split("\n", 2).filter((line) => line.startsWith("The person changed the arguments"));
}
