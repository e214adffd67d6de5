import type { Message } from "@kangae/core";
import type { Step } from "@kangae/timeline";
import { ChevronLeft, ChevronRight, GitFork, Minimize2, X } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { forkRun, getSent, getWhole } from "../api/client.js";
import { useLoaded } from "../api/use-loaded.js";
import { plural, t } from "../language/index.js";
import { cost, count, duration, prettyJson } from "../model/format.js";
import { decisionText, inputOf, STATES, titleOf } from "../model/wording.js";
import { goTo } from "../route.js";
import { Confirm } from "../ui/confirm.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Loading, Notice, Problem } from "../ui/states.js";
import { useShortcut } from "../ui/use-shortcut.js";
import { Block, MessageBlock } from "./message.js";
import { Stats } from "./stats.js";
import { StepIcon } from "./step-list.js";

/** Holding an arrow key down should not send a request for every step that it passes. */
const SETTLE_MS = 120;

interface Props {
  runId: string;
  step: Step;
  stepCount: number;
  onOpen(step: number | undefined): void;
  canFork: boolean;
}

export function Inspector({ runId, step, stepCount, onOpen, canFork }: Props): ReactNode {
  const { call, result, state, edited, error } = step;
  const input = Object(inputOf(step));
  const [isForking, setForking] = useState(false);
  useShortcut("Escape", () => onOpen(undefined));
  useShortcut("f", () => setForking(canFork));

  async function fork(): Promise<void> {
    const forked = await forkRun(runId, call.step);
    goTo({ page: "run", runId: forked.runId });
  }

  return (
    <section className="inspector" aria-label={t("Step {step}", { step: call.step })}>
      <header>
        <StepIcon step={step} />
        <div className="heading">
          <h2>
            <span className="muted">{t("Step {step}", { step: call.step })}</span> {titleOf(step)}{" "}
            <span className={STATES[state].tone}>{STATES[state].label}</span>
          </h2>
          <code title={call.path}>{call.path}</code>
        </div>
        {canFork && (
          <button type="button" className="button" aria-label={t("Fork from here")} onClick={() => setForking(true)}>
            <GitFork />
            <span className="wide-only">{t("Fork from here")}</span>
          </button>
        )}
        <button
          type="button"
          className="icon"
          aria-label={t("Previous step")}
          disabled={call.step <= 1}
          onClick={() => onOpen(call.step - 1)}
        >
          <ChevronLeft />
        </button>
        <button
          type="button"
          className="icon"
          aria-label={t("Next step")}
          disabled={call.step >= stepCount}
          onClick={() => onOpen(call.step + 1)}
        >
          <ChevronRight />
        </button>
        <button type="button" className="icon" aria-label={t("Close step")} onClick={() => onOpen(undefined)}>
          <X />
        </button>
      </header>
      <div className="scroll" key={call.id}>
        <div className="column">
          <Stats figures={figuresOf(step)} />
          {step.compactions.length > 0 && (
            <div className="notice">
              <Minimize2 />
              <div>
                <b>{t("Compacted before this call.")}</b> {step.compactions.join(" ")}
              </div>
            </div>
          )}
          {step.decisions.map((decision) => (
            <Notice key={decision.seq}>
              <b>{t("hook")}</b> <LongText text={decisionText(decision)} />
            </Notice>
          ))}
          {call.type === "tool-call" && (
            <Block label={edited === undefined ? t("arguments") : t("arguments, as edited")}>
              <LongText
                isCode
                text={call.isProgram && typeof input.code === "string" ? input.code : prettyJson(input)}
              />
            </Block>
          )}
          {call.type === "tool-call" && edited !== undefined && (
            <Folded label={t("As the model asked")} value={call.input} />
          )}
          <h3>{call.type === "model-call" ? t("The model's reply") : t("Result")}</h3>
          {result?.message && <MessageBlock message={result.message} />}
          {result?.type === "tool-result" && result.isPreview && <WholeResult runId={runId} step={call.step} />}
          <Problem>{error?.message}</Problem>
          {!result && !error && <p className="muted">{t("None has been recorded.")}</p>}
          {call.type === "model-call" && <SentRequest runId={runId} step={call.step} />}
        </div>
      </div>
      {isForking && (
        <Confirm
          title={t("Fork from step {step}", { step: call.step })}
          action={t("Fork")}
          onConfirm={fork}
          onClose={() => setForking(false)}
        >
          {t(
            "A new run keeps the steps before this one and goes on from there. Its model and tool calls are real, so a tool that changes something may change it again.",
          )}
        </Confirm>
      )}
    </section>
  );
}

function figuresOf({ call, result, error, ms }: Step): Record<string, string | undefined> {
  const usage = result?.type === "model-result" ? result.usage : undefined;
  return {
    [t("Model")]: call.type === "model-call" ? call.model : undefined,
    [t("Tokens in")]: usage && count(usage.inputTokens),
    [t("From cache")]: usage?.cacheReadTokens ? count(usage.cacheReadTokens) : undefined,
    [t("Tokens out")]: usage && count(usage.outputTokens),
    [t("Cost")]: usage || (error && call.type === "model-call") ? cost(usage?.usd) : undefined,
    [t("Time")]: ms === undefined ? undefined : duration(ms),
  };
}

function WholeResult({ runId, step }: { runId: string; step: number }): ReactNode {
  const load = useCallback(() => getWhole(runId, step), [runId, step]);
  const { value, problem, retry } = useLoaded(load, SETTLE_MS);
  if (!value) return problem ? <Problem onRetry={retry}>{problem}</Problem> : <Loading />;
  return (
    <Block label={t("the whole result, of which the model got the preview above")}>
      <LongText isCode text={value.text} />
    </Block>
  );
}

function SentRequest({ runId, step }: { runId: string; step: number }): ReactNode {
  const load = useCallback(() => getSent(runId, step), [runId, step]);
  const { value, problem, retry } = useLoaded(load, SETTLE_MS);
  const [isRaw, setRaw] = useState(false);
  if (!value) return problem ? <Problem onRetry={retry}>{problem}</Problem> : <Loading />;
  const { system, messages, tools = [], outputSchema, ...settings } = value.request;
  const details = Object.entries(settings).map(([name, setting]) => `${name} ${setting}`);

  return (
    <section className="sent" aria-label={t("Sent to the model")}>
      <div className="row">
        <h3>{t("Sent to the model")}</h3>
        <span className="muted">{[value.model, plural("{n} messages", messages.length), ...details].join(" · ")}</span>
        <button type="button" className="button small" aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
          JSON
        </button>
      </div>
      {isRaw ? (
        <LongText
          isCode
          text={prettyJson({ ...value, request: { ...value.request, messages: messages.map(asSent) } })}
        />
      ) : (
        <>
          {system && (
            <Block label="system">
              <LongText text={system} />
            </Block>
          )}
          <Latest items={messages} most={20}>
            {(message, position) => <MessageBlock key={position} message={message} isSent />}
          </Latest>
          {tools.length > 0 && (
            <Folded label={t("Tools: {tools}", { tools: tools.map(({ name }) => name).join(", ") })} value={tools} />
          )}
          {outputSchema && <Folded label={t("Schema of the reply")} value={outputSchema} />}
        </>
      )}
    </section>
  );
}

/** A call's `problem` and a text's `report` are the engine's own marks, which no provider sends. */
function asSent(message: Message): object {
  const content = message.content.map((part) => ({ ...part, problem: undefined, report: undefined }));
  return { ...message, content };
}

function Folded({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <details className="block">
      <summary>{label}</summary>
      <LongText isCode text={prettyJson(value)} />
    </details>
  );
}
