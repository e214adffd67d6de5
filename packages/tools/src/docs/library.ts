import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { checkFileSize } from "../documents/limits.js";
import { inPool } from "../pool/index.js";
import { bestPassages } from "./rank.js";
import { look, scan } from "./scan.js";
import { applyChanges, type Change, type Hit, notesByPath, openStore, type Store, stamps } from "./store.js";

/** A folder with more documents than this is checked for changes at intervals, and not before every search. */
const smallFolder = 1000;
const checkIntervalMs = 30_000;
/** Saving as it goes lets an interrupted first indexing carry on where it stopped. */
const filesPerSave = 200;

/** A folder and its index. */
export interface Library {
  root: string;
  excluded: readonly string[];
  store: Store;
  /** The documents that the last check found. */
  paths: string[];
  /** Why each of these paths is not searched. */
  problems: Map<string, string>;
  /** What was not read in each of these, which are searched in part. */
  gaps: Map<string, string>;
  /** Files that could not be read, kept so that each is tried once in a process until it changes. */
  failures: Map<string, { stamp: string; reason: string }>;
  checkedAt: number;
}

export function openLibrary(root: string, excluded: readonly string[], indexDir: string | undefined): Library {
  return {
    root,
    excluded,
    store: openStore(root, indexDir),
    paths: [],
    problems: new Map(),
    gaps: new Map(),
    failures: new Map(),
    checkedAt: 0,
  };
}

/** The best passages, none of them from a file that has changed since it was indexed. */
export async function find(library: Library, query: string, limit: number, signal: AbortSignal): Promise<Hit[]> {
  if (library.paths.length > smallFolder && Date.now() - library.checkedAt < checkIntervalMs) {
    const hits = bestPassages(library.store, query, limit);
    if (hits.length > 0 && hits.every((hit) => isCurrent(library.root, hit))) return hits;
  }
  await refresh(library, signal);
  return bestPassages(library.store, query, limit);
}

function isCurrent(root: string, { path, stamp }: Hit): boolean {
  try {
    return look(root, path).stamp === stamp;
  } catch {
    return false;
  }
}

async function refresh(library: Library, signal: AbortSignal): Promise<void> {
  const { root, store, failures } = library;
  const { documents, problems } = await scan(root, library.excluded, signal);
  const indexed = stamps(store);
  const changes: Change[] = [...indexed.keys()].filter((path) => !documents.has(path)).map(removal);
  for (const [path, { size, stamp }] of documents) {
    if (indexed.get(path) === stamp) continue;
    if (failures.get(path)?.stamp !== stamp) {
      try {
        checkFileSize(size);
        changes.push({ path, stamp, ...(await inPool("passages", [await readFile(join(root, path)), path], signal)) });
        failures.delete(path);
      } catch (error) {
        changes.push(removal(path));
        if (!signal.aborted) failures.set(path, { stamp, reason: (error as Error).message.replaceAll(root + sep, "") });
      }
    }
    const failure = failures.get(path);
    if (failure) problems.set(path, failure.reason);
    if (changes.length >= filesPerSave || signal.aborted) applyChanges(store, changes.splice(0));
    signal.throwIfAborted();
  }
  applyChanges(store, changes);
  Object.assign(library, { paths: [...documents.keys()], problems, gaps: notesByPath(store), checkedAt: Date.now() });
}

function removal(path: string): Change {
  return { path, passages: [], notes: "" };
}
