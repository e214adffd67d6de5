// The entry of each pooled thread. A job loads its libraries when it is first run.
import { getPriority, setPriority } from "node:os";
import type { Indexed } from "../docs/passages.js";
import type { View } from "../documents/view.js";
import type { Loadable } from "../sql/loading.js";

const jobs = {
  async positions(texts: string[], pattern: RegExp): Promise<number[]> {
    return (await import("../files/matching.js")).positions(texts, pattern);
  },
  async calculate(expression: string): Promise<string> {
    return (await import("../calculator/evaluate.js")).calculate(expression);
  },
  async view(bytes: Uint8Array, name: string, addresses: boolean): Promise<View> {
    return (await import("../documents/parse.js")).readView(bufferOf(bytes), name, addresses);
  },
  async passages(bytes: Uint8Array, path: string): Promise<Indexed> {
    return (await import("../docs/passages.js")).readPassages(bufferOf(bytes), path);
  },
  async tables(paths: string[], named: string[]): Promise<Loadable> {
    return (await import("../sql/loading.js")).loadableTables(paths, named);
  },
  async webPage(html: string, url: string): Promise<{ title: string; text: string }> {
    return (await import("../web/markdown.js")).toMarkdown({ html, url });
  },
};

export type Jobs = typeof jobs;
/** `pages` is set for a scanned PDF, which a model may still be able to read. */
type Failure = { code: string; message: string; pages?: number };
export type Reply = { value: unknown } | { error: Failure };

// On Linux a priority is the thread's own, so the runs' thread goes first. Elsewhere it would be the whole process's.
if (process.platform === "linux") setPriority(Math.max(getPriority(), 10));

/** An error crosses as data, since a copied one loses its code. */
export default async function run({ name, args }: { name: keyof Jobs; args: never[] }): Promise<Reply> {
  try {
    return { value: await (jobs[name] as (...args: never[]) => unknown)(...args) };
  } catch (error) {
    const { code = "worker_failed", message, pages } = error as Failure;
    return { error: { code, message, ...(pages && { pages }) } };
  }
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
