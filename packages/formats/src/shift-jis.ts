import iconv from "iconv-lite";

// The detector goes by frequencies, which a few characters do not have, and it knows no half-width katakana.
// These patterns are over bytes.

const SAMPLE_BYTES = 65_536;
/** A character of two bytes, or a run of half-width katakana. */
const NON_ASCII = /[\x81-\x9f\xe0-\xfc].|[\xa1-\xdf]+/gs;
/** Symbols, kana and the kanji of JIS level 1. */
const EVERYDAY = /^[\x81-\x98]/;
/** In Windows-1252 the same bytes are a quotation mark or a dash before a letter, as in "It’s" or "1990’s". */
const IN_A_WORD = /(?<=[a-z]).[a-z\xc0-\xff]|.[a-z\xc0-\xff][a-z]|\x92s/iy;
/** A voicing mark where one can stand. */
const VOICED = /[\xb6-\xc4\xca-\xce]\xde|[\xca-\xce]\xdf/g;

/** Whether the bytes are valid Shift_JIS, and more like Japanese than like anything in another encoding. */
export function readsAsShiftJis(buffer: Buffer): boolean {
  const bytes = buffer.toString("latin1", 0, SAMPLE_BYTES);
  const found = [...bytes.matchAll(NON_ASCII)];
  const kana = found.map(([run]) => run).filter((run) => /^[\xa1-\xdf]/.test(run));
  const everyday = found.filter(({ 0: pair, index }) => {
    IN_A_WORD.lastIndex = index;
    return EVERYDAY.test(pair) && !IN_A_WORD.test(bytes);
  });
  const pairs = found.length - kana.length;
  const isLikely = pairs > 0 ? everyday.length * 2 >= pairs && kana.every(isSpelled) : areKatakana(kana);
  return isLikely && !iconv.decode(buffer, "shift_jis").includes("\ufffd");
}

function isSpelled(run: string): boolean {
  return !/^[\xa7-\xaf]|[\xde\xdf]/.test(run.replace(VOICED, "\xb6"));
}

/** EUC-JP and EUC-KR come in pairs of these bytes, Cyrillic capitals use only the upper half, and Western signs stand alone. */
function areKatakana(runs: readonly string[]): boolean {
  const isVoiced = runs.some((run) => run.search(VOICED) >= 0);
  const isOdd = runs.some((run) => run.length % 2 === 1) && runs.some((run) => /[\xb1-\xbf]/.test(run));
  return (isVoiced || isOdd) && runs.every(isSpelled) && runs.filter((run) => run.length > 1).length * 2 > runs.length;
}
