import type { Engine } from "../engine/engine.js";
import { toolResultOf } from "../journal/tool-results.js";
import { writesOf } from "../journal/writes.js";
import type { Ending } from "./ending.js";
import { type KnownCall, sameArguments } from "./pending.js";

const REMINDER =
  "That is the result of this same call, which you made earlier and can no longer see, so it was not run now. If it must run a second time, make the call again.";

/** A model whose earlier write was compacted away cannot mean a second one until it has been reminded of the first. */
export function remindOfWrite({ thread: { pool }, log }: Engine, pending: KnownCall): Ending | undefined {
  const { id, call, prepared, scope } = pending;
  if (!scope.guard.hasForgotten() || prepared.spec.effect !== "write") return undefined;
  if (log.questionsOf.has(id) || log.toolStarts.has(id)) return undefined;
  const isSame = sameArguments(pending);
  const twin = writesOf(pool, log).findLast((write) => write.call.name === call.name && isSame(write));
  if (!twin?.outcome || twin.state !== "done" || !scope.guard.hasForgotten(twin.call.id)) return undefined;
  const { value } = toolResultOf(pool, twin.call, twin.outcome);
  return { value, effect: "write", reused: twin.id, remarks: [REMINDER] };
}
