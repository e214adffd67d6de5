// Nothing says which run crashed a process. So the runs that were going at each crash are taken up in ever smaller
// groups, and only one that goes on failing when it is alone gets the blame.

/** By how often a run has been taken up and recorded nothing, how many such runs go at once. */
const GROUP_SIZES = [Infinity, Infinity, 64, 16, 4, 1, 1, 1];

export function isCulprit(fruitlessStarts: number): boolean {
  return fruitlessStarts >= GROUP_SIZES.length;
}

/** Waits for the run's turn or for a signal, and gives the function that ends it. Call that once the run has recorded a result. */
export type Quarantine = (fruitlessStarts: number, signals: AbortSignal[]) => Promise<() => void>;

type Place = { share: number; wake(): void };

export function createQuarantine(): Quarantine {
  const waiting = new Set<Place>();
  const admitted = new Set<Place>();

  function admitNext(): void {
    let used = [...admitted].reduce((sum, { share }) => sum + share, 0);
    for (const place of waiting) {
      used += place.share;
      if (used > 1) return;
      waiting.delete(place);
      admitted.add(place);
      place.wake();
    }
  }

  return async (fruitlessStarts, signals) => {
    const place = { share: 1 / (GROUP_SIZES[fruitlessStarts] ?? 1), wake(): void {} };
    if (place.share === 0 || signals.some(({ aborted }) => aborted)) return () => {};
    await new Promise<void>((wake) => {
      for (const signal of signals) signal.addEventListener("abort", () => wake(), { once: true });
      waiting.add(Object.assign(place, { wake }));
      admitNext();
    });
    return () => {
      if (waiting.delete(place) || admitted.delete(place)) admitNext();
    };
  };
}
