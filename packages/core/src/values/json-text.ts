// `JSON.parse` rounds long numbers and keeps the last of two equal keys. These work on the text, before that is lost.

const NUMBER = /^-?(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;
/** The most significant digits that any program prints for a double. */
const DOUBLE_DIGITS = 17;

/** Whether a number keeps all its digits as a JavaScript number, also when it is written out again. */
export function isExactNumber(written: string): boolean {
  const value = Number(written);
  if (!Number.isFinite(value)) return false;
  const { digits, power } = scientific(written);
  const isSame = (text: string): boolean => {
    const other = scientific(text);
    return other.digits === digits && (digits === "" || other.power === power);
  };
  if (isSame(String(value))) return true;
  // C prints 0.1 as 0.10000000000000001.
  return !Number.isInteger(value) && digits.length <= DOUBLE_DIGITS && isSame(value.toPrecision(digits.length));
}

function scientific(written: string): { digits: string; power: number } {
  const [, whole = "", fraction = "", exponent = "0"] = NUMBER.exec(written) ?? [];
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  let end = all.length;
  while (all[end - 1] === "0") end--;
  return { digits: first < 0 ? "" : all.slice(first, end), power: whole.length - first + Number(exponent) };
}

/** Valid JSON with quotes around each number that parsing would change. */
export function quoteInexactNumbers(json: string): string {
  return rewrite(json, /"|-?\d[\d.eE+-]*/g, (token, start) => {
    if (token === '"') return { end: endOfString(json, start) };
    return { end: start + token.length, text: isExactNumber(token) ? undefined : `"${token}"` };
  });
}

/** JSON in which each object or list under `key` is replaced by what `replace` makes of its text. Outermost ones only. */
export function replaceValuesAt(json: string, key: string, replace: (source: string) => string): string {
  const name = JSON.stringify(key);
  if (!json.includes(name)) return json;
  const colon = /\s*:\s*(?=[{[])/y;
  return rewrite(json, /"/g, (_, start) => {
    const end = endOfString(json, start);
    colon.lastIndex = end;
    if (!json.startsWith(name, start) || !colon.test(json)) return { end };
    const valueEnd = endOfBrackets(json, colon.lastIndex);
    return { end: valueEnd, text: `${name}:${replace(json.slice(colon.lastIndex, valueEnd))}` };
  });
}

/** JSON, whole or not, with keys replaced. `names` holds both with their quotes. Values stay as they were written. */
export function renameKeys(json: string, names: ReadonlyMap<string, string>): string {
  const colon = /\s*:/y;
  return rewrite(json, /"/g, (_, start) => {
    const end = endOfString(json, start);
    colon.lastIndex = end;
    const name = colon.test(json) ? names.get(json.slice(start, end)) : undefined;
    return { end, text: name };
  });
}

/** From each token, `step` says where to go on, and what to write in place of the text up to there. */
function rewrite(
  json: string,
  tokens: RegExp,
  step: (token: string, start: number) => { end: number; text?: string },
): string {
  let result = "";
  let copied = 0;
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const { end, text } = step(match[0], match.index);
    tokens.lastIndex = end;
    if (text === undefined) continue;
    result += json.slice(copied, match.index) + text;
    copied = end;
  }
  return result + json.slice(copied);
}

function endOfString(json: string, start: number): number {
  let index = start + 1;
  while (index < json.length && json[index] !== '"') index += json[index] === "\\" ? 2 : 1;
  return index + 1;
}

function endOfBrackets(json: string, start: number): number {
  let index = start;
  let depth = 0;
  do {
    const char = json[index];
    if (char === "{" || char === "[") depth++;
    if (char === "}" || char === "]") depth--;
    index = char === '"' ? endOfString(json, index) : index + 1;
  } while (depth > 0 && index < json.length);
  return index;
}
