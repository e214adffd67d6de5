import type { IntendedRequest } from "../../journal/requests.js";
import { textOf, userMessage } from "../../messages.js";
import { AS_JSON } from "../../values/output.js";
import { MAX_QUESTION_LENGTH } from "./reminders.js";

/** Asked to restate its answer as JSON, a small model copies its last sentence into any field of text. */
export function askingForFields(task: string, request: IntendedRequest): IntendedRequest {
  const { messages, system, outputSchema } = request;
  const fields = Object.entries(Object(outputSchema?.properties)).map(([name, field]) => ({ ...Object(field), name }));
  const isQuestion = task !== "" && task.length <= MAX_QUESTION_LENGTH;
  const reminder = [
    ...(isQuestion ? [`The request was: ${task}`] : []),
    ...fields.flatMap(({ name, description }) =>
      typeof description === "string" ? `${JSON.stringify(name)}: ${description}` : [],
    ),
  ].join("\n");

  // It picks the words out better from the answer alone. But a second field may need what only a tool's result says.
  const isOneText = fields.length === 1 && fields[0].type === "string";
  const answer = textOf(messages.at(-1)) === AS_JSON ? textOf(messages.at(-2)).trim() : "";
  if (isQuestion && isOneText && answer) {
    const extract = userMessage(`Text:\n${answer}\n\nFill in the JSON from that text.\n${reminder}`);
    return { system, outputSchema, messages: [extract] };
  }
  return reminder ? { ...request, messages: [...messages, userMessage(reminder)] } : request;
}
