import { useState } from "react";
import { recall, remember } from "../storage.js";

export function kept<Value>(name: string): Value | undefined {
  return JSON.parse(recall("sessionStorage", name) ?? "null") ?? undefined;
}

/** State that outlasts its component and a reload, until the tab is closed. Give the component `key={name}`. */
export function useKept<Value extends object>(name: string): [Partial<Value>, (change?: Partial<Value>) => void] {
  const [value, setValue] = useState<Partial<Value>>(() => kept<Value>(name) ?? {});
  /** With no change, forgets it. */
  function update(change?: Partial<Value>): void {
    const next = change ? { ...value, ...change } : {};
    remember("sessionStorage", name, change && JSON.stringify(next));
    setValue(next);
  }
  return [value, update];
}
