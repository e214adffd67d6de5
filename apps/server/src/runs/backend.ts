import type { Store } from "@kangae/core";
import type { Catalog } from "../catalog.js";
import type { Newsroom } from "./news.js";

/** Where a server's runs are kept and executed: in this process on SQLite, or by workers on PostgreSQL. */
export interface Backend {
  store: Store;
  catalog: Catalog;
  newsroom: Newsroom;
  deployment: string;
  /** What `kangae resume` and `kangae fork` need to find the config again. */
  project: { cwd: string; config: string | false };
  /** Begins to take up the runs that were left unfinished. */
  recover(): void;
  /** Has a `running` run executed. It never rejects: the run is stored, and a sweep finds it if this fails. */
  dispatch(runId: string): Promise<void>;
  /** Follows a cancellation in the store, and resolves when the run is no longer being executed. */
  interrupt(runId: string): Promise<void>;
  countRunning(): number | Promise<number>;
  drain(): Promise<void>;
  close(): Promise<void>;
}
