import { Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useInbox } from "../api/use-inbox.js";
import { t } from "../language/index.js";
import { ago, shortLine } from "../model/format.js";
import { answerText } from "../model/wording.js";
import { cardName, QuestionCard } from "../questions/question-card.js";
import { useCards } from "../questions/use-cards.js";
import { hrefOf } from "../route.js";
import { Empty, Loading, Problem } from "../ui/states.js";

const PAGE = 50;

export function InboxPage(): ReactNode {
  const [most, setMost] = useState(PAGE);
  const { value, problem } = useInbox(most);
  const runs = value?.runs ?? [];
  const cards = useCards(runs.map((run) => ({ ...run, asks: run.asks.filter((ask) => run.isLatest || ask.answer) })));
  const names = new Set(cards.map(({ name }) => name));
  const answered = runs
    .flatMap((run) => run.asks.map((ask) => ({ run, ask, name: cardName(run.runId, ask), at: ask.answer?.at ?? 0 })))
    .filter(({ name, at }) => at && !names.has(name))
    .toSorted((a, b) => b.at - a.at)
    .slice(0, PAGE);

  return (
    <>
      <title>{`${t("Inbox")} · Kangae Studio`}</title>
      <header className="page-header">
        <div className="heading">
          <h1>{t("Inbox")}</h1>
          <p className="muted">{t("Everything that waits for a person, oldest first.")}</p>
        </div>
      </header>
      <Problem>{problem}</Problem>
      <div className="scroll">
        <div className="column">
          {!value && !problem && <Loading />}
          {value && cards.length === 0 && <Empty icon={Inbox} title={t("Nothing is waiting")} />}
          {cards.map(({ name, run, ask }) => (
            <QuestionCard key={name} run={run} ask={ask}>
              <a href={hrefOf({ page: "run", runId: run.runId })}>{shortLine(run.task, 60) || t("(no text)")}</a>
              <span>{[run.agent, ago(ask.at)].join(" · ")}</span>
            </QuestionCard>
          ))}
          {value?.hasMore && (
            <button type="button" className="more" onClick={() => setMost(most + PAGE)}>
              {t("Show more")}
            </button>
          )}
          {answered.length > 0 && (
            <section className="answered" aria-label={t("Answered lately")}>
              <h2>{t("Answered lately")}</h2>
              {answered.map(({ name, run, ask, at }) => (
                <a key={name} href={hrefOf({ page: "run", runId: run.runId, step: ask.step })}>
                  <span>
                    <b>{ask.question.tool ?? shortLine(ask.question.prompt, 60)}</b> {shortLine(answerText(ask))}
                  </span>
                  <span className="muted">{`${shortLine(run.task, 60)} · ${ago(at)}`}</span>
                </a>
              ))}
            </section>
          )}
        </div>
      </div>
    </>
  );
}
