import type { ToolOutcome } from "../journal/entries.js";
import type { Json } from "../types/json.js";
import type { Source } from "../types/result.js";

/** How a call ended, before it is turned into a message. */
export interface Ending extends Pick<ToolOutcome, "effect" | "uncertain" | "denied" | "reused"> {
  value: unknown;
  isError?: boolean;
  sources?: readonly Source[];
  /** What the model should know about how the call was handled. They are no part of the value. */
  remarks?: (string | false | undefined)[];
}

export function failure(text: string): Ending {
  return { value: text, isError: true };
}

export function editRemark(edited: Json | undefined): string | undefined {
  return edited === undefined ? undefined : `The person changed the arguments to ${JSON.stringify(edited)}.`;
}
