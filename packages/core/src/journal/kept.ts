import type { JsonObject } from "../types/json.js";
import { isInsideTool, isUnder } from "./ids.js";
import type { Pool } from "./pool.js";
import type { RunLog } from "./run-log.js";

/** `state` with what the strategies under `path` have kept. An agent that is used as a tool has no share in it. */
export function withKept(pool: Pool, run: RunLog, path: string, state: JsonObject): JsonObject {
  const own = [...run.kept.values()].filter(({ id }) => isUnder(id, path) && !isInsideTool(id, path));
  return { ...state, ...Object.fromEntries(own.map(({ key, value }) => [key, pool.get(value)])) };
}
