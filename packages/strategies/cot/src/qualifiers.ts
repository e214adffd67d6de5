import type { WrittenNumber } from "@kangae/formats/answers";

/** Each row is one unit. Plurals lose their s before they are looked up. */
const UNITS = [
  "$ dollar usd ドル",
  "¥ yen jpy 円",
  "€ euro eur ユーロ",
  "£ gbp",
  "% percent パーセント",
  "° degree 度",
  "c celsiu",
  "f fahrenheit",
  "mm millimeter millimetre",
  "cm centimeter centimetre センチ センチメートル",
  "m meter metre メートル",
  "km kilometer kilometre キロメートル",
  "mile mi マイル",
  "foot feet ft",
  "inch inche",
  "g gram グラム",
  "kg kilogram キログラム",
  "pound lb ポンド",
  "l liter litre リットル",
  "ml milliliter millilitre",
  "second sec s 秒",
  "minute min 分",
  "hour hr h 時間",
  "day daily 日 日間",
  "week weekly 週間",
  "month monthly",
  "year yearly 年 年間 歳",
  "people person 人 名",
  "square sq ^2",
  "cubic ^3",
].map((row) => row.split(" "));
const UNIT_NAMES = new Map(UNITS.flatMap((row) => row.map((name) => [name, row[0] ?? name])));

const WORD = /\p{Sc}|[%°]|\^\d|[円個]|ドル|[a-z]+|[\p{sc=Han}\p{sc=Katakana}ー]+|\S/giu;
const MAX_WORDS = 4;
/** These say nothing about the number, and the words after them still may. */
const PASSED_OVER = /^(?:an?|per|each|every|total|left|altogether|[/(の個つ])$/;
const ENDS_PHRASE =
  /^(?:[^\p{L}\p{Sc}%°^]|\p{sc=Hiragana}|in|on|at|of|to|for|from|by|with|and|or|the|is|are|was|were|will|that|which|after|as|so|if|when|because|since|than)$/u;

/** Words that give a number its direction, or make it a bound, wherever they stand in the sentence. */
const SENSES: Record<string, RegExp> = {
  up: /\b(?:profit|gain(?:s|ed)?|surplus|increase[sd]?|rise|rose|more|higher|above)\b|利益|黒字|増/i,
  down: /\b(?:loss|loses?|lost|deficit|decrease[sd]?|fall|fell|less|fewer|lower|below|minus|negative)\b|損|赤字|減|マイナス/i,
  least: /\b(?:at least|(?:more|greater) than|or more)\b|以上/i,
  most: /\b(?:at most|(?:less|fewer) than|up to|or less)\b|以下|未満/i,
  not: /\bnot\b|n't\b|ではな|ではありません/i,
  bc: /\bBCE?\b|紀元前/,
};

/** What an answer says about its number. One that leaves out some `details` may still agree, but `turns` must be equal. */
export function qualifiersOf(
  text: string,
  number: WrittenNumber,
  task: string,
): { details: string[]; turns: string[] } {
  const senses = Object.entries(SENSES).filter(([, pattern]) => pattern.test(text));
  // "$200" does not mean "$200 loss", unless the task asked about the loss.
  const turns = senses.flatMap(([name, pattern]) => (name === "up" || pattern.test(task) ? [] : name));
  const currency = /\p{Sc}/u.exec(text.slice(Math.max(0, number.start - 2), number.end))?.[0] ?? [];
  const details = [currency, senses.map(([name]) => name), wordsAfter(text.slice(number.end, number.end + 80))].flat();
  return { details: [...new Set(details)].sort(), turns };
}

function wordsAfter(text: string): string[] {
  const words: string[] = [];
  for (const [written] of text.matchAll(WORD)) {
    const word = written.toLowerCase();
    if (PASSED_OVER.test(word) || Object.values(SENSES).some((pattern) => pattern.test(written))) continue;
    if (ENDS_PHRASE.test(word) || words.length === MAX_WORDS) break;
    const singular = word.replace(/(?<=..)s$/, "");
    // Case tells mW from MW, and Mb from MB.
    words.push(/^(?:[mM][A-Z]|[kKMGT]b)$/.test(written) ? written : (UNIT_NAMES.get(singular) ?? singular));
  }
  return words;
}
