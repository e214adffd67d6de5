import { type JsonObject, kangaeError } from "@kangae/core";

/** Whom a request comes from. */
export interface Identity {
  /** Whose threads it sees and makes: a user or a team. Only an operator may have none, and then sees everyone's. */
  owner?: string;
  /** Recorded with its answers and cancellations. Default: the owner. */
  actor?: string;
  /** For the turn that it starts. The request cannot replace them. */
  vars?: JsonObject;
  /** May also replace an agent's strategy, read its prompts, fork a run, and settle a write that is in doubt. */
  isOperator?: boolean;
}

type Found = Identity | null | undefined | false;

/** Nothing refuses the request with 401. It is called before the body is read, and must leave the body alone. */
export type Authenticate<Context> = (request: Request, context: Context) => Found | Promise<Found>;

export function checkIdentity(found: Found): Identity {
  if (!found) throw kangaeError("unauthorized", "Log in first.");
  const { owner, actor = owner, vars } = found;
  const isOperator = found.isOperator === true;
  // A session without a user must not pass for the caller who sees everyone's runs.
  if (owner === undefined ? isOperator : typeof owner === "string" && owner !== "")
    return { owner, actor, vars, isOperator };
  throw kangaeError("invalid_config", "authenticate must give { owner } with a string that is not empty, or nothing.");
}

export function checkIsOperator({ isOperator }: Identity, action: string): void {
  if (!isOperator) throw kangaeError("forbidden", `Only an operator may ${action}.`);
}
