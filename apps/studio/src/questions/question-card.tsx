import type { Json } from "@kangae/core";
import type { Ask } from "@kangae/timeline";
import { MessageCircleQuestion, ShieldQuestion, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { answerRun, type Standing } from "../api/client.js";
import { t } from "../language/index.js";
import { isSameJson } from "../model/format.js";
import { answerText, verdictOf } from "../model/wording.js";
import { remember } from "../storage.js";
import { Notice, Problem } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";
import { kept, useKept } from "../ui/use-kept.js";
import { ApprovalForm, Arguments, type Draft, InputForm, OutcomeForm } from "./forms.js";
import { useSteady } from "./use-steady.js";

const RETRY_MS = 500;

const KINDS = {
  approval: { title: t("Approval needed"), Icon: ShieldQuestion, Form: ApprovalForm },
  input: { title: t("A question for you"), Icon: MessageCircleQuestion, Form: InputForm },
  "unknown-outcome": { title: t("Did this happen?"), Icon: TriangleAlert, Form: OutcomeForm },
};

interface Props {
  run: Standing & { runId: string };
  ask: Ask;
  onSent?(): void;
  /** Says which run is asking. */
  children?: ReactNode;
}

export function cardName(runId: string, { question }: Ask): string {
  return `question ${runId} ${question.id}`;
}

/** Whether this tab sent an answer that is not the one which stands. */
export function hasLost(runId: string, ask: Ask): boolean {
  return isOverruled(ask, kept<Draft>(cardName(runId, ask))?.sent);
}

function isOverruled({ state, answer }: Ask, sent: Json | undefined): boolean {
  return state !== "open" && sent !== undefined && !isSameJson(sent, answer?.value);
}

/** It keeps its place and its height once it is answered, so that nothing slides under the pointer. */
export function QuestionCard({ run, ask, onSent, children }: Props): ReactNode {
  const { question, state, answer } = ask;
  const { title, Icon, Form } = KINDS[question.kind];
  const name = cardName(run.runId, ask);
  const [draft, onDraft] = useKept<Draft>(name);
  const { perform, isBusy, problem } = useAction();
  const [isDelivered, setDelivered] = useState(false);
  const card = useRef<HTMLElement>(null);
  const isOpen = state === "open";
  const canAnswer = isOpen && run.canExecute && run.isLatest;
  const [isSteady, checkSteady] = useSteady(card, canAnswer);
  const isLost = isOverruled(ask, draft.sent);
  const height = useRef(0);

  useLayoutEffect(() => {
    if (isOpen) height.current = card.current?.getBoundingClientRect().height ?? 0;
  });
  useEffect(() => {
    if (!isOpen && !isLost) remember("sessionStorage", name, undefined);
  }, [isOpen, isLost, name]);

  function send(read: () => Json): void {
    if (!checkSteady()) return;
    perform(async () => {
      const sent = read();
      onDraft({ sent });
      await deliver(run.runId, question.id, sent).finally(onSent);
      setDelivered(true);
    });
  }

  return (
    <section
      ref={card}
      className="card question"
      aria-label={isOpen ? title : verdictOf(ask)}
      data-state={state}
      style={{ minHeight: isOpen ? undefined : height.current }}
    >
      <header>
        <Icon className={isOpen ? "warn" : "muted"} />
        <h2>{isOpen ? title : verdictOf(ask)}</h2>
        {question.tool && <code>{question.tool}</code>}
        <div className="aside">{children}</div>
      </header>
      <fieldset className="card-body" disabled={isBusy || isDelivered}>
        <p className="text">{question.prompt}</p>
        {canAnswer ? (
          <Form ask={ask} draft={draft} onDraft={onDraft} send={send} guard={{ "aria-disabled": !isSteady }} />
        ) : (
          <Arguments ask={ask} />
        )}
        {isOpen && !canAnswer && (
          <Notice>
            {run.isLatest
              ? t("This server does not have this run's agent. Use kangae resume {runId}.", { runId: run.runId })
              : t("A later turn has followed this one, so it takes no answer.")}
          </Notice>
        )}
        {isOpen && <Problem>{problem}</Problem>}
        {answer && <p className="text verdict">{answerText(ask)}</p>}
        {isLost && (
          <Problem>
            {t("Your answer came too late and was not used: {answer}", {
              answer: answerText({ ...ask, isRefused: false, answer: { value: draft.sent ?? null, at: 0 } }),
            })}
          </Problem>
        )}
      </fieldset>
    </section>
  );
}

/** A run takes answers only while it is paused, so one waits here while the tool that was approved before it runs. */
async function deliver(runId: string, questionId: string, value: Json): Promise<void> {
  for (;;) {
    try {
      await answerRun(runId, { [questionId]: value });
      return;
    } catch (error) {
      if (Object(error).code !== "run_active") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
