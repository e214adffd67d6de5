import { useSyncExternalStore } from "react";

export type Route =
  | { page: "new" | "inbox" }
  | { page: "run"; runId: string; step?: number }
  | { page: "compare"; runId: string; otherId: string };

export function hrefOf(route: Route): string {
  if (route.page === "compare") return `#/compare/${route.runId}/${route.otherId}`;
  if (route.page !== "run") return route.page === "inbox" ? "#/inbox" : "#/";
  return `#/runs/${route.runId}${route.step ? `/steps/${route.step}` : ""}`;
}

/** With `replace`, Back skips this page, as it should when walking through steps. */
export function goTo(route: Route, { replace = false }: { replace?: boolean } = {}): void {
  if (replace) location.replace(hrefOf(route));
  else location.assign(hrefOf(route));
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  if (hash === "#/inbox") return { page: "inbox" };
  const [, runId, step] = /^#\/runs\/([\w-]+)(?:\/steps\/(\d+))?$/.exec(hash) ?? [];
  if (runId) return { page: "run", runId, step: step ? Number(step) : undefined };
  const [, left, right] = /^#\/compare\/([\w-]+)\/([\w-]+)$/.exec(hash) ?? [];
  return left && right ? { page: "compare", runId: left, otherId: right } : { page: "new" };
}

function onHashChange(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}
