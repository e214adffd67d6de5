import { type Argument, CLOSERS, readBracketed } from "./bracketed.js";
import { findJsonMove, type JsonMove, unquoted } from "./json-move.js";

export interface Action extends Omit<Argument, "end"> {
  type: "action";
  name: string;
}

interface Answer {
  type: "answer";
  answer: string;
  /** It follows the label of an answer, so whatever else arrives is more of it. */
  isLabelled?: boolean;
}

type Move = Action | Answer | { type: "none" };

/** `thinking` is what a leading `<think>` block holds, and `body` is the rest of the reply. */
export type Turn = Move & { thinking: string; thought: string; body: string };

type Kind = "thought" | "action" | "input" | "observation" | "answer";

interface Label {
  kind: Kind;
  start: number;
  /** Where the text after the label begins. */
  body: number;
  /** A whole move written as JSON, which needs no label. */
  json?: JsonMove;
}

const WORDS: Record<Kind, string> = {
  input: "action[ _]?input|行動入力",
  thought: "thought|思考",
  action: "action|行動",
  observation: "observation|観察",
  answer: "final[ _]?answer|最終回答",
};
const ANY_WORD = Object.entries(WORDS).map(([kind, words]) => `(?<${kind}>${words})`);
/** At the start of a line, with any Markdown around it, an optional step number, and either colon. */
const LABEL = new RegExp(
  `^[ \\t>#*_-]{0,8}(?:${ANY_WORD.join("|")})(?: ?\\d+)?[*_ ]{0,3}[:：](?:\\*\\*|__)?[ \\t\u3000]*`,
  "gim",
);
const FENCE_LINE = /^[ \t]*```\w*[ \t]*$/gm;
const NAME = /^\s*[`*"']*(final answer\b|[\w./-]+)[`*"']*[ \t]*/i;
const NOTHING = /^(none|n\/a|null)$/i;
const FINISH = /^(finish|final[ _]?answer)$/i;

/** Reads a reply as models really write it. The first complete action or answer wins. */
export function scanReply(reply: string, toolNames: readonly string[]): Turn {
  const { text, thinking } = withoutThinking(reply);
  const labels = findLabels(text, toolNames);
  const first = labels.find(({ kind }) => kind !== "thought" && kind !== "input");
  if (labels.length === 0) {
    const answer = text.trim();
    return { ...(answer ? { type: "answer", answer } : { type: "none" }), thinking, thought: "", body: text };
  }
  const thought = text.slice(0, first?.start).replace(LABEL, "").replace(FENCE_LINE, "").trim();
  return { ...readMove(text, labels, first, toolNames).move, thinking, thought, body: text };
}

export function hasLabel(text: string): boolean {
  return text.search(LABEL) >= 0;
}

