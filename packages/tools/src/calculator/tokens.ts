import { commaGroups, groupedNumber } from "./commas.js";
import { invalid } from "./numbers.js";

const maxLength = 1000;

const currency = /[$¥￥€£円]/g;
const otherBase = /(?<![\w.])0(?:x[\da-f]+|b[01]+|o[0-7]+)(?![\w.])/g;

/** What has two readings, each of which gives a number. */
const ambiguities: [RegExp, string][] = [
  [
    /\s%\s*[-+][\w(.]/,
    'A "%" before a sign is ambiguous. Write mod(10, -3) for a remainder, or 10% - 3 for a percentage.',
  ],
  [
    /\S%\s+(?!of|mod|x\s)[\w(.√π]/,
    'A "%" between two values is ambiguous. Write 15% * 200 for a percentage, or 15 mod 200.',
  ],
  [
    /\bmath\.log\s*\(/,
    "Math.log is ambiguous: it is natural in programs, and log is base 10 here. Write ln(x) or log(x, base).",
  ],
  [
    /\b(?:19|20)\d\d([-/])(?:0\d|1[0-2])\1[0-3]\d\b/,
    "A date is ambiguous here, as its parts would be calculated. Count in days, or put spaces around the operators.",
  ],
];

const spellings: [RegExp, string][] = [
  [/\*\*/g, "^"],
  [/[×✕·⋅・]|(?<=[\d)\s])x(?=[\d(\s])/g, "*"],
  [/÷/g, "/"],
  [/[−–ー]/g, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/、/g, ", "],
  [/π/g, " pi "],
  [/\bmath\./g, ""],
  [currency, " "],
  [/=\s*\??\s*$/, ""],
];

const plainNumber = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/;
const nameOrSymbol = /^([a-z][a-z\d]*|[-+*/^%!(),√°千万億兆])/;

/** Splits an expression into numbers (without their thousands separators), names and symbols. */
export function tokenize(expression: string): string[] {
  if (expression.length > maxLength) throw invalid(`An expression can have at most ${maxLength} characters.`);
  const tokens: string[] = [];
  /** For each open bracket, whether a number in it keeps its commas. */
  const brackets: ((number: string) => boolean)[] = [];
  let rest = normalize(expression).trim();
  while (rest) {
    if (rest.startsWith("="))
      throw invalid("Equations cannot be solved. Send only the arithmetic that gives the value.");
    const [candidate] = groupedNumber.exec(rest) ?? [];
    const grouped = candidate && (brackets.at(-1)?.(candidate) ?? true) ? candidate : undefined;
    const token = grouped ?? (plainNumber.exec(rest) ?? nameOrSymbol.exec(rest))?.[0];
    if (!token) throw invalid(`Cannot read "${[...rest][0]}". Use only numbers and + - * / ^ ( ), with no units.`);
    if (tokens.at(-1) === "," && /^0\d/.test(token)) throw invalid("Write the numbers without thousands separators.");
    if (token === "(") brackets.push(commaGroups(tokens.at(-1) ?? "", rest));
    if (token === ")") brackets.pop();
    tokens.push(grouped ? token.replaceAll(",", "") : token);
    rest = rest.slice(token.length).trimStart();
  }
  return tokens;
}

/** Unicode normalisation of the whole text would be wrong here: it turns 2² into 22. */
function normalize(expression: string): string {
  const narrow = expression
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/⁻?[⁰¹²³⁴-⁹]+/g, (raised) => `^${raised.normalize("NFKC")}`)
    .toLowerCase();
  const [, ambiguity] = ambiguities.find(([pattern]) => pattern.test(narrow)) ?? [];
  if (ambiguity) throw invalid(ambiguity);
  const currencies = new Set(narrow.match(currency)?.map((sign) => sign.replace(/[￥円]/, "¥")));
  if (currencies.size > 1) {
    throw invalid(
      `Mixing ${[...currencies].join(" and ")} is ambiguous. Convert with a rate, and leave the signs out.`,
    );
  }
  const decimal = narrow.replace(otherBase, (number) => ` ${BigInt(number)} `);
  return spellings.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), decimal);
}
