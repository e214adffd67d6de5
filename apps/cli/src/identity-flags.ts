import type { JsonObject } from "@kangae/core";
import { usageError } from "./exit.js";
import type { Flags } from "./flags.js";

export const OWNER_FLAG = { owner: { value: "ID", help: "Whom this is for. Another owner's run is refused" } } as const;

export const ACTOR_FLAG = { actor: { value: "NAME", help: "Who answers or cancels, for the record" } } as const;

export const VAR_FLAG = {
  var: { value: "KEY=TEXT", multiple: true, help: "For tools, hooks and instructions. KEY:=JSON gives any value" },
} as const;

/** A value is text unless `:=` says otherwise, so that an id such as 007 or 1e5 keeps its characters. */
export function varsFrom(flags: Flags<typeof VAR_FLAG>): JsonObject | undefined {
  const entries = flags.var?.map((given) => {
    const [, key, isJson, text = ""] = /^([^=＝]+?)(:)?[=＝](.*)$/s.exec(given) ?? [];
    if (!key?.trim() || key === ":") throw usageError("--var takes KEY=TEXT or KEY:=JSON, such as --var plan=pro.");
    try {
      return [key.trim(), isJson ? JSON.parse(text) : text];
    } catch {
      throw usageError(`What follows --var ${key}:= must be JSON, such as true or 5. For text, write ${key}=TEXT.`);
    }
  });
  return entries && Object.fromEntries(entries);
}
