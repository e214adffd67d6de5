import type { FeedbackInput } from "@kangae/core";
import { Download, Pencil, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { getCases, giveFeedback, type Run } from "../api/client.js";
import { t } from "../language/index.js";
import { Problem } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";
import { useKept } from "../ui/use-kept.js";

export function FeedbackBar({ run: { runId, answer, feedback }, onGiven }: { run: Run; onGiven(): void }): ReactNode {
  const [{ correct }, onDraft] = useKept<{ correct: string }>(`correction ${runId}`);
  const { perform, isBusy, problem } = useAction();
  const give = (given: FeedbackInput): Promise<void> =>
    perform(() =>
      giveFeedback(runId, given)
        .then(() => onDraft())
        .then(onGiven),
    );
  const control = (label: string, icon: ReactNode, isPressed: boolean, onClick: () => void): ReactNode => (
    <button type="button" className="button small" aria-pressed={isPressed} onClick={onClick}>
      {icon} {label}
    </button>
  );

  return (
    <fieldset className="stack feedback" aria-label={t("Feedback")} disabled={isBusy}>
      <div className="row">
        {control(t("Good"), <ThumbsUp />, feedback?.good === true, () => give({ good: true }))}
        {control(
          t("Wrong"),
          <ThumbsDown />,
          feedback?.good === false,
          () => feedback?.good === false || give({ good: false }),
        )}
        {control(t("Correct it"), <Pencil />, correct !== undefined, () =>
          onDraft(correct === undefined ? { correct: feedback?.correct ?? answer } : undefined),
        )}
        {feedback?.actor && <small className="muted">{feedback.actor}</small>}
      </div>
      {correct !== undefined && (
        <div className="row">
          <textarea
            className="field"
            aria-label={t("The right answer")}
            value={correct}
            onChange={({ target }) => onDraft({ correct: target.value })}
          />
          <button type="button" className="primary" disabled={!correct.trim()} onClick={() => give({ correct })}>
            {t("Save")}
          </button>
        </div>
      )}
      {correct === undefined && feedback?.correct && (
        <p className="lesson text">
          <b>{t("The right answer")}</b> {feedback.correct}
        </p>
      )}
      <Problem>{problem}</Problem>
    </fieldset>
  );
}

export function DownloadCases({ agent }: { agent: string }): ReactNode {
  const { perform, isBusy, problem } = useAction();
  async function download(): Promise<void> {
    const cases = await getCases(agent);
    if (cases.size === 0) throw new Error(t("No answer has been marked good or corrected yet."));
    const href = URL.createObjectURL(cases);
    Object.assign(document.createElement("a"), { href, download: "cases.jsonl" }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <>
      <button type="button" className="button small" disabled={isBusy} onClick={() => perform(download)}>
        <Download /> {t("Download marked runs")}
      </button>
      <Problem>{problem}</Problem>
    </>
  );
}
