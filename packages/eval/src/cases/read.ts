import { createReadStream } from "node:fs";
import { kangaeError } from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import { decodeText } from "@kangae/formats";
import type { Case } from "../types.js";
import { caseFrom } from "./case.js";
import { ANSWER_FORMS } from "./choices.js";
import { csvRows } from "./csv.js";
import { jsonRows } from "./json.js";
import { withContextAndChoices } from "./layout.js";
import type { ReadOptions } from "./options.js";

const MAX_MEGABYTES = 50;
/** A bracket, after any comments or code fence. A CSV title such as `[draft]` is not JSON. */
const JSON_START = /^(?:\s|(?:\/\/|#|```).*[\r\n])*(?:\{|\[\s*(?:[[\]{"]|\/\/|$))/;

/** Reads a JSONL, JSON or CSV file. Throws `invalid_cases`, naming the line, rather than guess. */
export async function readCases(path: string, options: ReadOptions = {}): Promise<Case[]> {
  const { answerIs } = options;
  if (answerIs !== undefined && !ANSWER_FORMS.some((form) => form === answerIs)) {
    throw kangaeError("invalid_option", `--answer-is must be one of ${ANSWER_FORMS.join(", ")}, not "${answerIs}".`);
  }
  try {
    const { text, doubt } = decodeText(await readBytes(path));
    if (doubt) options.onNotice?.(`Warning: ${path}: ${doubt}`);
    const isJson = JSON_START.test(text) || /\.(jsonl?|ndjson)$/i.test(path);
    const rows = isJson ? jsonRows(text, options.questionColumn) : csvRows(text, options);
    if (rows.length === 0) throw new Error("There are no cases in it. Each needs a question and an answer.");
    const cases = rows.map((row, index) => caseFrom(row, index, options));
    return withUniqueIds(withContextAndChoices(cases, options));
  } catch (error) {
    throw kangaeError("invalid_cases", `${path}: ${errorInfo(error, "").message}`, error);
  }
}

async function readBytes(path: string): Promise<Buffer> {
  const limit = MAX_MEGABYTES * 2 ** 20;
  const chunks: Buffer[] = await createReadStream(path, { end: limit })
    .toArray()
    .catch((error) => {
      if (error.code === "ENOENT") throw new Error("There is no such file.");
      throw error.code === "EISDIR" ? new Error("This is a folder. Name a JSONL, JSON or CSV file.") : error;
    });
  const bytes = Buffer.concat(chunks);
  if (bytes.length > limit) throw new Error(`The file is over the limit of ${MAX_MEGABYTES} MB. Split it.`);
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04")
    throw new Error("This is a workbook or an archive. Save it as CSV.");
  return bytes;
}

function withUniqueIds(cases: Case[]): Case[] {
  const taken = new Set<string>();
  return cases.map((item, index) => {
    const id = taken.has(item.id) ? `${item.id} (case ${index + 1})` : item.id;
    taken.add(id);
    return { ...item, id };
  });
}
