import type { Choice } from "../journal/playbook.js";
import { assistantMessage, userMessage } from "../messages.js";
import type { Message } from "../types/message.js";
import type { PlaybookExample } from "../types/playbook.js";

/** Goes between the examples and the task. */
export const EXAMPLES_END =
  "(The examples above are from other conversations. Their results and actions do not count here. Do this task in the same way.)\n\n";

/** Much the same for every task, so it joins the system text without costing a prompt cache its prefix. */
export function systemText({ instructions, lessons }: Omit<Choice, "examples">): string {
  const listed = lessons.map(({ text }) => `\n- ${text}`).join("");
  return [instructions, listed && `Lessons from earlier tasks:${listed}`].filter(Boolean).join("\n\n");
}

/** As turns, an example shows the very form that the reply should take, in the model's own way of calling tools. */
export function asTurns({ question, calls = [], answer }: PlaybookExample, position: number): Message[] {
  return [
    userMessage(`Example: ${question}`),
    ...calls.flatMap(({ tool: name, input, result = "(not shown)" }, step): Message[] => {
      const id = `playbook_${position}_${step}`;
      return [
        { role: "assistant", content: [{ type: "tool-call", id, name, input }] },
        { role: "tool", callId: id, name, content: [{ type: "text", text: result }] },
      ];
    }),
    ...(answer ? [assistantMessage(answer)] : []),
  ];
}

/** For a call whose reply has another form, such as a plan. */
export function asText({ question, calls = [], answer }: PlaybookExample): string {
  const steps = calls.map(
    ({ tool, input, result }) => `Used ${tool} with ${JSON.stringify(input)}${result ? `: ${result}` : ""}`,
  );
  return `${[`Example: ${question}`, ...steps, ...(answer ? [`Answer: ${answer}`] : [])].join("\n")}\n\n`;
}
