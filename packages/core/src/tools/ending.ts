import type { ToolOutcome } from "../journal/entries.js";
import type { Json } from "../types/json.js";
import type { Source } from "../types/result.js";
import { fingerprint } from "../values/json.js";
import { isObject } from "../values/object.js";

/** How a call ended, before it is turned into a message. */
export interface Ending extends Pick<ToolOutcome, "effect" | "uncertain" | "threw" | "denied" | "reused"> {
  value: unknown;
  isError?: boolean;
  sources?: readonly Source[];
  /** What the model should know about how the call was handled. They are no part of the value. */
  remarks?: (string | false | undefined)[];
}

export function failure(text: string): Ending {
  return { value: text, isError: true };
}

/** Names the arguments and not their values, which may come from `vars`. One that the model never gave is no news to it. */
export function hookRemark(given: Json, replaced: Json | undefined): string | undefined {
  if (!isObject(given) || !isObject(replaced)) return undefined;
  const changed = Object.keys(given).filter((key) => fingerprint(given[key]) !== fingerprint(replaced[key]));
  return changed.length > 0
    ? `The application changed these arguments before the call ran: ${changed.join(", ")}.`
    : undefined;
}

export function editRemark(edited: Json | undefined): string | undefined {
  return edited === undefined ? undefined : `The person changed the arguments to ${JSON.stringify(edited)}.`;
}
