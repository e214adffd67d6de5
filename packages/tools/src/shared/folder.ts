import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { kangaeError } from "@kangae/core";

/** The real path of a folder named in a tool's options. `option` says which, for the error. */
export function existingFolder(path: string, option: string): string {
  if (!path) throw kangaeError("invalid_option", `Set ${option} to a folder.`);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw kangaeError("folder_not_found", `"${path}" is not a folder. Set ${option} to one that exists.`);
  }
  return realpathSync.native(path);
}

/** The real paths of a tool's `exclude` option. They need not exist yet. */
export function excludedFolders(exclude: readonly string[] = [], root: string): string[] {
  const folders = exclude.map((folder) => realLocation(folder));
  const covering = folders.find((folder) => isInside(folder, root));
  if (covering) {
    throw kangaeError(
      "invalid_option",
      `"${root}" is within "${covering}", which tools may not open. Use another folder, or move the private one.`,
    );
  }
  return folders;
}

export function isInsideAny(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => isInside(folder, path));
}

/** Whether `path` is `folder` or lies under it. It compares names, and follows no link. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** Where a path leads once its links are followed, even if its last parts do not exist yet. */
export function realLocation(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(absolute) === absolute) throw error;
    const parent = realLocation(dirname(absolute));
    const entry = join(parent, basename(absolute));
    const isDanglingLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDanglingLink ? realLocation(resolve(parent, readlinkSync(entry))) : entry;
  }
}
