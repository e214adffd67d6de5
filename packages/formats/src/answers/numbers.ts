const SCALES: Record<string, number> = {
  十: 10,
  百: 1e2,
  千: 1e3,
  万: 1e4,
  億: 1e8,
  兆: 1e12,
  hundred: 1e2,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};
const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+`;
const JAPANESE = `(?:(?:${DIGITS})[十百千万億兆]{1,2}){1,16}(?:${DIGITS})?`;
const FRACTION = String.raw`(?: \d+)?/(?![0.]+(?![\d.]))(?:${DIGITS})`;
const EXPONENT = String.raw`(?:e| ?[×x*] ?10\^)[+-]?\d+`;
const WESTERN = String.raw`(?:${DIGITS})(?:${FRACTION}|${EXPONENT})?(?: (?:hundred|thousand|[mb]illion|trillion)\b){0,2}`;
/** A dash after a digit or a Latin letter is a range or a name, not a sign. The 2 of `m2` or `m^2` is part of a unit. */
const NUMBER = new RegExp(
  String.raw`((?<![\da-z)])-\p{Sc}?)?(?:(?<![\da-z^])|(?<=\b(?:rs|usd|eur|gbp|jpy|chf)))(${JAPANESE}|${WESTERN})`,
  "giu",
);

/** How much of the text on each side decides whether a number stands alone. */
const REACH = 16;
/** An operator, a relation or a variable next to the number. An arrow, a quotation's `>` and `/day` are none of those. */
const JOINED_BEFORE =
  /(?:[\^√π≤≥≠±×÷]|(?<!<)<|[\w)] ?>|^>(?! )|\\[a-z]+ ?\{?|\}\{|[\d)}π] ?[*/+]|\b[a-z] ?[*/+]|(?:[\d)π]|\b[b-z]) -|\b[b-z]-|\d[:.](?! )|\|(?! )|\w_|\b[a-z]\(|\b(?:sqrt|ln|log|exp|sin|cos|tan|not)) ?\(?$/;
const JOINED_AFTER =
  /^(?: ?[\^√π≤≥≠±×÷]| ?\\[a-z]| ?[*+<>] ?[\d(\\√π$-]| ?[*+<>/] ?[a-gi-rt-z]\b| ?\/ ?[\d(\\√π]| - [\d(]| ?- ?(?:[\\√π]|[b-z]\b)|[:.]\d|-\d\d?-\d|\(\d|_[\d{]| ?pi\b|[abeiknxyz]\b)/;

export interface WrittenNumber {
  value: number;
  /** The same for equal numbers. Unlike `value`, it keeps every digit of a long whole number. */
  digits: string;
  /** It is only a part of a formula, a time or a date, as in `2π`, `y > 4` or `12:30`. */
  isPart: boolean;
  start: number;
  end: number;
}

/** Every number, in order, in text that has been through `plainText`. */
export function numbersIn(plain: string): WrittenNumber[] {
  return [...plain.matchAll(NUMBER)].map(({ 0: whole, 1: sign, 2: unsigned = "", index: start }) => {
    const written = unsigned.replaceAll(",", "").toLowerCase();
    const isWhole = /^[1-9]\d*$/.test(written);
    // Rounded, so that 1.1 million is 1100000 exactly.
    const size = isWhole ? Number(written) : Number(sizeOf(written).toPrecision(15));
    const value = sign && size ? -size : size;
    const end = start + whole.length;
    const isPart =
      JOINED_BEFORE.test(plain.slice(Math.max(0, start - REACH), start)) ||
      JOINED_AFTER.test(plain.slice(end, end + REACH));
    return { value, digits: digitsOf(value, isWhole ? written : undefined), isPart, start, end };
  });
}

function digitsOf(value: number, whole: string | undefined): string {
  if (whole) return value < 0 ? `-${whole}` : whole;
  return Number.isInteger(value) ? value.toLocaleString("en-US", { useGrouping: false }) : String(value);
}

function sizeOf(written: string): number {
  if (/[十百千万億兆]/.test(written)) return japaneseSize(written);
  let size = 0;
  for (const word of written.replace(/ ?[×x*] ?10\^/, "e").split(" ")) {
    const [numerator, denominator = 1] = word.split("/");
    const scale = SCALES[word];
    size = scale ? size * scale : size + Number(numerator) / Number(denominator);
  }
  return size;
}

/** 十, 百 and 千 scale the digits before them. 万 and above scale all that has built up since the last such sign. */
function japaneseSize(written: string): number {
  let total = 0;
  let group = 0;
  for (const [, digits, sign = ""] of written.matchAll(/([\d.]*)([十百千万億兆]|$)/g)) {
    const scale = SCALES[sign] ?? 1;
    if (scale < 1e4) {
      group += Number(digits || (sign ? 1 : 0)) * scale;
    } else {
      total += (group + Number(digits)) * scale;
      group = 0;
    }
  }
  return total + group;
}
