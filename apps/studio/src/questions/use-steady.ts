import { type RefObject, useEffect, useRef, useState } from "react";

/** Longer than a double click, and about as long as it takes to see that something has changed. */
const SETTLE_MS = 600;
const CHECK_MS = 100;

/**
 * A card that has just appeared or been pushed along may lie under a pointer that was aimed at something else, so it
 * takes no answer until it has been still for a moment. The person's own scrolling does not count as moving.
 */
export function useSteady(card: RefObject<HTMLElement | null>, isWatched: boolean): [boolean, () => boolean] {
  const [isSteady, setSteady] = useState(false);
  const check = useRef((): boolean => false);
  useEffect(() => {
    if (!isWatched) return;
    let place = Number.NaN;
    let since = 0;
    check.current = (): boolean => {
      const top = card.current?.getBoundingClientRect().top ?? 0;
      const now = top + (card.current?.closest(".scroll")?.scrollTop ?? 0);
      if (!(Math.abs(now - place) < 2)) [place, since] = [now, performance.now()];
      const hasSettled = performance.now() - since >= SETTLE_MS;
      setSteady(hasSettled);
      return hasSettled;
    };
    check.current();
    const timer = setInterval(check.current, CHECK_MS);
    return () => clearInterval(timer);
  }, [card, isWatched]);
  return [isSteady, () => check.current()];
}
