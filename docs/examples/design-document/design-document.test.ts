import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { MockRequest } from "@kangae/testing/mocks";
import { readDocument } from "@kangae/tools/documents";
import { expect, test } from "vitest";
import { readmeCommand } from "../readme-command.js";

const path = "out/画面設計書_商品マスタ登録.xlsx";

const cellsOf = (line: string) => line.replace(/^\| | ?\|$/g, "").split(/ ?\| ?/);
const markdownTable = (header: string[], rows: string[][]) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** Knows no column, message or rule: all that it writes is copied from what the tools returned. */
function draft([definition, screen, standard, messages, codes, naming]: string[]) {
  const rows = definition.split("\n").filter((line) => /^\| (\d|No)/.test(line));
  const [names, ...columns] = rows.map(cellsOf);
  const field = (cells: string[], name: string) => cells[names.findIndex((written) => written.endsWith(name))] ?? "";
  const items = columns.map((cells, index) => {
    const [, label, comment = ""] = /^(.*?)(?: \[comment: (.*)\])?$/.exec(field(cells, "論理名")) ?? [];
    const rest = ["物理名", "型", "桁", "必須"].map((name) => field(cells, name));
    return [String(index + 1), label, ...rest, field(cells, "備考") + comment];
  });
  const [layout, fields] = screen.match(/(?<=^## sheet ).*/gm) ?? [];
  const [, prefix, last] = /画面ID \| (\D+)(\d+)/.exec(screen) ?? [];
  const id = prefix + String(Number(last) + Number(/(\d+)刻み/.exec(standard)?.[1])).padStart(last.length, "0");
  const [messageNames, ...messageRows] = messages.split("\n").slice(1).map(cellsOf);
  const [codeNames, ...codeRows] = codes.split("\n").map((line) => line.split(","));
  return [
    `# ${layout}`,
    markdownTable(["画面ID", "規約"], [[id, naming.split("\n")[1]]]),
    ...(screen.match(/(?<=\[text box: ).*(?=\])/g) ?? []),
    standard.replaceAll("# ", "## "),
    `# ${fields}`,
    markdownTable(["No", "項目", "物理名", "型", "桁", "必須", "備考"], items),
    "# メッセージ",
    markdownTable(messageNames, messageRows),
    "# コード",
    markdownTable(codeNames, codeRows),
  ].join("\n\n");
}

function designer({ messages }: MockRequest) {
  const results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  const [listing = "", hits = "", ...read] = results;
  const named = (word: string) => ({
    name: "read_file",
    input: { path: listing.split("\n").find((file) => file.includes(word)) },
  });
  if (results.length === 0) {
    const search = { name: "search_docs", input: { query: "商品マスタ 物理名" } };
    return { toolCalls: [{ name: "find_files", input: { pattern: "*" } }, search] };
  }
  if (read.length === 0) {
    const [, file, place] = /^\[([^,]+), (.+)\]/.exec(hits) ?? [];
    const others = ["得意先", "標準", "メッセージ", "コード定義", "命名"].map(named);
    return { toolCalls: [{ name: "read_file", input: { path: file, place } }, ...others] };
  }
  if (read.length === 6) return { toolCalls: [{ name: "write_file", input: { path, content: draft(read) } }] };
  if (read.length === 7) return { toolCalls: [{ name: "read_file", input: { path, addresses: true } }] };
  if (read.length > 8) return read[8];
  // The check finds a remark that names no message, and the message that fits it.
  const [, at, remark] = /(\w+): (\S+以降)(?: \||$)/m.exec(read[7]) ?? [];
  const message = read[3]
    .split("\n")
    .find((line) => line.includes(remark))
    ?.split(" ")[0];
  const cells = [{ at, values: [`${remark} ${message}`] }];
  return { toolCalls: [{ name: "fill_cells", input: { path, sheet: "項目定義", cells } }] };
}

test("all of the office's folder reaches the designer, who writes a workbook with approval", async () => {
  const { folder, start, resume } = await readmeCommand("design-document", designer);
  const workbook = join(folder, "project", path);

  const drafting = await start();
  expect(drafting.questions).toMatchObject([{ kind: "approval", tool: "write_file" }]);
  expect(existsSync(workbook)).toBe(false);
  const revising = await resume(drafting.runId, "--approve");
  expect(revising.questions).toMatchObject([{ kind: "approval", tool: "fill_cells" }]);
  expect(await resume(drafting.runId, "--approve")).toMatchObject({ status: "completed" });

  const { text, parts } = await readDocument(readFileSync(workbook), path);
  expect(parts.map(({ name }) => name)).toEqual(
    ["画面レイアウト", "項目定義", "メッセージ", "コード"].map((name) => `sheet ${name}`),
  );
  const spares = Array.from({ length: 30 }, (_, index) => `RSV_${String(index + 1).padStart(2, "0")}`);
  expect(text.match(/\b[A-Z]+_\w+(?= \| [A-Z])/g)).toEqual([
    ..."ITEM_CD ITEM_NM ITEM_KN JAN_CD ITEM_KBN SUPP_CD STD_PRICE TAX_KBN".split(" "),
    ...spares,
    ..."START_DT END_DT DEL_FLG UPD_TS".split(" "),
  ]);
  expect(text).not.toMatch(/旧商品コード|OLD_CD/);
  for (const copied of [
    "| 2 | 商品名 | ITEM_NM | NVARCHAR | 60 | ○ | 次期改修で80桁へ拡張すること |",
    "| 40 | 販売終了日 | END_DT | DATE | 8 |  | 開始日以降 E004 |",
    "| MST-020 | 命名規約 |",
    "F12キーで確定、F3キーで閉じる",
    "無操作30分でセッションを破棄する。",
    "| E009 | 他の端末で更新されています。 |",
    "| K001 | 01 | ①食品 |",
    "㈱髙島～",
  ]) {
    expect(text).toContain(copied);
  }
});
