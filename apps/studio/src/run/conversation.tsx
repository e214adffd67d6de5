import { GitFork } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { Catalogue, Detail, Run } from "../api/client.js";
import type { RunView } from "../api/use-run.js";
import { t } from "../language/index.js";
import { choiceOf } from "../model/choice.js";
import { Changes } from "../panels/changes.js";
import { Panels } from "../panels/panels.js";
import { QuestionCard } from "../questions/question-card.js";
import { useCards } from "../questions/use-cards.js";
import { hrefOf } from "../route.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Markdown } from "../ui/markdown.js";
import { Notice } from "../ui/states.js";
import { StatusIcon } from "../ui/status.js";
import { FileNames } from "./attachments.js";
import { Composer } from "./composer.js";
import { FeedbackBar } from "./feedback.js";
import { Drafts, Outcome } from "./outcome.js";

const BLOCKED: Partial<Record<Run["status"], string>> = {
  running: t("The agent is working…"),
  suspended: t("Answer or cancel this run to go on"),
};

interface Props {
  run: Detail;
  view: RunView;
  turns: readonly Run[];
  catalogue: Catalogue;
}

/** The thread, with this run's reasoning opened out in its place among the turns. */
export function Conversation({ run, view, turns, catalogue }: Props): ReactNode {
  const { runId, threadId, status, forkOf, forkedAt: step = 1 } = run;
  const { timeline } = view;
  const position = turns.findIndex((turn) => turn.runId === runId);
  const later = position < 0 ? [] : turns.slice(position + 1);
  const cards = useCards([{ ...run, asks: timeline.asks }]);
  const firstOpen = cards.findIndex(({ ask }) => ask.state === "open");
  const hasOpen = firstOpen >= 0;
  const scroller = useRef<HTMLDivElement>(null);
  const task = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const isFollowing = useRef(status in BLOCKED);

  useLayoutEffect(() => {
    if (position > 0) task.current?.scrollIntoView();
  }, [position]);

  // Only a card that is new is scrolled to, and it takes no answer for a moment. One that waits stays where it is.
  const seenCards = useRef(0);
  useEffect(() => {
    if (firstOpen >= seenCards.current) {
      scroller.current?.querySelectorAll(".question")[firstOpen]?.scrollIntoView({ block: "nearest" });
    }
    seenCards.current = cards.length;
  }, [firstOpen, cards.length]);

  // After every render, because any of them may have added text.
  useEffect(() => {
    const hasLostRace = scroller.current?.querySelector(".question .problem");
    if (isFollowing.current && !hasOpen && !hasLostRace) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
    if (!(status in BLOCKED)) isFollowing.current = false;
  });

  function onScroll(): void {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    if (hasOpen || scrollHeight - scrollTop - clientHeight < 8) isFollowing.current = status in BLOCKED;
    else if (scrollTop < lastTop.current) isFollowing.current = false;
    lastTop.current = scrollTop;
  }

  return (
    <section className="conversation" aria-label={t("Reasoning")}>
      <div className="scroll" ref={scroller} onScroll={onScroll}>
        <div className="column">
          <Latest items={turns.slice(0, Math.max(0, position))} most={10}>
            {(turn) => <OtherTurn key={turn.runId} turn={turn} />}
          </Latest>
          {forkOf && (
            <p className="row muted parent">
              <GitFork />
              <a href={hrefOf({ page: "run", runId: forkOf, step })}>
                {t("Forked from step {step} of another run", { step })}
              </a>
              <a href={hrefOf({ page: "compare", runId, otherId: forkOf })}>{t("Compare with it")}</a>
            </p>
          )}
          <div className="task" ref={task}>
            <LongText text={run.task} />
            <FileNames names={run.files} />
          </div>
          {/* Above whatever grows as the run goes on. */}
          {cards.map(({ name, ask }) => (
            <QuestionCard key={name} run={run} ask={ask} onSent={view.refresh} />
          ))}
          <Changes timeline={timeline} />
          <Panels runId={runId} timeline={timeline} isRunning={view.isExecuting} />
          {view.isExecuting && <Drafts drafts={view.drafts} />}
          {status === "running" && !view.isExecuting && (
            <Notice>
              {t(
                "This server is not executing this run, which was started by the command line or with other settings. If that process has ended, use kangae resume {runId}.",
                { runId },
              )}
            </Notice>
          )}
          <Outcome run={run} actor={timeline.ending?.actor} />
          {status === "completed" && <FeedbackBar run={run} onGiven={view.refresh} />}
          <Latest items={later} most={10} keeps="start">
            {(turn) => <OtherTurn key={turn.runId} turn={turn} />}
          </Latest>
        </div>
      </div>
      <div className="column dock">
        <Composer
          catalogue={catalogue}
          initial={choiceOf(run.choice, catalogue)}
          threadId={threadId}
          blocked={BLOCKED[later.at(-1)?.status ?? status]}
        />
      </div>
    </section>
  );
}

function OtherTurn({ turn }: { turn: Run }): ReactNode {
  return (
    <>
      <div className="task">
        <LongText text={turn.task} />
        <FileNames names={turn.files} />
      </div>
      <div className="other-turn">
        <Markdown text={turn.answer} />
        <a href={hrefOf({ page: "run", runId: turn.runId })}>
          <StatusIcon status={turn.status} /> {t("See this turn's reasoning")}
        </a>
      </div>
    </>
  );
}
