import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ActionTool, Tool } from "@kangae/core";
import { onTestFinished } from "vitest";

/** A temporary folder holding these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "kangae-tools-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export async function call(tool: Tool | undefined, input: object = {}, signal = new AbortController().signal) {
  return (await (tool as ActionTool<object>).execute(input, { signal, key: "test", earlier: [], cite() {} })) as string;
}

export function named(tools: Tool[], name: string) {
  return tools.find((tool) => tool.name === name);
}

export async function citedBy(tool: Tool, input: object) {
  const sources = [];
  const context = { signal: new AbortController().signal, cite: (source) => sources.push(source) };
  await (tool as ActionTool<object>).execute(input, context);
  return sources;
}
