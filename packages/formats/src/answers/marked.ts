const WORD = "(?:final[ _])?answer|最終的?な?(?:回答|答え)|答え?|回答|解答";
/** `Answer:` at the start of a line or a sentence, with any Markdown around it, or the word alone as a heading. */
const LABEL = new RegExp(
  `(?:^[ \\t>#*_-]{0,8}|(?<=[.!?] |。)[*_]{0,2})(?:${WORD})[*_ ]{0,3}[:：]|^(?:#{1,6} |\\*\\*|【)(?:${WORD})(?:\\*\\*|】)?[ \\t]*$`,
  "gim",
);
/** Conventions of maths datasets. They count only on the last line, since a quiz or a heading looks the same. */
const LAST_LINE_LABEL = /^(?:A:|####)(.+)/;
const PHRASE = /\banswer\*{0,2}(?: is\b:?| ?:)|(?:答え?|回答|解答|正解)\*{0,2}(?:は[、,:：]?| ?[:：])/gi;
/** A full stop, but not that of a title or an initial. A lone letter from A to E is a choice. */
const SENTENCE_END =
  /[\n。]|(?:(?<!\b(?:[A-Z]|St|Mrs?|Dr|Mt|No|vs?|[JS]r|Prof))|(?<=^[A-E])(?!\. (?:[A-Z]\.|[a-z])))\.(?:\s|$)/;
const BOX = "\\boxed{";

/** Splits a reply at its `Answer:`. One with no label, or with a label for each of several parts, is all answer. */
export function splitAnswer(reply: string): { working: string; answer: string } {
  const text = reply.replace(/^\s*<think(?:ing)?>[\s\S]*?(?:<\/think(?:ing)?>|$)/, "").trim();
  const labels = labelsIn(text);
  const [first] = labels;
  const coversTheRest =
    first && (labels.length === 1 || /^[* \t]*\r?\n/.test(text.slice(first.index + first[0].length)));
  const label = labels.findLast(([words]) => /final|最終/i.test(words)) ?? (coversTheRest ? first : undefined);
  if (!label) return { working: "", answer: text };

  const working = text.slice(0, label.index).trim();
  const answer = textAfter(label, text);
  return answer ? { working, answer } : { working: "", answer: working };
}

function labelsIn(text: string): RegExpExecArray[] {
  return [...withoutCode(text).matchAll(LABEL)];
}

/** Code is blanked, so that an `answer:` key in it is not taken for a label. */
function withoutCode(text: string): string {
  return text.replace(/```[\s\S]*?```/g, (code) => "`".repeat(code.length));
}

function textAfter(label: RegExpExecArray, text: string): string {
  const rest = text.slice(label.index + label[0].length);
  // Emphasis that opened before the label closes either after its colon or at the end of the line.
  return (label[0].split("**").length === 2 ? rest.replace("**", "") : rest).trim();
}

/** The final answer in a reply: what is in `\boxed{}`, or follows `Answer:`, `答え：` or "the answer is". Else all of it. */
export function extractAnswer(reply: string): string {
  return markedAnswer(reply) ?? splitAnswer(reply).answer;
}

export function markedAnswer(reply: string): string | undefined {
  const whole = splitAnswer(reply).answer;
  const label = labelsIn(whole).at(-1);
  const answer = label ? textAfter(label, whole) : whole;
  const lastLine = answer.slice(answer.lastIndexOf("\n") + 1);
  const inner = lastBoxed(answer) ?? LAST_LINE_LABEL.exec(lastLine)?.[1] ?? afterPhrase(answer);
  return inner?.trim() || (answer === reply.trim() ? undefined : answer);
}

function afterPhrase(text: string): string | undefined {
  const phrase = [...withoutCode(text).matchAll(PHRASE)].at(-1);
  if (!phrase) return undefined;
  const rest = text.slice(phrase.index + phrase[0].length).replace(/^[\s*]+/, "");
  return rest.split(SENTENCE_END, 1)[0]?.replaceAll("**", "");
}

function lastBoxed(text: string): string | undefined {
  const box = text.lastIndexOf(BOX);
  if (box < 0) return undefined;
  const start = box + BOX.length;
  for (let index = start, depth = 1; index < text.length; index++) {
    if (text[index] === "{") depth++;
    if (text[index] === "}" && --depth === 0) return text.slice(start, index);
  }
  return undefined;
}
