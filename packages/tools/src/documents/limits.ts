import { kangaeError } from "@kangae/core";

export const maxFileBytes = 50 * 1024 * 1024;
export const maxUnpackedBytes = 200 * 1024 * 1024;
const maxSheets = 1000;
const maxCells = 5_000_000;
export const maxPages = 5000;

export function checkFileSize(bytes: number): void {
  if (bytes > maxFileBytes) throw tooLarge("is over 50 MB");
}

export function checkSheetCount(count: number): void {
  if (count > maxSheets) throw tooLarge("has over 1,000 sheets");
}

export function checkCellCount(count: number): void {
  if (count > maxCells) throw tooLarge("has over 5,000,000 cells");
}

export function tooLarge(excess: string): Error {
  return kangaeError("file_too_large", `The file ${excess}. Split it.`);
}

export function unreadable(reason: string, cause?: unknown): Error {
  return kangaeError("unreadable_file", reason, cause);
}

export function damaged(cause?: unknown): Error {
  return unreadable("It is damaged. Open it and save it again.", cause);
}

export function locked(): Error {
  return unreadable("It needs a password. Save a copy without one.");
}
