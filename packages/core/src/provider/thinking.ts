import type { ModelDelta } from "../types/model.js";
import { CHANNEL_STARTS, readChannels, restoredMarkup, type Separated } from "./channels.js";

/** How each family of models opens and closes its reasoning. */
const TAGS = new Map([
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<seed:think>", "</seed:think>"],
  ["<mm:think>", "</mm:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|channel>thought", "<channel|>"],
]);
/** Bedrock's for gpt-oss. From any other model, the prompt will have asked for it. */
const GPT_OSS_TAGS = new Map([...TAGS, ["<reasoning>", "</reasoning>"]]);
const MARK_START = /[<[◁]/;
const TAIL = 8;

export interface ThinkingSplitter {
  push(piece: string): void;
  /** `isCut` says that the output limit ended the reply. */
  end(isCut: boolean): Separated;
}

/** The parts of a text that is already whole. */
export function separateThinking(modelId: string, text: string, isCut: boolean): Separated {
  const splitter = thinkingSplitter(modelId, () => {});
  splitter.push(text);
  return splitter.end(isCut);
}

/**
 * Separates the reasoning that a server without a parser for it leaves in the text: a block that starts the reply or a
 * line, one that the prompt opened, or gpt-oss's channels. A tag in code or within a sentence is only being mentioned.
 */
export function thinkingSplitter(modelId: string, onDelta: (delta: ModelDelta) => void): ThinkingSplitter {
  const tags = /gpt-oss/i.test(modelId) ? GPT_OSS_TAGS : TAGS;
  const closers = [...tags.values()];
  const marks = [...tags.keys(), ...closers, ...CHANNEL_STARTS];
  const seen = { reasoning: "", text: "" };
  let block: { open: string; close: string; from: number } | undefined;
  let held = "";
  /** The end of the text so far, and whether that is inside backticks. */
  let tail = "";
  let isInCode = false;
  let isOnChannels = false;
  let hasThought = false;
  let isJson = false;
  const mentioned = new Set<string | undefined>();

  function take(length: number): string {
    const taken = held.slice(0, length);
    held = held.slice(length);
    return taken;
  }

  function show(type: "reasoning" | "text", text: string): void {
    if (!text) return;
    if (type === "text" && !seen.text) isJson = /^\s*[{[]/.test(text);
    seen[type] += text;
    onDelta({ type, text });
    if (type === "reasoning") return;
    tail = (tail + text).slice(-TAIL);
    for (let at = text.indexOf("`"); at >= 0; at = text.indexOf("`", at + 1)) isInCode = !isInCode;
  }

  function withdrawText(reasoning: string): void {
    onDelta({ type: "reasoning", text: reasoning, replacesText: seen.text !== "" });
    Object.assign(seen, { reasoning: seen.reasoning + reasoning, text: "" });
    tail = "";
  }

  function readBlock(close: string, isOver: boolean): boolean {
    const at = held.indexOf(close);
    if (at < 0) {
      let partial = isOver ? 0 : close.length - 1;
      while (partial > 0 && !held.endsWith(close.slice(0, partial))) partial--;
      show("reasoning", take(held.length - partial));
      return false;
    }
    show("reasoning", take(at));
    take(close.length);
    block = undefined;
    return true;
  }

  /** Whether a closing tag with no opening one ends reasoning that the prompt opened. */
  function endsReasoning(next: string): boolean {
    if (!seen.text) return true;
    if (hasThought || isJson) return false;
    return /[\r\n]/.test(next) || /(\n|[.!?。！？] ?)$/.test(tail);
  }

  function readMark(mark: string): void {
    const close = tags.get(mark);
    const next = held[mark.length] ?? "";
    if (isInCode) show("text", take(1));
    else if (CHANNEL_STARTS.includes(mark) && !isJson) isOnChannels = true;
    else if (close && (!seen.text || (tail.endsWith("\n") && mark === "<think>"))) {
      block = { open: take(mark.length), close, from: seen.reasoning.length };
      hasThought = true;
    } else if (closers.includes(mark) && !mentioned.has(mark) && endsReasoning(next)) {
      take(mark.length);
      withdrawText(seen.text);
      hasThought = true;
    } else {
      mentioned.add(close);
      show("text", take(1));
    }
  }

  /** Returns false when it needs more of the reply. */
  function readText(isOver: boolean): boolean {
    if (!seen.text) {
      // Space beside a block is the template's, and other space is the answer's.
      const start = held.trimStart();
      const isMarked = marks.some((mark) => start.startsWith(mark));
      if (!isMarked && !isOver && marks.some((mark) => mark.startsWith(start))) return false;
      if (isMarked || hasThought) held = start;
    }
    show("text", take(MARK_START.exec(held)?.index ?? held.length));
    // What follows a closing tag helps to tell what it is, so a mark waits for one more character.
    if (!held || (!isOver && marks.some((mark) => mark.startsWith(held)))) return false;
    const mark = marks.find((candidate) => held.startsWith(candidate));
    if (mark) readMark(mark);
    else show("text", take(1));
    return true;
  }

  function read(isOver: boolean): void {
    while (!isOnChannels && (block ? readBlock(block.close, isOver) : readText(isOver)));
  }

  function end(isCut: boolean): Separated {
    read(true);
    if (block && seen.text && !isCut) {
      // After text, a block that a finished reply never closed was only a mention.
      const mention = block.open + seen.reasoning.slice(block.from);
      seen.reasoning = seen.reasoning.slice(0, block.from);
      show("text", mention);
    }
    const markup = isOnChannels ? held : restoredMarkup(seen.text, isCut);
    if (markup === undefined) return { reasoning: seen.reasoning.trim(), text: seen.text, calls: [] };
    const { reasoning, text, calls } = readChannels(isOnChannels ? seen.text : "", markup, isCut);
    withdrawText(reasoning);
    show("text", text);
    return { reasoning: seen.reasoning.trim(), text, calls };
  }

  return {
    push(piece: string): void {
      held += piece;
      read(false);
    },
    end,
  };
}
