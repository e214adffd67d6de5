const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
const word = /[\p{L}\p{N}\p{M}]+/gu;
const ideograph = /\p{sc=Han}/u;

/** Forms of a kanji that names use, each before the one that people type. */
const variants = new Map(
  "髙高 﨑崎 嵜崎 𠮷吉 德徳 濵浜 濱浜 邊辺 邉辺 齋斎 齊斉 澤沢 廣広 國国 櫻桜"
    .split(" ")
    .map((pair) => [...pair] as [string, string]),
);
const variant = new RegExp(`[${[...variants.keys()].join("")}]`, "gu");

const stopWords = new Set(
  "a an and are as at be by can did do does for from how i in is it many me much my of on or our s that the this to was we were what when where which who why with".split(
    " ",
  ),
);

/** Pairs from Japanese particles and verb endings. */
const grammarPairs = new Set(
  "です すか ます して てく くだ ださ さい につ つい いて には では とは から まで する した ある あり りま いる いま され れる ない はい".split(
    " ",
  ),
);

/**
 * The terms under which text is indexed. Scripts written without spaces become overlapping pairs of characters,
 * which needs no dictionary and so cannot split a document one way and a query another.
 */
export function indexTerms(text: string): string[] {
  return terms(text, (run) => [...pairs(run), ...run.filter((letter) => run.length === 1 || ideograph.test(letter))]);
}

/** The terms to look for. Grammar words are left out, unless the query has nothing else. */
export function queryTerms(query: string): string[] {
  const all = [...new Set(terms(query, (run) => [...pairs(run), ...loneIdeographs(run)]))];
  const telling = all.filter((term) => !stopWords.has(term) && !grammarPairs.has(term));
  return telling.length > 0 ? telling : all;
}

function terms(text: string, splitRun: (run: string[]) => string[]): string[] {
  const folded = withoutRadicals(text)
    // Forms space out a short label, such as 氏　名.
    .replace(/(?<![一-鿿])[一-鿿](?:\u3000+[一-鿿](?![一-鿿]))+/g, (label) => label.replaceAll("\u3000", ""))
    .normalize("NFKC")
    .replace(variant, (kanji) => variants.get(kanji) as string)
    // A dash typed for the long vowel, as in コ－ド.
    .replace(/(?<=[ァ-ヶ])[-‐–—―−─](?=[ァ-ヶ])/g, "ー")
    .toLowerCase()
    .replace(/[\u00ad\u200b\u2060\ufeff]|\p{Variation_Selector}|(?<=\d),(?=\d{3})/gu, "")
    // A line can wrap in the middle of a Japanese word.
    .replace(/(?<=[ぁ-ー一-鿿])\n(?=[ぁ-ー一-鿿])/g, "");
  const spaced = folded.replace(unspaced, (run) => ` ${splitRun([...run]).join(" ")} `);
  return spaced.match(word) ?? [];
}

function pairs(run: string[]): string[] {
  return run.slice(1).map((letter, index) => run[index] + letter);
}

/** A kanji with no kanji beside it is a word by itself, as 雨 is in 雨の日. */
function loneIdeographs(run: string[]): string[] {
  const isIdeograph = (index: number): boolean => ideograph.test(run[index] ?? "");
  return run.filter((_, at) => run.length === 1 || (isIdeograph(at) && !isIdeograph(at - 1) && !isIdeograph(at + 1)));
}

/** Those that Unicode's normal forms leave alone, each before the kanji that it looks like. */
const radicals = "⺟母⺠民⻁虎⻄西⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀";

/** PDF fonts often give a dictionary's radical, such as ⽇, in place of the kanji that looks the same. */
export function withoutRadicals(text: string): string {
  return text.replace(/[\u2e80-\u2fdf]/g, (radical) =>
    radicals.includes(radical) ? radicals.charAt(radicals.indexOf(radical) + 1) : radical.normalize("NFKC"),
  );
}
