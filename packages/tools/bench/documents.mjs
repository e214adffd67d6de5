// Times the document tools on a workbook of 10,000 and of 100,000 rows, each job in a process of its own.
// Build first, then: node packages/tools/bench/documents.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { searchDocs } from "@kangae/tools/docs";
import { files } from "@kangae/tools/files";
import { sql } from "@kangae/tools/sql";
import writeExcelFile from "write-excel-file/node";

const path = "orders.xlsx";
const fileTool = (root, wanted) => files({ root }).find(({ name }) => name === wanted);
const jobs = {
  read_file: (dir) => [fileTool(dir, "read_file"), { path }],
  search_docs: (dir) => [searchDocs({ dir }), { query: "商品77" }],
  sql_query: (dir) => [sql({ source: dir })[1], { query: "SELECT sum(金額) FROM orders" }],
  fill_cells: (dir) => [fileTool(dir, "fill_cells"), { path, cells: [{ at: "H2", values: ["確認済み"] }] }],
};

function order(index) {
  const date = { value: new Date(Date.UTC(2024, 0, 1 + (index % 365))), format: "yyyy/mm/dd" };
  const [count, price] = [1 + (index % 9), 100 + ((index * 37) % 9000)];
  return [index + 1, date, `C${index % 5000}`, `商品${index % 2000}`, count, price, count * price, `備考 ${index}`];
}

async function generate(dir, count) {
  const header = ["No", "受注日", "得意先", "商品", "数量", "単価", "金額", "備考"];
  await writeExcelFile([header, ...Array.from({ length: count }, (_, index) => order(index))]).toFile(join(dir, path));
}

async function measure(job, dir) {
  const [tool, input] = jobs[job](dir);
  const start = performance.now();
  await tool.execute(input, { signal: new AbortController().signal, key: "bench", earlier: [] });
  const seconds = (performance.now() - start) / 1000;
  console.log(`  ${job}: ${seconds.toFixed(1)} s, peak ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

const [job, dir, count] = process.argv.slice(2);
const inProcess = (...args) =>
  execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args], { stdio: "inherit" });
if (job === "generate") await generate(dir, Number(count));
else if (job) await measure(job, dir);
else {
  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
  for (const rows of ["10000", "100000"]) {
    const scratch = mkdtempSync(join(tmpdir(), "kangae-bench-"));
    try {
      console.log(`${rows} rows of 8 columns`);
      for (const name of ["generate", ...Object.keys(jobs)]) inProcess(name, scratch, rows);
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
}
