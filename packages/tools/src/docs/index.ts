import { type ActionTool, checkOptions, option, type ToolContext } from "@kangae/core";
import { excludedFolders, existingFolder, isInside, isInsideAny, realLocation } from "../shared/folder.js";
import { argumentsSchema } from "../shared/options.js";
import { warnOnce } from "../shared/warnings.js";
import type { Library } from "./library.js";

export interface SearchDocsOptions {
  /** The folder to search, with its subfolders. Nothing is ever written to it. */
  dir: string;
  /** Folders that are never searched or opened. */
  exclude?: readonly string[];
  /** Where to keep the index between processes. Several folders can share one. Default: in memory. */
  indexDir?: string;
  /** The most passages in a result. Default 4. */
  maxResults?: number;
  /** Told once about each file or part of one that cannot be read, and about an index that cannot be kept. */
  onWarning?(message: string): void;
}

/** The `search_docs` tool: ranked passages from a folder of documents, each with its file and place. */
export function searchDocs(options: SearchDocsOptions): ActionTool<{ query: string }> {
  checkOptions("search_docs", options, {
    dir: option.required(option.text),
    exclude: option.texts,
    indexDir: option.text,
    maxResults: option.integer(1),
    onWarning: option.function,
  });
  const root = existingFolder(options.dir, "the dir of search_docs");
  const excluded = excludedFolders(options.exclude, root);
  const maxResults = options.maxResults ?? 4;
  const warn = warnOnce(options);
  let library: Library | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function answer(query: string, { signal, cite }: ToolContext): Promise<string> {
    const [{ find }, { describeResults }] = await Promise.all([import("./library.js"), import("./results.js")]);
    library ??= await open(root, excluded, options.indexDir, warn);
    const hits = await find(library, query, maxResults, signal);
    for (const [path, reason] of library.problems) warn(`search_docs skipped ${path}: ${reason}`);
    for (const [path, notes] of library.gaps) warn(`${path}: ${notes}`);
    for (const { path } of hits) cite({ id: path });
    return describeResults(hits, library, maxResults);
  }

  return {
    name: "search_docs",
    description: "Search the user's documents and notes by keywords. Returns the best passages.",
    input: argumentsSchema({ query: { type: "string" } }),
    effect: "read",
    // The first search reads the whole folder.
    timeoutMs: 600_000,
    lookUp: (query: string): { query: string } => ({ query }),
    execute({ query }: { query: string }, context: ToolContext): Promise<string> {
      // One at a time, so that parallel searches do not each index the same files.
      const result = queue.then(() => answer(query, context));
      queue = result.catch(() => undefined);
      return result;
    },
  };
}

async function open(
  root: string,
  excluded: readonly string[],
  indexDir: string | undefined,
  warn: (message: string) => void,
): Promise<Library> {
  const { openLibrary } = await import("./library.js");
  if (!indexDir) return openLibrary(root, excluded, undefined);
  try {
    const real = realLocation(indexDir);
    if (isInside(root, real) && !isInsideAny(excluded, real))
      throw new Error("it is inside the folder that is searched");
    return openLibrary(root, excluded, indexDir);
  } catch (error) {
    warn(`search_docs keeps its index in memory, because ${indexDir} cannot be used: ${(error as Error).message}`);
    return openLibrary(root, excluded, undefined);
  }
}
