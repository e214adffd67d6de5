import type { Ask } from "@kangae/timeline";
import { useRef } from "react";
import { cardName, hasLost } from "./question-card.js";

export interface Asked<Run> {
  name: string;
  run: Run;
  ask: Ask;
}

/** The questions that get a card: those open now or since the page opened, in the order they appeared, and lost races. */
export function useCards<Run extends { runId: string }>(runs: readonly (Run & { asks: Ask[] })[]): Asked<Run>[] {
  const shown = useRef(new Map<string, Asked<Run>>());
  const all = runs.flatMap((run) => run.asks.map((ask) => ({ name: cardName(run.runId, ask), run, ask })));
  const present = new Set(all.map(({ name }) => name));
  for (const [name, gone] of shown.current) {
    if (!present.has(name)) shown.current.set(name, { ...gone, ask: { ...gone.ask, state: "withdrawn" } });
  }
  for (const asked of all.toSorted((a, b) => a.ask.at - b.ask.at)) {
    const { name, run, ask } = asked;
    if (shown.current.has(name) || ask.state === "open" || hasLost(run.runId, ask)) shown.current.set(name, asked);
  }
  return [...shown.current.values()];
}
