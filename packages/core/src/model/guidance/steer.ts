import type { Scope } from "../../engine/scope.js";
import type { IntendedRequest } from "../../journal/requests.js";
import { textOf } from "../../messages.js";
import type { Message } from "../../types/message.js";
import type { GenerateRequest } from "../../types/strategy.js";
import { compileOutputSchema, outputSchemaOf } from "../../values/output.js";
import { inLanguageOf } from "./reminders.js";
import { askingForFields } from "./typed-answer.js";

/** After this many failures in a row, the model may say that it cannot be done. */
const MAX_RETRIES = 2;
/** At zero, a small model writes the failed call again word for word. */
const RETRY_TEMPERATURE = 0.7;

/** Narrows what a model that `needsGuidance` may reply. `final` says that its text could be the run's answer. */
export function steer(
  scope: Scope,
  asked: IntendedRequest,
  { final, label }: Pick<GenerateRequest, "final" | "label">,
): IntendedRequest {
  const { answerSchema, tasks } = scope.settings;
  const task = textOf(tasks[0]).trim();
  // With nothing to look up or work out, prose would only be an answer given without seeing what is asked for.
  if (final && answerSchema && !asked.tools?.length && !asked.scratchpad && !asked.outputSchema) {
    return { ...asked, outputSchema: outputSchemaOf(compileOutputSchema(answerSchema)) };
  }
  const request = inLanguageOf(task, asked);
  if (label === "typed answer") return askingForFields(task, request);
  if (!request.tools?.length) return request;
  // Given a list of moves, it explains that it cannot act in the world.
  if (listsMoves(scope, request) && mayRequireCall(scope, request)) return { ...request, toolChoice: "required" };
  // After a failed call it tends to apologise, and then to make up the result.
  const failures = failuresInARow(request.messages);
  if (failures === 0 || failures > MAX_RETRIES || !mayRequireCall(scope, request)) return request;
  return { ...request, toolChoice: "required", temperature: request.temperature ?? RETRY_TEMPERATURE };
}

function listsMoves(scope: Scope, request: IntendedRequest): boolean {
  return (request.tools ?? []).some(({ name }) => isMove(scope, request, name));
}

/** A tool that a strategy runs itself, and whose arguments it lists, as an environment does. */
function isMove({ settings }: Scope, { allowedValues }: IntendedRequest, name: string): boolean {
  return Object.hasOwn(allowedValues ?? {}, name) && "flow" in Object(settings.tools.get(name)?.tool);
}

/** A model is never made to call a tool that could change something, or that would ask a person. */
export function mayRequireCall(scope: Scope, request: IntendedRequest): boolean {
  const { tools = [], toolChoice } = request;
  function onlyReads(name: string): boolean {
    const tool = scope.settings.tools.get(name)?.tool;
    return !tool || ("execute" in tool && tool.effect === "read" && !tool.needsApproval);
  }
  return toolChoice !== "none" && tools.every(({ name }) => onlyReads(name) || isMove(scope, request, name));
}

/** How many of the latest replies had nothing but failed calls. */
function failuresInARow(messages: readonly Message[]): number {
  let count = 0;
  for (const message of messages.toReversed()) {
    if (message.role === "user" || (message.role === "tool" && !message.isError)) break;
    if (message.role === "assistant") count++;
  }
  return count;
}
