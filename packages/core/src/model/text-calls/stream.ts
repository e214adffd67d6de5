import type { Model, ModelReply, ModelRequest, ToolSpec } from "../../types/model.js";
import { type StreamCall, streamWithRetries } from "../retry.js";
import { namesOf, readReplyText, withCallsRead } from "./read.js";
import { endOfTurn, reasoningSoFar, scanReply } from "./scan.js";

/** The reply is read again once it has grown by this share, which keeps the work linear in its length. */
const GROWTH = 1 / 64;

interface LiveReader {
  add(text: string): void;
  /** Shows what was held back. */
  end(): void;
}

/** One call to a model that writes its tool calls as text. The stream ends where the model begins to invent a result. */
export async function streamCallsInText(
  model: Model,
  request: ModelRequest,
  tools: readonly ToolSpec[],
  call: StreamCall,
): Promise<ModelReply> {
  let isDue = throttle();
  let live = liveReader(tools, call.onText);
  const reply = await streamWithRetries(model, request, {
    ...call,
    cut: (text) => call.cut?.(text) ?? (isDue(text) ? endOfTurn(text, namesOf(tools)) : undefined),
    onText: (type, text) => (type === "text" ? live.add(text) : call.onText(type, text)),
    onReset(): void {
      isDue = throttle();
      live = liveReader(tools, call.onText);
      call.onReset();
    },
  });
  live.end();
  return withCallsRead(reply, tools);
}

/** Shows a reply as it arrives, without its labels: the thought as reasoning, the answer as text, and no call. */
function liveReader(tools: readonly ToolSpec[], show: StreamCall["onText"]): LiveReader {
  const shown = { reasoning: "", text: "" };
  const isDue = throttle();
  let reply = "";

  function extend(type: "text" | "reasoning", text: string): void {
    if (text.length <= shown[type].length || !text.startsWith(shown[type])) return;
    show(type, text.slice(shown[type].length));
    shown[type] = text;
  }

  function showParts(parts: ModelReply["content"]): void {
    const texts = parts.filter((part) => part.type !== "tool-call");
    const answer = parts.at(-1)?.type === "text" ? texts.pop() : undefined;
    extend("reasoning", texts.map(({ text }) => text).join("\n"));
    extend("text", answer?.text ?? "");
  }

  return {
    add(text: string): void {
      reply += text;
      if (!isDue(reply)) return;
      const turn = scanReply(reply, namesOf(tools));
      if (turn.type === "answer" && turn.isLabelled) showParts(readReplyText(reply, tools, false));
      else extend("reasoning", reasoningSoFar(reply));
    },
    end: () => showParts(readReplyText(reply, tools)),
  };
}

/** Says whether a growing reply is due to be read again. */
function throttle(): (reply: string) => boolean {
  let readTo = 0;
  return ({ length }) => {
    if (length - readTo < readTo * GROWTH) return false;
    readTo = length;
    return true;
  };
}
