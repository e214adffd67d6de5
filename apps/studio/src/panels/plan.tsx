import { revisionsOf } from "@kangae/timeline";
import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleMinus,
  CircleX,
  ListChecks,
  LoaderCircle,
  TriangleAlert,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { t } from "../language/index.js";
import { Card, type PanelProps } from "./card.js";

const MARKS: Record<string, ReactNode> = {
  pending: <Circle className="muted" role="img" aria-label={t("To do")} />,
  running: <LoaderCircle className="accent spin" role="img" aria-label={t("Running")} />,
  paused: <CircleDot className="warn" role="img" aria-label={t("Started")} />,
  done: <CircleCheck className="good" role="img" aria-label={t("Done")} />,
  failed: <CircleX className="bad" role="img" aria-label={t("Failed")} />,
  stopped: <CircleDot className="muted" role="img" aria-label={t("Stopped")} />,
  unknown: <TriangleAlert className="warn" role="img" aria-label={t("May have happened")} />,
  skipped: <CircleMinus className="muted" role="img" aria-label={t("Not run")} />,
};

export function PlanPanel({ notes, path, timeline, isRunning }: PanelProps): ReactNode {
  const revisions = revisionsOf(notes, timeline);
  const [chosen, setChosen] = useState<number>();
  const shown = revisions[chosen ?? revisions.length - 1];
  if (!shown) return null;

  function markOf(status: string): ReactNode {
    if (status === "running") return isRunning ? MARKS.running : MARKS.paused;
    return Object.hasOwn(MARKS, status) ? MARKS[status] : MARKS.pending;
  }

  const switcher = revisions.length > 1 && (
    <div className="segments">
      {revisions.map(({ revision }, index) => (
        <button
          key={revision}
          type="button"
          aria-pressed={revision === shown.revision}
          onClick={() => setChosen(index === revisions.length - 1 ? undefined : index)}
        >
          {revision === 0 ? t("First") : t("Revision {revision}", { revision })}
        </button>
      ))}
    </div>
  );
  const done = shown.steps.filter(({ status }) => status === "done").length;
  return (
    <Card
      icon={ListChecks}
      title={t("Plan")}
      path={path}
      aside={switcher || t("{done} of {all} done", { done, all: shown.steps.length })}
    >
      <div className="card-body">
        <p className="goal">{shown.goal}</p>
        <ol className="checklist">
          {shown.steps.map(({ number, step, tool, status, needs, isNew }) => (
            <li key={number}>
              {markOf(status)}
              <span className="text">
                {needs && <span className="muted">{number}. </span>}
                {step}{" "}
                {needs && needs.length > 0 && (
                  <span className="badge muted">{t("after {steps}", { steps: needs.join(", ") })}</span>
                )}{" "}
                {isNew && <span className="badge accent">{t("new")}</span>}
              </span>
              {tool !== "none" && <code>{tool}</code>}
            </li>
          ))}
          {shown.dropped.map(({ number, step }) => (
            <li key={`dropped ${number}`}>
              {MARKS.skipped}
              <del className="text muted">{step}</del>
            </li>
          ))}
        </ol>
        {shown.reason && (
          <p className="lesson">
            <b>{t("Why it changed")}</b> {shown.reason}
          </p>
        )}
        {shown.endedEarly && shown.steps.some(({ status }) => status === "skipped") && (
          <p className="muted">{t("The planner finished without the remaining steps.")}</p>
        )}
      </div>
    </Card>
  );
}
