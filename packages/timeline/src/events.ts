import type { RecordedEvent } from "@kangae/core";

export type EventOf<Type> = Extract<RecordedEvent, { type: Type }>;

export function isUnder(path: string, scope: string): boolean {
  return path === scope || path.startsWith(`${scope}/`);
}
