import { quote } from "../values.js";
import { badLine } from "./row.js";

export type Role = "question" | "answer" | "id" | "context" | "choices" | "seed";

/** A name from the second group counts only when the first has none: beside `answer`, `solution` is the working. */
const SYNONYMS: Record<Role, RegExp[]> = {
  question: [
    /^(questions?|questiontext|質問|質問文|問題|問題文|問い?|設問)$/,
    /^(inputs?|prompt|query|task|problem|instruction|utterance|user|userinput|q|入力|お題|プロンプト|発話)$/,
  ],
  answer: [
    /^(answers?|answerkey|(expected|gold|correct|reference|final)answers?|expected(output|result)?|gold|groundtruth|答え?|回答|解答|正解|正答|模範解答|期待値|想定回答)$/,
    /^(target|reference|label|ideal|output|response|completion|solution|result|a|出力|結果)$/,
  ],
  id: [/^(id|caseid|questionid|qid)$/, /^(name|no|番号)$/],
  context: [/^(contexts?|passages?|paragraph|body|story|article|文脈|本文|文章)$/],
  seed: [/^(seed|シード)$/],
  choices: [/^(choices|options|選択肢)$/],
};

/** The column that plays a role: the one `named`, else the one whose name says so. Two that could be it are an error. */
export function findColumn(columns: readonly string[], role: Role, line: number, named?: string): string | undefined {
  if (named !== undefined) {
    const byName = columns.includes(named) ? named : columns.find((column) => plain(column) === plain(named));
    return byName ?? (isColumnNumber(named) ? columns[Number(named) - 1] : undefined);
  }
  for (const synonyms of SYNONYMS[role]) {
    // The table reader tells a repeated name from the first by a number at its end.
    const found = columns.filter((column) => synonyms.test(plain(column.replace(/_\d+$/, ""))));
    if (found.length > 1 && (role === "question" || role === "answer")) {
      throw badLine(line, `${found.map(quote).join(" and ")} could each be the ${role}. ${howToName(role)}`);
    }
    if (found.length > 0) return found[0];
  }
  return undefined;
}

/** Columns are counted from 1. */
export function isColumnNumber(named: string | undefined): boolean {
  return /^[1-9]\d*$/.test(named ?? "");
}

export function requireColumn(columns: readonly string[], role: Role, line: number, named?: string): string {
  const found = findColumn(columns, role, line, named);
  if (found !== undefined) return found;
  const missing = named === undefined ? `no ${role} column` : `no column named ${quote(named)}`;
  throw badLine(line, `there is ${missing} among ${quote(columns)}. ${howToName(role)}`);
}

function howToName(role: Role): string {
  return `Give its name or number with --${role}-column.`;
}

/** Every row of a file has the same few names. */
const plainNames = new Map<string, string>();
const MAX_REMEMBERED = 5000;

/** Without case, width, punctuation, or a remark in brackets. */
export function plain(name: string): string {
  const known = plainNames.get(name);
  if (known !== undefined) return known;
  const result = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\S)\s*[([][^()[\]]*[)\]]$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
  if (plainNames.size < MAX_REMEMBERED) plainNames.set(name, result);
  return result;
}
