import { plainText } from "@kangae/formats/answers";

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]`;
/** Japanese and Chinese have no spaces, so each of their characters is a word. So is a sign that changes the meaning. */
const WORD = new RegExp(
  [
    UNSPACED,
    String.raw`(?:(?<![\p{L}\p{N}])-)?\d+(?:[.:]\d+)*`,
    String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}])+[+#]*`,
    String.raw`(?![|~→])[\p{Sm}^]|(?<![\p{L}\p{N}])-(?=\p{L})`,
  ].join("|"),
  "gu",
);
/** The choice "A" is not an article, and nor is the a of a-b. */
const ARTICLE = /(?<![\p{L}\p{N}])(?:an?|the) (?=[\p{L}\p{N}\p{Sc}"'“‘(])/gu;

const SYMBOL = /\\[a-z]+|\d+(?:\.\d+)?|\p{L}{3,}|[^\s$`]/gu;
const THOUSANDS = /(?<=\d),(?=\d{3}(?!\d))/g;
const SURE_FORMULA = /[\\^<>=≤≥≠±√∞∪]|[\d)] ?[+*×÷]|[+*×÷] ?[\d(]|[([] ?-?[\d./]+, ?-?[\d./]+ ?[)\]]/;
const NAME_OR_DATE = /^(?:[A-Z]+-\d+[A-Z]?|\d{4}([-/])\d\d?\1\d\d?|\(\w\))$/;

/** In a formula every sign and bracket counts, where in words they are only punctuation. */
function isFormula(expected: string): boolean {
  const text = plainText(expected).replace(THOUSANDS, "").trim();
  if (SURE_FORMULA.test(text)) return true;
  const hasWords = /[a-z]{3}|[^\P{L}a-z\p{sc=Greek}]/iu.test(text.replace(/sin|cos|tan|log|exp|\band\b/g, ""));
  return !hasWords && !NAME_OR_DATE.test(text) && /[-+*/()[\]{}|]|\d[,!]/.test(text);
}

function symbolsOf(text: string): string[] {
  const plain = plainText(text)
    .toLowerCase()
    .replace(/[×·⋅]/g, "*")
    .trim()
    .replace(/(?:です)?[。.]?$/, "");
  // Between brackets, (1,200) is a pair.
  return (/[([]/.test(plain) ? plain : plain.replace(THOUSANDS, "")).match(SYMBOL) ?? [];
}

/** Words without case, width, punctuation or English articles. */
function wordsOf(text: string): string[] {
  const plain = plainText(text)
    .toLowerCase()
    .replace(/(?<=\p{L})['’.](?=\p{L})/gu, "")
    .replace(THOUSANDS, "")
    .replace(/^\s*[->] /, "")
    .trimEnd()
    .replace(/(?<=.)です[。.]?$/, "");
  // An answer such as "○" has no words at all.
  return plain.replace(ARTICLE, "").match(WORD) ?? [...plain.replace(/[\s。.]/g, "")];
}

function comparable(expected: string, answer: string): string[] {
  const tokensOf = isFormula(expected) ? symbolsOf : wordsOf;
  return [expected, answer].map((text) => ` ${tokensOf(text).join(" ")} `);
}

export function isExactMatch(expected: string, answer: string): boolean {
  const [wanted, given] = comparable(expected, answer);
  return wanted === given;
}

export function containsWords(expected: string, answer: string): boolean {
  const [wanted = "", given = ""] = comparable(expected, answer);
  return given.includes(wanted);
}

/** A formula earns no part marks: `y > 4` is not two thirds of `y < 4`. */
export function f1(expected: string, answer: string): number {
  if (isFormula(expected)) return Number(isExactMatch(expected, answer));
  const wanted = wordsOf(expected);
  const given = wordsOf(answer);
  const unmatched = new Map<string, number>();
  for (const token of wanted) unmatched.set(token, (unmatched.get(token) ?? 0) + 1);
  let shared = 0;
  for (const token of given) {
    const left = unmatched.get(token) ?? 0;
    if (left === 0) continue;
    unmatched.set(token, left - 1);
    shared++;
  }
  return shared === 0 ? 0 : (2 * shared) / (wanted.length + given.length);
}
