import type { Write } from "../journal/entries.js";
import { clip } from "../values/text.js";

// What a person is told when the engine, and not a tool's policy, asks for approval.

const MAX_QUOTED_LENGTH = 300;

export function wouldRunAgain({ call }: Write): string {
  return `${call.name} has already run with these arguments, and would run again.`;
}

export function ranInOriginal(write: Write): string {
  return `${described(write)} in the run that this one was forked from.`;
}

export function mayBeRepeated(write: Write): string {
  return `${described(write)}, and this call may repeat it.`;
}

export function threwBefore({ call }: Write): string {
  return `${call.name} failed with these arguments before, and may have taken effect even so.`;
}

export function mayBeOutOfDate({ call: { name } }: Write): string {
  return `${name} has already run with these arguments, but other writes have followed, so its result may be out of date. Deny to have this program use the earlier results of ${name}.`;
}

function described({ call, edited, state }: Write): string {
  const input = clip(JSON.stringify(edited ?? call.input), MAX_QUOTED_LENGTH);
  return `${call.name} ${input} ${state === "unknown" ? "may have" : "has"} already run`;
}
