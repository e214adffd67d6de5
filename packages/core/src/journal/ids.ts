import { randomBytes } from "node:crypto";

let lastTime = 0;

/** Sorts by time of creation, also within one millisecond of one process. */
export function newId(prefix: "run" | "thread"): string {
  lastTime = Math.max(lastTime + 1, Date.now() * 36);
  return `${prefix}_${lastTime.toString(36).padStart(10, "0")}${randomBytes(4).toString("hex")}`;
}

/** The scope of an effect: `react/generate#2` is in `react`. */
export function pathOf(id: string): string {
  return id.slice(0, id.lastIndexOf("/"));
}

/** The path that every effect of a run is under, whatever its strategy and however often that has restarted. */
export const WHOLE_RUN = "";

/** What a hook's decision on a run's input is recorded under. It is in no scope. */
export const INPUT_ID = "/input";

export function isUnder(id: string, path: string): boolean {
  return path === WHOLE_RUN || (id.startsWith(path) && id[path.length] === "/");
}

export function rootOf(id: string): string {
  return id.slice(0, id.indexOf("/"));
}

/** The ids of the flow tools below `path` that the effect happened inside, outermost first. */
export function flowsAround(id: string, path: string): string[] {
  const ends = [...id.matchAll(/\/tool#\d+(?=\/)/g)].filter(({ index }) => index >= path.length);
  return ends.map((match) => id.slice(0, match.index + match[0].length));
}

/** Whether the effect happened inside a flow tool that was called under `path`. */
export function isInsideTool(id: string, path: string): boolean {
  return pathOf(id).includes("/tool#", path.length);
}

/** The engine's own call on behalf of an effect. No strategy awaits it, so it is outside the order of delivery. */
export function summaryId(id: string, count: number): string {
  return `${id}+summary${count}`;
}

export function isSummaryId(id: string): boolean {
  return /\+summary\d+$/.test(id);
}

/** The effect that admits, validates and approves a call to a flow tool. */
export function clearanceId(id: string): string {
  return `${id}+clearance`;
}
