import type { Selection } from "@kangae/config";
import type { RunTrace } from "@kangae/core";
import type { Choice } from "../catalog.js";

/** What a run keeps in `meta.server`, so that any process of the same deployment can execute it. */
export type Origin = Choice & {
  /** Tells apart servers that share one SQLite file and have different agents. */
  deployment: string;
  /** Hashes of the idempotency key, and of the request that it came with. */
  key?: string;
  digest?: string;
};

/** Nothing for a run of the command line or of another deployment, whose agent this process does not have. */
export function originOf({ meta }: RunTrace, deployment: string): Origin | undefined {
  const origin = meta?.server as Origin | undefined;
  return origin?.deployment === deployment ? origin : undefined;
}

/** What a run keeps in `meta.cli`: where its agent was built, and with which flags. */
export type Build = { cwd: string; config: string | false; selection: Selection };

/**
 * Whether a server that was started again with other flags may take the run over when a person answers it. Tools may
 * have come or gone, but none may point elsewhere: a write that was asked for in one folder must not land in another.
 */
export function mayAdopt({ meta }: RunTrace, now: Build): boolean {
  const was = meta?.cli as Build | undefined;
  if (was?.cwd !== now.cwd || was.config !== now.config || was.selection.agent !== now.selection.agent) return false;
  const [before, after] = [was.selection.tools, now.selection.tools];
  if (!before || !after) return before === after;
  const familyOf = (tool: string): string | undefined => tool.split(":")[0];
  const gone = new Set(before.filter((tool) => !after.includes(tool)).map(familyOf));
  return after.every((tool) => before.includes(tool) || !gone.has(familyOf(tool)));
}
