// Runs one query and exits. A process of its own, because a thread cannot be stopped inside the native driver, and
// because the driver aborts on text that is not UTF-8. Plain JavaScript, so that it runs from src as from dist.
import { getPriority, setPriority } from "node:os";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import Database from "libsql";

/** @typedef {{ file: string, statement: string, maxRows: number, timeoutMs: number }} Request */

const maxResultLength = 20_000_000;

/** The driver is built with extensions, some of which read and write files. Only these of them may be called. */
const harmlessExtensions = new Set(
  `acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh degrees exp floor ln log log10 pi power radians sign
   sin sinh sqrt square tan tanh charindex leftstr rightstr padl padr proper replicate reverse regexp regexpi
   match bm25 highlight snippet`.split(/\s+/),
);

/** Ends this process if it outgrows 1 GB, or outlives a parent that died before it could do so. */
const watchdog = `
  const deadline = Date.now() + require("node:worker_threads").workerData + 2000;
  setInterval(() => {
    if (Date.now() > deadline || process.memoryUsage.rss() > 2 ** 30) process.kill(process.pid, "SIGKILL");
  }, 50);`;

/**
 * @param {Request} request
 * @returns {import("./database.js").Rows}
 */
function query({ file, statement, maxRows }) {
  const database = new Database(`${pathToFileURL(file).href}?mode=ro`);
  database.exec("PRAGMA busy_timeout = 5000; PRAGMA query_only = ON; PRAGMA hard_heap_limit = 500000000; BEGIN");
  const prepared = database.prepare(statement);
  const columns = prepared.columns().map(({ name }) => name);
  // Opening read-only does not stop ATTACH or VACUUM INTO, but neither returns rows.
  if (columns.length === 0) throw new Error("The database is read-only. Use a SELECT statement.");
  refuseFileAccess(database, statement);
  const rows = [];
  let length = 0;
  for (const row of prepared.safeIntegers(true).raw().iterate()) {
    const values = /** @type {unknown[]} */ (row).map(toText);
    length += values.join("").length;
    if (length > maxResultLength) throw new Error("The result is over 20 MB. Select fewer or shorter columns.");
    if (rows.push(values) > maxRows) break;
  }
  return { columns, rows };
}

/**
 * Reads the program that SQLite compiled, in which no spelling, quoting or view can hide a call.
 * @param {Database.Database} database
 * @param {string} statement
 * @returns {void}
 */
function refuseFileAccess(database, statement) {
  const builtIn = database.prepare("SELECT name FROM pragma_function_list WHERE builtin").raw().all().flat();
  for (const call of operands(database, statement, /^(Function|PureFunc)/)) {
    const name = call.slice(0, call.lastIndexOf("("));
    if (!builtIn.includes(name) && !harmlessExtensions.has(name)) throw new Error(`${name}() is not available.`);
  }
  const hasFolderTable = database.prepare("SELECT 1 FROM pragma_module_list WHERE name = 'fsdir'").all().length > 0;
  const folderTable = hasFolderTable ? operands(database, "SELECT 1 FROM fsdir WHERE path = ''", /^VOpen/) : [];
  if (operands(database, statement, /^VOpen/).some((table) => folderTable.includes(table))) {
    throw new Error("fsdir is not available.");
  }
}

/**
 * What the matching instructions of a statement's program act on.
 * @param {Database.Database} database
 * @param {string} statement
 * @param {RegExp} opcodes
 * @returns {string[]}
 */
function operands(database, statement, opcodes) {
  const program = /** @type {{ opcode: string, p4: string }[]} */ (database.prepare(`EXPLAIN ${statement}`).all());
  return program.filter(({ opcode }) => opcodes.test(opcode)).map(({ p4 }) => p4);
}

/**
 * @param {unknown} value
 * @returns {string | null}
 */
function toText(value) {
  if (value === null) return null;
  if (typeof value === "object") return `(${/** @type {Uint8Array} */ (value).byteLength} bytes)`;
  return String(value);
}

setPriority(Math.max(getPriority(), 10));
const request = /** @type {Request} */ (await json(process.stdin));
new Worker(watchdog, { eval: true, workerData: request.timeoutMs }).unref();
try {
  process.stdout.write(JSON.stringify(query(request)));
} catch (error) {
  process.stdout.write(JSON.stringify({ error: /** @type {Error} */ (error).message }));
}
