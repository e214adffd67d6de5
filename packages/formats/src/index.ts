export { columnNames, readTable, type Table, type TableRow } from "./table.js";
export { type DecodedText, decodeText, encodeText, type TextFormat } from "./text.js";
