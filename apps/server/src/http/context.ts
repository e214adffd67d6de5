import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { Identity } from "../identity.js";
import type { Log } from "../log.js";
import type { Backend } from "../runs/backend.js";
import type { Owner, Runs } from "../runs/service.js";
import type { Watch } from "../runs/watch.js";
import type { Settings } from "../settings.js";

export type Env = {
  Bindings: { context: unknown };
  /** `release` gives up the response's place among the open streams. */
  Variables: { identity: Identity; owner: Owner; body: unknown; release?: () => void };
};
export type App = OpenAPIHono<Env>;
export type Call = Context<Env>;

/** What the routes work with. */
export interface Services {
  backend: Backend;
  runs: Runs;
  streams: Streams;
  settings: Settings;
  log: Log;
  basePath: string;
  draining: AbortSignal;
}

/** The responses that stay open to follow a run. */
export interface Streams {
  /**
   * Takes a place for this response, before any run is started for it, and returns the function that begins its watch.
   * The place and the watch end with the response.
   */
  reserve(c: Call): (runId: string, after?: number) => Watch;
  idle(): Promise<void>;
  closeAll(): void;
}
