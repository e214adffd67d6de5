export { type ReplyCache, replyCache } from "./cache.js";
export type { ReadOptions } from "./cases/options.js";
export { readCases } from "./cases/read.js";
export { formatCsv } from "./report/csv.js";
export { formatHtml } from "./report/html.js";
export { compareAll as compareResults } from "./report/statistics.js";
export { formatTable } from "./report/table.js";
export { evaluate } from "./run/evaluate.js";
export type * from "./types.js";
