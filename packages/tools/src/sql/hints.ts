import { clipValue, firstFew } from "../shared/text.js";
import type { Rows } from "./database.js";

/** Runs a query of ours, within a short time. */
export type Probe = (statement: string, maxRows: number) => Promise<Rows>;

interface Column {
  /** As it is written in a query. */
  table: string;
  name: string;
}

const maxColumns = 20_000;
const maxNamesShown = 60;
const maxComparisons = 3;
const maxValuesShown = 5;
const name = String.raw`(?:"[^"]+"|[\p{L}\p{N}_]+)`;
const comparison = new RegExp(String.raw`(${name})\s*=\s*'((?:[^']|''){1,200})'`, "gu");

/** What would be right in place of the name that the database did not know, or nothing for any other failure. */
export async function hintForFailure(
  reason: string,
  query: string,
  columnsQuery: string,
  probe: Probe,
): Promise<string> {
  const isTable = /no such table|^relation .* does not exist/.test(reason);
  const [, written] =
    /(?:no such column:|ambiguous column name:|^column(?: reference)?) ("[^"]+"|\S+)/.exec(reason) ?? [];
  if (!isTable && !written) return "";
  const columns = await listColumns(columnsQuery, probe);
  if (!written) return `The tables are: ${firstFew(tablesOf(columns), maxNamesShown)}.`;

  const wanted = written.split(".").at(-1) ?? "";
  const holders = columns.filter(({ name }) => isSame(name, wanted));
  const where = holders.length > 0 ? [`${wanted} is a column of ${firstFew(tablesOf(holders), 10)}.`] : [];
  const used = usedIn(query, columns);
  const lists = tablesOf(used).map((table) => {
    const names = used.filter((column) => column.table === table).map(({ name }) => name);
    return `${table} has ${firstFew(names, maxNamesShown)}.`;
  });
  return firstFew([...where, ...lists], 6, " ");
}

/** A query that finds nothing has often spelled a value otherwise than the data does. */
export async function notesOnValues(query: string, columnsQuery: string, probe: Probe): Promise<string[]> {
  const comparisons = [...query.matchAll(comparison)].slice(0, maxComparisons);
  if (comparisons.length === 0) return [];
  const used = usedIn(query, await listColumns(columnsQuery, probe));
  const notes: string[] = [];
  for (const [, written = "", value = ""] of comparisons) {
    const [column, ...others] = used.filter(({ name }) => isSame(name, written));
    if (!column || others.length > 0) continue;
    const text = `CAST("${column.name.replaceAll('"', '""')}" AS TEXT)`;
    // The value is still escaped as it was in the model's own query.
    const closeness = `CASE WHEN v = '${value}' THEN 0 WHEN lower(v) LIKE lower('%${value}%') THEN 1 WHEN lower('${value}') LIKE lower(v) || '%' THEN 2 ELSE 3 END`;
    const values = `SELECT DISTINCT ${text} AS v FROM ${column.table} WHERE ${text} <> ''`;
    const { rows } = await probe(`SELECT v, ${closeness} FROM (${values}) AS found ORDER BY 2, 1`, maxValuesShown);
    const best = rows[0]?.[1];
    if (best === undefined || best === "0") continue;
    const shown = rows.filter(([, rank]) => rank === best).slice(0, maxValuesShown);
    const list = shown.map(([found]) => `'${clipValue(found ?? "", 100).replaceAll("'", "''")}'`).join(", ");
    notes.push(`No ${column.name} is '${value}'. ${best === "3" ? "Some of its values" : "The closest"}: ${list}.`);
  }
  return notes;
}

async function listColumns(columnsQuery: string, probe: Probe): Promise<Column[]> {
  const { rows } = await probe(columnsQuery, maxColumns);
  return rows.map(([table, name]) => ({ table: table ?? "", name: name ?? "" }));
}

function usedIn(query: string, columns: Column[]): Column[] {
  const words = new Set(query.match(new RegExp(name, "gu"))?.map(plain));
  return columns.filter(({ table }) => words.has(plain(table.split(".").at(-1) ?? "")));
}

function tablesOf(columns: Column[]): string[] {
  return [...new Set(columns.map(({ table }) => table))];
}

function isSame(a: string, b: string): boolean {
  return plain(a) === plain(b);
}

function plain(name: string): string {
  return name.replaceAll('"', "").toLowerCase();
}
