import { useRef, useState } from "react";
import { announceChange } from "../api/use-polled.js";

export interface Action {
  /** Does nothing while earlier work is still going. */
  perform(work: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  problem?: string;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "perform">>({ isBusy: false });
  const isGoing = useRef(false);
  async function perform(work: () => Promise<unknown>): Promise<void> {
    if (isGoing.current) return;
    isGoing.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, problem: (error as Error).message });
    }
    isGoing.current = false;
    announceChange();
  }
  return { ...state, perform };
}
