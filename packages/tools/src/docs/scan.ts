import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { kangaeError } from "@kangae/core";
import { formatOf } from "../documents/formats.js";
import { isInside, isInsideAny } from "../shared/folder.js";
import { isSecretName } from "../shared/secrets.js";

const maxDocuments = 100_000;

export interface Found {
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface Scan {
  /** By path from the root, with `/` between folders. */
  documents: Map<string, Found>;
  /** What could not be looked at, and why. */
  problems: Map<string, string>;
}

/** Lists the documents under `root`. The calls are synchronous because that is several times faster. */
export async function scan(root: string, excluded: readonly string[], signal: AbortSignal): Promise<Scan> {
  const { documents, problems }: Scan = { documents: new Map(), problems: new Map() };
  const attempt = (path: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      problems.set(path || ".", (error as Error).message.replaceAll(root + sep, ""));
    }
  };
  const folders = [""];
  const visit = (entry: Dirent, path: string): void => {
    if (excluded.includes(join(root, path))) return;
    if (entry.isSymbolicLink() && !leadsToDocument(root, excluded, path)) return;
    if (entry.isDirectory()) folders.push(`${path}/`);
    else if (formatOf(path)) documents.set(path, look(root, path));
  };
  for (const folder of folders) {
    attempt(folder, () => {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (!isSkipped(entry.name)) attempt(folder + entry.name, () => visit(entry, folder + entry.name));
      }
    });
    if (documents.size > maxDocuments) {
      throw kangaeError("too_many_documents", "The folder has over 100,000 documents. Search a smaller one.");
    }
    await setImmediate(undefined, { signal });
  }
  return { documents, problems };
}

export function look(root: string, path: string): Found {
  const stats = statSync(join(root, path));
  if (!stats.isFile()) throw kangaeError("unreadable_file", "It is not a regular file.");
  // The change time catches a file that was replaced by one with the same size and date, or made readable.
  return { size: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` };
}

/** `~$` starts the lock file that Office keeps beside an open document. */
function isSkipped(name: string): boolean {
  return name.startsWith(".") || name.startsWith("~$") || name === "node_modules" || isSecretName(name);
}

/** A link to a folder inside the root is passed over, because the folder is scanned under its own name. */
function leadsToDocument(root: string, excluded: readonly string[], path: string): boolean {
  const target = realpathSync.native(join(root, path));
  if (isInsideAny(excluded, target)) return false;
  if (!isInside(root, target)) throw kangaeError("outside_root", "It is a link that leaves the folder.");
  return !relative(root, target).split(sep).some(isSkipped) && statSync(target).isFile();
}
