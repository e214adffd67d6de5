import type { Step, Timeline } from "@kangae/timeline";
import { useVirtualizer } from "@tanstack/react-virtual";
import { LoaderCircle, Sparkles, Wrench } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { t } from "../language/index.js";
import { count, duration } from "../model/format.js";
import { listed, type Mark, STATES, summaryOf, titleOf } from "../model/wording.js";

const STEP_HEIGHT = 56;
const MARK_HEIGHT = 30;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface Props {
  timeline: Timeline;
  isRunning: boolean;
  selected?: number;
  /** Whether the arrow keys open each step that they reach, without Enter. */
  opensOnMove?: boolean;
  onOpen(step: number): void;
}

function isStep(row: Step | Mark | undefined): row is Step {
  return row?.kind === "step";
}

/** Only the rows in view are in the page. While the run goes on the list follows it, unless it is scrolled up. */
export const StepList = memo(function StepList(props: Props): ReactNode {
  const { timeline, isRunning, selected, opensOnMove, onOpen } = props;
  const { steps } = timeline;
  const rows = useMemo(() => timeline.rows.flatMap(listed), [timeline]);
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(selected === undefined);
  const [cursor, setCursor] = useState(selected ?? 1);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (isStep(rows[index]) ? STEP_HEIGHT : MARK_HEIGHT),
    overscan: 6,
  });
  const rowOf = (number: number): number => rows.findIndex((row) => isStep(row) && row.call.step === number);
  const selectedRow = selected === undefined ? -1 : rowOf(selected);
  const slowest = steps.reduce((most, { ms = 0 }) => Math.max(most, ms), 1);

  useEffect(() => {
    if (selected === undefined || selectedRow < 0) return;
    isFollowing.current = false;
    setCursor(selected);
    list.scrollToIndex(selectedRow);
  }, [selected, selectedRow, list]);

  useEffect(() => {
    if (isRunning && isFollowing.current && rows.length > 0) scroller.current?.scrollTo(0, list.getTotalSize());
  }, [isRunning, rows.length, list]);

  const lastTop = useRef(0);
  function onScroll(): void {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    if (scrollHeight - scrollTop - clientHeight < MARK_HEIGHT) isFollowing.current = selected === undefined;
    else if (scrollTop < lastTop.current) isFollowing.current = false;
    lastTop.current = scrollTop;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    const opens = event.key === "Enter" || event.key === " ";
    if (steps.length === 0 || (!move && !opens)) return;
    event.preventDefault();
    const next = Math.max(1, Math.min(steps.length, cursor + (move ?? 0)));
    setCursor(next);
    list.scrollToIndex(rowOf(next));
    if (opens || opensOnMove) onOpen(next);
  }

  return (
    <div
      ref={scroller}
      className="step-list"
      role="listbox"
      aria-label={t("Steps")}
      aria-activedescendant={`${id}${cursor}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start, size }) => {
          const row = rows[index] as Step | Mark;
          const style = { height: size, transform: `translateY(${start}px)` };
          if (!isStep(row)) {
            return (
              <div key={index} className="mark" style={style} title={row.text}>
                <b className={row.isWarning ? "warn" : undefined}>{row.label}</b>
                <span>{row.text}</span>
              </div>
            );
          }
          const number = row.call.step;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox holds the focus and takes the keys
            <div
              key={index}
              id={`${id}${number}`}
              className={number === cursor ? "step cursor" : "step"}
              style={style}
              role="option"
              aria-selected={number === selected}
              aria-posinset={number}
              aria-setsize={steps.length}
              onClick={() => onOpen(number)}
            >
              <StepRow step={row} isRunning={isRunning} slowest={slowest} />
            </div>
          );
        })}
      </div>
    </div>
  );
});

const StepRow = memo(function StepRow(props: { step: Step; isRunning: boolean; slowest: number }): ReactNode {
  const { call, result, state, ms } = props.step;
  const summary = summaryOf(props.step);
  const isGoing = state === "open" && props.isRunning;
  const { label, tone } = STATES[state];
  return (
    <>
      <StepIcon step={props.step} isGoing={isGoing} />
      <span className="step-title">
        <span className="muted">{count(call.step)}</span>
        <b>{titleOf(props.step)}</b>
        {label && <span className={tone}>{label}</span>}
      </span>
      <span className="step-time">{ms === undefined ? "" : duration(ms)}</span>
      <span className="step-summary">
        {summary || (result ? t("(empty)") : isGoing ? t("Thinking…") : label ? "" : t("No result yet"))}
      </span>
      {ms !== undefined && (
        <span className="meter">
          <span style={{ width: `${(100 * ms) / props.slowest}%` }} />
        </span>
      )}
    </>
  );
});

export function StepIcon({ step, isGoing = false }: { step: Step; isGoing?: boolean }): ReactNode {
  const isModel = step.call.type === "model-call";
  const Icon = isModel ? Sparkles : Wrench;
  return (
    <span className={`step-icon ${STATES[step.state].tone ?? (isModel ? "accent" : "tool")}`}>
      {isGoing ? <LoaderCircle className="spin" /> : <Icon role="img" aria-label={isModel ? t("Model") : t("Tool")} />}
    </span>
  );
}
