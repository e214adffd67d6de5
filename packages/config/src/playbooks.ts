import { resolve } from "node:path";
import type { Playbook } from "@kangae/core";

type Given = string | false | Playbook | undefined;

/** Reads each file once, since a server builds its agents many times. With `onUnreadable`, a bad file gives none. */
export function playbookLoader(
  onUnreadable?: (message: string) => void,
): (given: Given, dir: string) => Promise<Playbook | undefined> {
  const loaded = new Map<string, Playbook>();
  return async (given, dir) => {
    if (typeof given !== "string") return given || undefined;
    const file = resolve(dir, given);
    try {
      const playbook = loaded.get(file) ?? (await (await import("@kangae/learn")).readPlaybook(file));
      loaded.set(file, playbook);
      return playbook;
    } catch (error) {
      if (!onUnreadable) throw error;
      onUnreadable(`${(error as Error).message} The run goes on with what it was given from it.`);
      return undefined;
    }
  };
}
