import { type Thought, treeOf } from "@kangae/timeline";
import { Network } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural, t } from "../language/index.js";
import { Card, type PanelProps } from "./card.js";

const ROW_HEIGHT = 76;
/** In pixels: the width of the root's dot, the gap that edges cross, and the least width of a thought. */
const ROOT = 14;
const GAP = 36;
const LEAST_WIDTH = 150;

const FATES: Record<Thought["fate"], string> = {
  winning: t("winning"),
  best: t("best, not solved"),
  kept: t("kept"),
  "dead end": t("dead end"),
  pruned: t("pruned"),
};

export function TreePanel({ notes, path, timeline, isRunning }: PanelProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [openId, setOpenId] = useState<number>();
  const { columns, total, hidden } = treeOf(notes, showsAll, timeline.ending);
  const height = ROW_HEIGHT * Math.max(1, ...columns.map(({ length }) => length));
  const middleOf = (column: readonly Thought[], index: number): number =>
    height / 2 + ROW_HEIGHT * (index - (column.length - 1) / 2);
  const opened = columns.flat().find(({ id }) => id === openId);

  const aside = (
    <>
      {plural("{n} thoughts", Math.max(0, total - 1))}
      {(hidden > 0 || showsAll) && (
        <button type="button" className="button small" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("Show the best") : t("Show {n} more", { n: hidden })}
        </button>
      )}
    </>
  );
  return (
    <Card icon={Network} title={t("Thought tree")} path={path} aside={aside}>
      <div className="tree">
        <div className="tree-root" style={{ height, width: ROOT }} title={t("The task")} />
        {columns.length < 2 && <p className="hint">{isRunning ? t("Proposing…") : t("No thought was usable.")}</p>}
        {columns.slice(1).map((column, depth) => {
          const parents = columns[depth] ?? [];
          return (
            <div key={column[0]?.id} className="tree-level" style={{ minWidth: GAP + LEAST_WIDTH }}>
              <svg width={GAP} height={height} aria-hidden="true">
                {column.map(({ id, parent, fate }, index) => {
                  const parentIndex = parents.findIndex((other) => other.id === parent);
                  const from = middleOf(parents, parentIndex);
                  const to = middleOf(column, index);
                  return (
                    <path key={id} data-fate={fate} d={`M0 ${from}C${GAP / 2} ${from} ${GAP / 2} ${to} ${GAP} ${to}`} />
                  );
                })}
              </svg>
              <ol aria-label={t("Depth {n}", { n: depth + 1 })}>
                {column.map((thought) => (
                  <li key={thought.id} style={{ height: ROW_HEIGHT }}>
                    <ThoughtButton
                      thought={thought}
                      isOpen={thought === opened}
                      onClick={() => setOpenId(thought === opened ? undefined : thought.id)}
                    />
                  </li>
                ))}
              </ol>
            </div>
          );
        })}
      </div>
      {opened && <p className="card-foot text">{opened.thought ?? opened.text}</p>}
    </Card>
  );
}

function ThoughtButton({
  thought,
  isOpen,
  onClick,
}: {
  thought: Thought;
  isOpen: boolean;
  onClick(): void;
}): ReactNode {
  const { text, score, fate } = thought;
  return (
    <button type="button" className="thought" data-fate={fate} aria-pressed={isOpen} onClick={onClick}>
      <span className="thought-text">{text}</span>
      <span className="thought-meta">
        <span>{FATES[fate]}</span>
        <b>{score === null ? "" : score.toFixed(2)}</b>
      </span>
    </button>
  );
}
