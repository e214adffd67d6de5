import type { JsonObject } from "./json.js";

/** Whom a run acts for. The model sees none of it. */
export interface RunContext {
  /** Frozen, and empty if the run was given none. */
  vars: Readonly<JsonObject>;
  owner?: string;
}

export interface OwnerOptions {
  /** Whom this is done for. Another owner's run is treated as one that does not exist. Left out, any run is open. */
  owner?: string;
}

export interface ActorOptions extends OwnerOptions {
  /** Who answers or cancels. It is recorded, and grants nothing. */
  actor?: string;
}

/** A function is called again on each resume, so it should depend only on its argument. */
export type Instructions = string | ((context: RunContext) => string);
