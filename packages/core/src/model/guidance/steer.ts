import type { Scope } from "../../engine/scope.js";
import type { IntendedRequest } from "../../journal/requests.js";
import type { Message } from "../../types/message.js";
import { outputSchemaOf } from "../../values/output.js";
import { compileSchema } from "../../values/schema.js";

/** After this many failures in a row, the model may say that it cannot be done. */
const MAX_RETRIES = 2;
/** At zero, a small model writes the failed call again word for word. */
const RETRY_TEMPERATURE = 0.7;

/** Narrows what a model that `needsGuidance` may reply. `mayAnswer` says that its text could be the run's answer. */
export function steer(scope: Scope, request: IntendedRequest, mayAnswer: boolean): IntendedRequest {
  const { answerSchema } = scope.settings;
  if (!request.tools?.length) {
    // With nothing to look up or work out, prose would only be an answer given without seeing what is asked for.
    const isDirect = mayAnswer && answerSchema && !request.scratchpad && !request.outputSchema;
    if (!isDirect) return request;
    return { ...request, outputSchema: outputSchemaOf(compileSchema(answerSchema, "The output schema")) };
  }
  // After a failed call it tends to apologise, and then to make up the result.
  const failures = failuresInARow(request.messages);
  if (failures === 0 || failures > MAX_RETRIES || !mayRequireCall(scope, request)) return request;
  return { ...request, toolChoice: "required", temperature: request.temperature ?? RETRY_TEMPERATURE };
}

/** A model is never made to call a tool that could change something, or that would ask a person. */
export function mayRequireCall({ settings }: Scope, { tools = [], toolChoice }: IntendedRequest): boolean {
  function onlyReads(name: string): boolean {
    const tool = settings.tools.get(name)?.tool;
    return !tool || ("execute" in tool && tool.effect === "read" && !tool.needsApproval);
  }
  return toolChoice !== "none" && tools.every(({ name }) => onlyReads(name));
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
