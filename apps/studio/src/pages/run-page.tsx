import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import type { Catalogue, Detail } from "../api/client.js";
import { announceChange } from "../api/use-polled.js";
import { type RunView, useRun } from "../api/use-run.js";
import { useThread } from "../api/use-thread.js";
import { plural, t } from "../language/index.js";
import { cost, count, duration, shortLine } from "../model/format.js";
import { goTo } from "../route.js";
import { Conversation } from "../run/conversation.js";
import { Inspector } from "../run/inspector.js";
import { RunActions } from "../run/run-actions.js";
import { Stats } from "../run/stats.js";
import { StepList } from "../run/step-list.js";
import { Unloaded } from "../run/unloaded.js";
import { Problem } from "../ui/states.js";
import { StatusBadge } from "../ui/status.js";
import { useAction } from "../ui/use-action.js";
import { useShortcut } from "../ui/use-shortcut.js";

interface Props {
  runId: string;
  step?: number;
  catalogue: Catalogue;
}

export function RunPage(props: Props): ReactNode {
  const view = useRun(props.runId);
  return view.run && !view.isMissing ? <LoadedRun {...props} run={view.run} view={view} /> : <Unloaded view={view} />;
}

function LoadedRun({ runId, step, catalogue, run, view }: Props & { run: Detail; view: RunView }): ReactNode {
  const { timeline, refresh } = view;
  const { turns, problem: outage } = useThread(run.threadId);
  const problem = view.problem ?? outage;
  const { steps, totals } = timeline;
  const action = useAction();
  // Only a narrow window has to choose between the two.
  const [tab, setTab] = useState<"reasoning" | "steps">("reasoning");
  const aside = useRef<HTMLElement>(null);
  const opened = step === undefined ? undefined : steps[step - 1];
  const isOpen = opened !== undefined;

  function focusSteps(): void {
    setTab("steps");
    requestAnimationFrame(() => aside.current?.querySelector<HTMLElement>("[role=listbox]")?.focus());
  }
  const open = useCallback(
    (number?: number): void => goTo({ page: "run", runId, step: number }, { replace: isOpen }),
    [runId, isOpen],
  );
  useShortcut("s", focusSteps);
  useEffect(announceChange, [run.status]);

  // A run that has stopped sends no events, so its thread tells what another tab has done to it.
  useEffect(() => {
    if (turns && (run.status !== "running" || turns.length === 0)) refresh();
  }, [turns]);

  return (
    <>
      <title>{`${shortLine(run.task, 60)} · Kangae Studio`}</title>
      <header className="page-header">
        <div className="heading">
          <h1>{shortLine(run.task)}</h1>
          <p>
            <StatusBadge status={run.status} />
            <span className="muted">{[run.agent, run.strategy, run.model].join(" · ")}</span>
          </p>
        </div>
        <RunActions run={run} view={view} action={action} />
      </header>
      <Problem>{action.problem ?? (problem && `${problem} ${t("Studio keeps trying.")}`)}</Problem>
      {!opened && (
        <div className="tabs">
          <button type="button" aria-pressed={tab === "reasoning"} onClick={() => setTab("reasoning")}>
            {t("Reasoning")}
          </button>
          <button type="button" aria-pressed={tab === "steps"} onClick={() => setTab("steps")}>
            {plural("{n} steps", steps.length)}
          </button>
        </div>
      )}
      <div className="run" data-shows={opened ? "step" : tab}>
        <Conversation run={run} view={view} turns={turns ?? []} catalogue={catalogue} />
        {opened && (
          <Inspector
            runId={runId}
            step={opened}
            stepCount={steps.length}
            canFork={run.canExecute}
            onOpen={(number) => {
              open(number);
              if (number === undefined) focusSteps();
            }}
          />
        )}
        <aside className="steps" ref={aside}>
          <Stats
            figures={{
              [t("Steps")]: count(steps.length),
              [t("Tokens")]: count(totals.inputTokens + totals.outputTokens),
              [t("Cost")]: cost(totals.usd),
              [t("Time")]: duration(totals.ms),
            }}
          />
          {steps.length === 0 && <p className="hint">{t("Each model call and tool call appears here.")}</p>}
          <StepList
            timeline={timeline}
            isRunning={view.isExecuting}
            selected={opened && step}
            opensOnMove={isOpen}
            onOpen={open}
          />
        </aside>
      </div>
    </>
  );
}
