import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { kangaeError } from "@kangae/core";
import { isInside, isInsideAny, realLocation } from "../shared/folder.js";
import { isSecretName } from "../shared/secrets.js";

const maxWalkedFiles = 100_000;

/** The folder that the tools may use. */
export interface Area {
  /** A real path. */
  root: string;
  /** The root as it was given, which may pass through a link. */
  givenRoot: string;
  /** Real paths. */
  excluded: readonly string[];
  showSecrets: boolean;
  /** Tells the user what was not read. */
  warn(message: string): void;
}

export interface Entry {
  name: string;
  isFolder: boolean;
  isLink: boolean;
  size: number;
}

/** The real location of a path from the model, or an error if that is not the model's to use. */
export function locate(area: Area, path: string): string {
  const written = resolve(area.root, path);
  // Checked before the disk is touched, so that no error tells what exists outside.
  const base = [area.root, area.givenRoot].find((root) => isInside(root, written));
  const real = base && realLocation(asStored(base, written));
  if (!base || !real || !isInside(area.root, real)) {
    throw kangaeError("outside_root", `"${path}" is outside the folder that you may use. Give a path relative to it.`);
  }
  if (isInsideAny(area.excluded, real)) {
    throw kangaeError("excluded_folder", `"${path}" is in a private folder, so you cannot use it.`);
  }
  const names = [relative(base, written), relative(area.root, real)].flatMap((route) => route.split(sep));
  if (!area.showSecrets && names.some(isSecretName)) {
    throw kangaeError("secret_file", `"${path}" may hold secrets, so you cannot use it.`);
  }
  return real;
}

/** Files from a Mac have names such as が in two code points. A model writes one, and to Linux that is another name. */
function asStored(base: string, written: string): string {
  if (written.normalize("NFC") === written.normalize("NFD")) return written;
  let stored = base;
  for (const name of relative(base, written).split(sep)) {
    const spellings = [name, name.normalize("NFC"), name.normalize("NFD")].map((form) => join(stored, form));
    stored = spellings.find((spelling) => existsSync(spelling)) ?? join(stored, name);
  }
  return stored;
}

/** A real path as the model should write it. */
export function shownPath(area: Area, real: string): string {
  return relative(area.root, real).replaceAll(sep, "/");
}

/** The files and folders in a folder, by name, without those that `locate` would refuse. */
export async function entries(area: Area, folder: string): Promise<Entry[]> {
  const found = await Promise.all(
    (await readdir(folder, { withFileTypes: true })).map(async (entry): Promise<Entry[]> => {
      try {
        const stats = await stat(locate(area, join(folder, entry.name)));
        if (!stats.isFile() && !stats.isDirectory()) return [];
        return [{ name: entry.name, isFolder: stats.isDirectory(), isLink: entry.isSymbolicLink(), size: stats.size }];
      } catch {
        return [];
      }
    }),
  );
  return found.flat().sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Every file under a folder. Links to folders are not followed, so that no cycle can form. */
export async function walk(
  area: Area,
  start: string,
  signal: AbortSignal,
): Promise<{ files: string[]; unread: string[] }> {
  const files: string[] = [];
  const unread: string[] = [];
  const folders = [start];
  for (const folder of folders) {
    signal.throwIfAborted();
    const listed = await entries(area, folder).catch((error) => {
      if (folder === start) throw error;
      unread.push(shownPath(area, folder));
      return [];
    });
    for (const { name, isFolder, isLink } of listed) {
      if (!isFolder) files.push(shownPath(area, join(folder, name)));
      else if (!isLink && name !== "node_modules") folders.push(join(folder, name));
    }
    if (files.length > maxWalkedFiles) throw kangaeError("too_many_files", "Over 100,000 files. Give a narrower path.");
  }
  return { files, unread };
}
