const quotedOrComment = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?\*\//g;
const aggregate = /^\s*(?:sum|avg|total)\s*\(\)/i;
const arithmetic = /[\p{L}\p{N}_)]\s*[-+*/]\s*[-\p{L}\p{N}_(.]/u;

/** A statement with each string and quoted name as `x`, and without its comments. */
export function bareStatement(text: string): string {
  return text.replace(quotedOrComment, (part) => (/^[-/]/.test(part) ? " " : "x"));
}

/** Rounds binary noise out of the columns that the statement plainly calculates. Any other may hold a stored value. */
export function withoutNoise(statement: string, rows: (string | null)[][]): (string | null)[][] {
  const calculated = calculatedColumns(statement);
  if (calculated.length !== rows[0]?.length) return rows;
  return rows.map((row) => row.map((value, column) => (value && calculated[column] ? rounded(value) : value)));
}

function calculatedColumns(statement: string): boolean[] {
  let depth = 0;
  const outermost = bareStatement(statement).replace(/[()]|[^()]+/g, (part) => {
    if (part === "(") return depth++ === 0 ? part : "";
    if (part === ")") depth--;
    return depth === 0 ? part : "";
  });
  const [, list, ...compound] = outermost.split(/\bselect\b(?:\s+(?:distinct|all)\b)?/i);
  if (!list || compound.length > 0) return [];
  const items = list.split(/\bfrom\b/i, 1)[0]?.split(",") ?? [];
  const mayPassOn = /\bcase\b|->|\|\||\de[-+]\d/i;
  return items.map((item) => !mayPassOn.test(item) && (aggregate.test(item) || arithmetic.test(item)));
}

/** Noise is a run of zeros or nines with a stray end. The digits of a third are no noise. */
function rounded(value: string): string {
  if (!/^-?\d+\.\d+(e-\d+)?$/.test(value)) return value;
  const short = Number(Number(value).toPrecision(13));
  return short === Number(Number(value).toPrecision(15)) ? String(short) : value;
}
