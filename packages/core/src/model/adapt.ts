import type { IntendedRequest } from "../journal/requests.js";
import type { Model, ModelRequest } from "../types/model.js";
import { adaptMessage } from "../values/images.js";
import { unusualIn } from "../values/unusual.js";
import { type TextForm, textFormOf } from "./text-calls/write.js";

export interface Adapted {
  request: ModelRequest;
  /** If set, the calls and results in `request` are written as text, but only once it has been fitted to the window. */
  textForm?: TextForm;
}

/** Turns what a strategy intends into what this model can take. */
export function adaptRequest(intended: IntendedRequest, model: Model): Adapted {
  const { scratchpad, examples = [], toolsInText: _, ...request } = intended;
  const can = model.capabilities;
  const textForm = textFormOf(intended, can);
  const schemaInWords =
    request.outputSchema &&
    !can.structuredOutput &&
    `Reply with one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(request.outputSchema)}`;
  const offersTools = !textForm && request.tools?.length;
  // Asked to think before a call, a small model says what it would call and stops there.
  const thinksAloud = !can.reasoning && !(can.needsGuidance && offersTools);
  const system = [request.system, textForm?.explanation, thinksAloud && scratchpad, schemaInWords];
  const messages = can.needsExamples ? [...examples, ...request.messages] : request.messages;
  const isReadable = can.images || unusualIn(messages).length === 0;
  return {
    textForm,
    request: {
      ...request,
      system: system.filter(Boolean).join("\n\n") || undefined,
      messages: isReadable ? messages : messages.map((message) => adaptMessage(message, can)),
      tools: offersTools ? request.tools : undefined,
      toolChoice: offersTools ? request.toolChoice : undefined,
      outputSchema: can.structuredOutput ? request.outputSchema : undefined,
      temperature: can.sampling ? request.temperature : undefined,
    },
  };
}
