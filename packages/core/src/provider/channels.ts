import { kangaeError } from "../errors.js";
import type { RawToolCall } from "../types/model.js";

// gpt-oss writes its reasoning, its calls and its answer as messages on channels. A server that does not know the
// format passes the markup on as text, with or without its special tokens.

export interface Separated {
  reasoning: string;
  text: string;
  calls: RawToolCall[];
}

export const CHANNEL_STARTS = [
  ...["<|channel|>analysis", "<|channel|>commentary", "<|channel|>final"],
  ...["<|start|>assistant", "<|end|><|start|>"],
];

const MESSAGE_END = /<\|(?:end|call|return)\|>|(?=<\|start\|>)/;
const BARE_CALL = /to=functions\.[\w-]{1,64}? ?(?:json|code)? ?(?=\{)/.source;
const BARE_HEADER = new RegExp(`(?:^|assistant)(analysis|commentary|final)(?: (${BARE_CALL}))?`, "g");
const BARE_SIGN = new RegExp(`assistant(?:final|commentary)|^(?:commentary|analysis) ${BARE_CALL}`);

/** `before` is whatever came ahead of the first piece of markup. */
export function readChannels(before: string, markup: string, isCut: boolean): Separated {
  const said = { reasoning: [] as string[], text: [] as string[] };
  const calls: RawToolCall[] = [];
  const isPreceded = before.trim() !== "" && !/^\s*to=[\w.-]+\s*$/.test(before);
  // The prompt opened the analysis channel, or the server ate its header.
  if (isPreceded) said.reasoning.push(before.trim());
  for (const message of (isPreceded ? markup : before + markup).split(MESSAGE_END)) {
    const at = message.indexOf("<|message|>");
    if (at < 0 && (isCut || /^\s*(<\|start\|>assistant)?\s*$/.test(message))) continue;
    const header = message.slice(0, Math.max(at, 0));
    const body = message.slice(at + "<|message|>".length).trim();
    const channel = /<\|channel\|>(\w+)/.exec(header)?.[1];
    const name = /to=(?:functions\.)?([\w.-]+)/.exec(header)?.[1];
    // Prose that runs straight into a call might be quoting one.
    const mayBeQuoted = isPreceded && !markup.startsWith("<|end|>");
    if (name ? mayBeQuoted : !channel) throw unreadable();
    // Whatever follows a call was imagined, since the model has not had the result.
    if (name) {
      calls.push({ type: "tool-call", name, arguments: body });
      break;
    }
    said[channel === "final" ? "text" : "reasoning"].push(body);
  }
  return { reasoning: said.reasoning.join("\n\n"), text: said.text.join("\n\n"), calls };
}

/** The markup of a reply such as `analysisHm.assistantfinalYes.`, whose special tokens the server left out. */
export function restoredMarkup(text: string, isCut: boolean): string | undefined {
  if (!/^(analysis|commentary)/.test(text)) return undefined;
  if (!BARE_SIGN.test(text) && !(isCut && /^analysis[A-Z]/.test(text))) return undefined;
  return text.replace(
    BARE_HEADER,
    (_, channel, to = "") => `<|end|><|channel|>${channel} ${withoutType(to)}<|message|>`,
  );
}

function withoutType(recipient: string): string {
  return recipient.replace(/ (json|code) ?$|json$/, "");
}

function unreadable(): Error {
  return kangaeError(
    "tool_parser_mismatch",
    "The reply holds gpt-oss channel markup that cannot be read. Give the server this model's own chat template and parsers: for llama-server, --jinja.",
  );
}
