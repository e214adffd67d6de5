import { firstDifference, type Totals } from "@kangae/timeline";
import { type ReactNode, useCallback } from "react";
import type { Run } from "../api/client.js";
import { type RunView, useRun } from "../api/use-run.js";
import { t } from "../language/index.js";
import { cost, count, duration, shortLine } from "../model/format.js";
import { Panels } from "../panels/panels.js";
import { goTo, hrefOf } from "../route.js";
import { Drafts, Outcome } from "../run/outcome.js";
import { StepList } from "../run/step-list.js";
import { Unloaded } from "../run/unloaded.js";
import { Problem } from "../ui/states.js";
import { StatusBadge } from "../ui/status.js";

const MEASURES: [string, keyof Totals, (value: number) => string][] = [
  [t("Model calls"), "modelCalls", count],
  [t("Tool calls"), "toolCalls", count],
  [t("Tokens in"), "inputTokens", count],
  [t("Tokens out"), "outputTokens", count],
  [t("Cost"), "usd", cost],
  [t("Time"), "ms", duration],
];

export function ComparePage({ runId, otherId }: { runId: string; otherId: string }): ReactNode {
  const left = useRun(runId);
  const right = useRun(otherId);
  if (!left.run || left.isMissing) return <Unloaded view={left} />;
  if (!right.run || right.isMissing) return <Unloaded view={right} />;
  const difference = firstDifference(left.timeline, right.timeline);
  const parting = typeof difference === "number" ? difference : undefined;

  return (
    <>
      <header className="page-header">
        <div className="heading">
          <h1>{t("Side by side")}</h1>
          <p className="muted">
            {parting && t("The runs first differ at step {step}.", { step: parting })}
            {difference === "end" && t("Every step had the same result, but the runs ended differently.")}
            {!difference && t("Every step had the same result.")}
          </p>
        </div>
      </header>
      <Problem>{left.problem ?? right.problem}</Problem>
      <div className="scroll">
        <div className="compare">
          <Side name="A" run={left.run} view={left} other={right.timeline.totals} parting={parting} />
          <Side name="B" run={right.run} view={right} other={left.timeline.totals} parting={parting} />
        </div>
      </div>
    </>
  );
}

function Side(props: { name: string; run: Run; view: RunView; other: Totals; parting?: number }): ReactNode {
  const { name, run, view, other, parting } = props;
  const { runId } = run;
  const isRunning = view.isExecuting;
  const open = useCallback((step: number): void => goTo({ page: "run", runId, step }), [runId]);
  return (
    <section className="side" aria-label={t("Run {name}", { name })}>
      <div className="heading">
        <h2>
          <a href={hrefOf({ page: "run", runId })}>
            <span className="letter">{name}</span> {shortLine(run.task)}
          </a>
        </h2>
        <p>
          <StatusBadge status={run.status} />
          <span className="muted">{[run.strategy, run.model].join(" · ")}</span>
        </p>
      </div>
      <dl className="card measures">
        {MEASURES.map(([label, key, format]) => {
          const value = view.timeline.totals[key];
          const share = value && other[key] !== undefined ? value / Math.max(value, other[key]) : 0;
          return (
            <div key={key}>
              <dt>{label}</dt>
              <dd>
                <span className="meter">
                  <span style={{ width: `${100 * share}%` }} />
                </span>
                <span>{value === undefined ? t("Unknown") : format(value)}</span>
              </dd>
            </div>
          );
        })}
      </dl>
      <div className="stack">{isRunning ? <Drafts drafts={view.drafts} /> : <Outcome run={run} />}</div>
      <div className="card">
        <StepList timeline={view.timeline} isRunning={isRunning} selected={parting} onOpen={open} />
      </div>
      <div className="stack">
        <Panels runId={runId} timeline={view.timeline} isRunning={isRunning} />
      </div>
    </section>
  );
}
