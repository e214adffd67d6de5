import { CircleStop, Columns2, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cancelRun, type Detail, deleteThread, listRuns, resumeRun } from "../api/client.js";
import { useLoaded } from "../api/use-loaded.js";
import type { RunView } from "../api/use-run.js";
import { t } from "../language/index.js";
import { goTo, hrefOf } from "../route.js";
import { remember } from "../storage.js";
import { Confirm } from "../ui/confirm.js";
import { Dialog } from "../ui/dialog.js";
import type { Action } from "../ui/use-action.js";
import { useShortcut } from "../ui/use-shortcut.js";
import { RunLink } from "./run-link.js";

interface Props {
  run: Detail;
  view: RunView;
  action: Action;
}

export function RunActions({ run, view, action }: Props): ReactNode {
  const { runId, threadId, status, isLatest, canExecute } = run;
  const { ending, asks } = view.timeline;
  const [dialog, setDialog] = useState<"compare" | "delete" | "cancel">();
  const close = (): void => setDialog(undefined);
  useShortcut("c", () => setDialog("compare"));
  const isAsking = asks.some(({ state }) => state === "open");
  const canResume = isLatest && canExecute && ending && !ending.isOver && !(status === "suspended" && isAsking);

  const control = (label: string, icon: ReactNode, onClick: () => void): ReactNode => (
    <button type="button" className="button" aria-label={label} disabled={action.isBusy} onClick={onClick}>
      {icon}
      <span className="wide-only">{label}</span>
    </button>
  );

  async function remove(): Promise<void> {
    await deleteThread(threadId);
    remember("sessionStorage", `message ${threadId}`, undefined);
    goTo({ page: "new" });
  }

  return (
    <div className="actions">
      {canResume && control(t("Resume"), <Play />, () => action.perform(() => resumeRun(runId).finally(view.refresh)))}
      {(status === "running" || status === "suspended") &&
        control(t("Cancel"), <CircleStop />, () => setDialog("cancel"))}
      {control(t("Compare"), <Columns2 />, () => setDialog("compare"))}
      {status !== "running" && (
        <button
          type="button"
          className="icon"
          aria-label={t("Delete conversation")}
          onClick={() => setDialog("delete")}
        >
          <Trash2 />
        </button>
      )}
      {dialog === "cancel" && (
        <Confirm
          title={t("Cancel this run?")}
          action={t("Cancel the run")}
          isDestructive
          onConfirm={() => cancelRun(runId).then(close).finally(view.refresh)}
          onClose={close}
        >
          {t("It cannot be resumed. What its tools have done stays done, and a write in progress may still happen.")}
        </Confirm>
      )}
      {dialog === "delete" && (
        <Confirm
          title={t("Delete this conversation?")}
          action={t("Delete")}
          isDestructive
          onConfirm={remove}
          onClose={close}
        >
          {t("Every turn of it is removed for good. Forks of it are kept.")}
        </Confirm>
      )}
      {dialog === "compare" && (
        <Dialog title={t("Compare with another run")} onClose={close}>
          <Partners run={run} />
        </Dialog>
      )}
    </div>
  );
}

const listRecent = (): ReturnType<typeof listRuns> => listRuns({ limit: 40 });

function Partners({ run }: { run: Detail }): ReactNode {
  const { runId, forkOf } = run;
  const others = (useLoaded(listRecent).value?.runs ?? []).filter((other) => other.runId !== runId);
  // The same task under another strategy is the likeliest partner after a parent.
  const isSameTask = ({ task }: { task: string }): number => Number(run.task.startsWith(task));
  return (
    <div className="choices">
      {forkOf && (
        <a className="button" href={hrefOf({ page: "compare", runId, otherId: forkOf })}>
          {t("The run that this was forked from")}
        </a>
      )}
      {others
        .toSorted((a, b) => isSameTask(b) - isSameTask(a))
        .map((other) => (
          <RunLink key={other.runId} run={other} href={hrefOf({ page: "compare", runId, otherId: other.runId })} />
        ))}
    </div>
  );
}
