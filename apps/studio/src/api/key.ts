import { useSyncExternalStore } from "react";
import { recall, remember } from "../storage.js";

let key = recall("sessionStorage", "key");
let isRefused = false;
const listeners = new Set<() => void>();

/** `kangae serve` prints a URL with its token. It is taken out of the address, which people copy. */
function takeToken(): void {
  const [, token] = /^#token=([\w-]+)$/.exec(location.hash) ?? [];
  if (!token) return;
  history.replaceState(null, "", "#/");
  setApiKey(token);
}
takeToken();
addEventListener("hashchange", takeToken);

export function apiKey(): string | undefined {
  return key;
}

export function setApiKey(value: string | undefined): void {
  key = value;
  remember("sessionStorage", "key", value);
  setRefused(false);
}

export function setRefused(value: boolean): void {
  isRefused = value;
  for (const listener of listeners) listener();
}

/** Whether the server has asked for a key, or for a better one. */
export function useIsRefused(): boolean {
  return useSyncExternalStore(subscribe, () => isRefused);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
