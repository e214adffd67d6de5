import type { ModelReply, ToolSpec } from "../../types/model.js";
import { callFromAction } from "./action.js";
import { callsFromMarkup, hasCallMarkup } from "./markup.js";
import { scanReply, type Turn } from "./scan.js";

type Parts = ModelReply["content"];

/**
 * The reader of tool calls in text. It gives what a model with tool calling would have sent: calls with their thought as
 * text, or an answer with its thought as reasoning, or only reasoning if the reply makes no move. Until the reply is
 * `complete`, it gives only the text that what follows will not change.
 */
export function readReplyText(reply: string, tools: readonly ToolSpec[], complete: boolean = true): Parts {
  const turn = scanReply(reply, namesOf(tools));
  if (!complete) return settledParts(turn, tools);

  const thinking = part("reasoning", turn.thinking);
  const marked = hasCallMarkup(turn.body) && callsFromMarkup(turn.body);
  if (marked) return [...thinking, ...marked];
  if (turn.type === "action") return [...thinking, ...part("text", turn.thought), callFromAction(turn, tools)];
  const reasoning = [...thinking, ...part("reasoning", turn.thought)];
  // Markup among other text may be a call or a quotation, so it is an answer only under that label.
  const isAnswer = turn.type === "answer" && (turn.isLabelled || !hasCallMarkup(turn.answer));
  return isAnswer ? [...reasoning, ...part("text", turn.answer)] : reasoning;
}

/** The reply of a model that was asked to call tools in text, with that text read. */
export function withCallsRead(reply: ModelReply, tools: readonly ToolSpec[]): ModelReply {
  if (reply.finish === "refusal" || reply.content.some(({ type }) => type === "tool-call")) return reply;
  const text = reply.content.map((item) => (item.type === "text" ? item.text : "")).join("");
  const parts = readReplyText(text, tools);
  const turn = reply.finish === "length" ? scanReply(text, namesOf(tools)) : undefined;
  // The output limit does no harm to a call that was written to its end.
  const finish = turn?.type === "action" && turn.closed ? "stop" : reply.finish;
  return { ...reply, content: [...reply.content.filter(({ type }) => type === "reasoning"), ...parts], finish };
}

function settledParts(turn: Turn, tools: readonly ToolSpec[]): Parts {
  const thinking = part("reasoning", turn.thinking);
  if (turn.type === "action" && turn.argument.trim() && namesOf(tools).includes(turn.name)) {
    return [...thinking, ...part("text", turn.thought)];
  }
  if (turn.type !== "answer" || !turn.isLabelled) return [];
  // Marks at the end may yet be the close of a label in bold, or of a stray fence.
  let end = turn.answer.length;
  while (/[\s*_`]/.test(turn.answer[end - 1] ?? "")) end--;
  return [...thinking, ...part("reasoning", turn.thought), ...part("text", turn.answer.slice(0, end))];
}

export function namesOf(tools: readonly ToolSpec[]): string[] {
  return tools.map(({ name }) => name);
}

function part(type: "text" | "reasoning", text: string): Parts {
  return text ? [{ type, text }] : [];
}
