const kanji = "〇一二三四五六七八九";
const alphabet = "abcdefghijklmnopqrstuvwxyz";
const aiueo = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン";
const iroha = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン";
const romanDigits = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
const largest = 9999;

/** A list's counter in one of Word's number formats. One that is not known here comes out in digits. */
export function numeral(count: number, format: string): string {
  if (format === "none") return "";
  if (count < 1 || count > largest) return String(count);
  const cycling = (letters: string): string => letters.charAt((count - 1) % letters.length);
  const inDigits = (digits: string): string => String(count).replace(/\d/g, (digit) => digits.charAt(Number(digit)));
  if (format.startsWith("upper")) return numeral(count, format.replace("upper", "lower")).toUpperCase();
  if (format === "lowerLetter") return cycling(alphabet).repeat(Math.ceil(count / alphabet.length));
  if (format === "lowerRoman") return roman(count);
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (format.startsWith("decimalFullWidth")) return inDigits("０１２３４５６７８９");
  if (format.startsWith("decimalEnclosedCircle") && count <= 20) return String.fromCharCode(0x245f + count);
  if (format === "decimalEnclosedParen") return `(${count})`;
  if (format.startsWith("aiueo")) return cycling(aiueo);
  if (format.startsWith("iroha")) return cycling(iroha);
  if (format === "ideographTraditional") return cycling("甲乙丙丁戊己庚辛壬癸");
  if (format === "ideographDigital") return inDigits(kanji);
  return /^(japanese|chinese|taiwanese)Counting/.test(format) ? counted(count) : String(count);
}

function roman(count: number): string {
  let [text, rest] = ["", count];
  for (const [letters, value] of Object.entries(romanDigits)) {
    text += letters.repeat(Math.floor(rest / value));
    rest %= value;
  }
  return text;
}

/** 21 is 二十一. */
function counted(count: number): string {
  const places = [...String(count)].reverse().map((digit, place) => {
    if (digit === "0") return "";
    return (digit === "1" && place > 0 ? "" : kanji.charAt(Number(digit))) + ["", "十", "百", "千"][place];
  });
  return places.reverse().join("");
}