/** What a reply that is still arriving has thought: its thinking, and its first line up to where a move could begin. */
export function reasoningSoFar(reply: string): string {
  const { text, thinking } = withoutThinking(reply);
  if (!text) return thinking.replace(/<\/?\w{0,8}$/, "").trimEnd();
  const [line = ""] = text.trimStart().split(/[\n{`]/, 1);
  const [label] = findLabels(line, []);
  const thought = label?.kind === "thought" ? line.slice(label.body).replace(/^[*_]$/, "") : "";
  return [thinking, thought.trim()].filter(Boolean).join("\n");
}

/** Where to stop a reply that has made its move and begun to invent what follows. */
export function endOfTurn(reply: string, toolNames: readonly string[]): number | undefined {
  const { text, offset } = withoutThinking(reply);
  const labels = findLabels(text, toolNames);
  const first = labels.find(({ kind }) => kind !== "thought" && kind !== "input");
  if (!first) return undefined;
  const { move, end } = readMove(text, labels, first, toolNames);
  const mayGoOn = move.type === "action" && !move.closed;
  // The label that follows is kept, because it is what shows that the move is complete.
  const invented = labels.find(({ start, kind }) => start >= end && kind !== "input");
  return invented && !mayGoOn ? offset + invented.body : undefined;
}

/** Labels inside a thinking block mean nothing, and a block that never closes leaves no reply at all. */
function withoutThinking(reply: string): { text: string; thinking: string; offset: number } {
  const block = /^\s*<think(?:ing)?>([\s\S]*?)(?:<\/think(?:ing)?>|$)/.exec(reply);
  const offset = block?.[0].length ?? 0;
  return { text: reply.slice(offset), thinking: block?.[1]?.trim() ?? "", offset };
}

function findLabels(text: string, toolNames: readonly string[]): Label[] {
  const labels = [...text.matchAll(LABEL)].map((match): Label => {
    const kind = Object.keys(WORDS).find((key) => match.groups?.[key]) as Kind;
    return { kind, start: match.index, body: match.index + match[0].length };
  });
  const json = findJsonMove(text);
  const first = labels.find(({ kind }) => kind !== "thought");
  // After a label that names a tool or begins an answer, such JSON is only an argument or a part of that answer.
  const isBare = (label: Label, { start }: JsonMove): boolean =>
    label.kind === "action" && /^\s*(?:```(?:json)?\s*)?$/i.test(text.slice(label.body, start));
  if (json && (!first || first.start > json.start || isBare(first, json))) {
    const start = Math.min(json.start, first?.start ?? json.start);
    const before = labels.filter((label) => label.start < start);
    return [
      ...before,
      { kind: "action", start, body: start, json },
      ...labels.filter((label) => label.start >= json.end),
    ];
  }
  if (labels.some(({ kind }) => kind === "action")) return labels;
  // The paper's form is unmistakable even when the model leaves the label out.
  const known = ["finish", ...toolNames.map((name) => name.toLowerCase())];
  const bare = [...text.matchAll(/^([\w-]+)\[/gm)].find(([, name = ""]) => known.includes(name.toLowerCase()));
  if (!bare) return labels;
  return [...labels, { kind: "action" as const, start: bare.index, body: bare.index }].sort(
    (a, b) => a.start - b.start,
  );
}

function readMove(
  text: string,
  labels: Label[],
  first: Label | undefined,
  toolNames: readonly string[],
): { move: Move; end: number } {
  // A tool that is really named `finish` or `none` is called like any other.
  const means = (word: RegExp, name: string): boolean => word.test(name) && !toolNames.includes(name);
  if (first?.kind === "answer") return { move: answerMove(text.slice(first.body), true), end: text.length };
  if (first?.kind !== "action") return { move: { type: "none" }, end: first?.start ?? text.length };

  if (first.json) {
    const { name, argument, closed, end } = first.json;
    if (!means(FINISH, name)) return { move: { type: "action", name, argument, closed }, end };
    return { move: closed ? answerMove(unquoted(argument.trim())) : { type: "none" }, end };
  }

  const [next, afterNext] = labels.slice(labels.indexOf(first) + 1);
  const [matched = "", name = ""] = NAME.exec(text.slice(first.body, next?.start)) ?? [];
  const afterName = first.body + matched.length;
  if (!name || means(NOTHING, name)) {
    const answer = labels.find(
      ({ kind, start }) => start > first.start && (kind === "answer" || kind === "observation"),
    );
    return readMove(text, labels, answer, toolNames);
  }

  const isInline = (text[afterName] ?? "") in CLOSERS && next?.kind !== "input";
  const { argument, closed, end } =
    next?.kind === "input"
      ? readInput(text, next.body, afterNext?.start)
      : isInline
        ? readBracketed(text, afterName, next?.start)
        : {
            argument: text.slice(afterName, next?.start).split("\n")[0] ?? "",
            closed: Boolean(next),
            end: next?.start ?? text.length,
          };
  if (means(FINISH, name)) return { move: answerMove(argument.replace(/^[:：]/, "")), end };
  return { move: { type: "action", name, argument, closed }, end };
}

function answerMove(text: string, isLabelled?: boolean): Move {
  const hasStrayFence = text.split("```").length % 2 === 0;
  const answer = (hasStrayFence ? text.replace(/```\s*$/, "") : text).trim();
  return answer ? { type: "answer", answer, isLabelled } : { type: "none" };
}

function readInput(text: string, from: number, nextLabel: number | undefined): Argument {
  const start = from + (/^\s*(?:```\w*\s*|`(?=\{))?/.exec(text.slice(from))?.[0].length ?? 0);
  if (text[start] === "{") return readBracketed(text, start, nextLabel);
  const end = nextLabel ?? text.length;
  return { argument: text.slice(start, end).replace(/```\s*$/, ""), closed: nextLabel !== undefined, end };
}
