import { ChevronLeft, ChevronRight, GitFork, Minimize2, X } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { forkRun, getSent } from "../api/client.js";
import { useLoaded } from "../api/use-loaded.js";
import { cost, count, duration, plural, prettyJson } from "../model/format.js";
import type { Step } from "../model/timeline.js";
import { goTo } from "../route.js";
import { Confirm } from "../ui/confirm.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Loading, Problem } from "../ui/states.js";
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
  onForked(): void;
}

export function Inspector({ runId, step, stepCount, onOpen, onForked }: Props): ReactNode {
  const { call, result, title } = step;
  const [isForking, setForking] = useState(false);
  useShortcut("Escape", () => onOpen(undefined));
  useShortcut("f", () => setForking(true));

  async function fork(): Promise<void> {
    const forked = await forkRun(runId, call.step);
    onForked();
    goTo({ page: "run", runId: forked.runId });
  }

  return (
    <section className="inspector" aria-label={`Step ${call.step}`}>
      <header>
        <StepIcon step={step} />
        <div className="heading">
          <h2>
            <span className="muted">Step {count(call.step)}</span> {title}
          </h2>
          <code title={call.path}>{call.path}</code>
        </div>
        <button type="button" className="button" aria-label="Fork from here" onClick={() => setForking(true)}>
          <GitFork />
          <span className="wide-only">Fork from here</span>
        </button>
        <button
          type="button"
          className="icon"
          aria-label="Previous step"
          disabled={call.step <= 1}
          onClick={() => onOpen(call.step - 1)}
        >
          <ChevronLeft />
        </button>
        <button
          type="button"
          className="icon"
          aria-label="Next step"
          disabled={call.step >= stepCount}
          onClick={() => onOpen(call.step + 1)}
        >
          <ChevronRight />
        </button>
        <button type="button" className="icon" aria-label="Close step" onClick={() => onOpen(undefined)}>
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
                <b>Compacted before this call.</b> {step.compactions.join(" ")}
              </div>
            </div>
          )}
          {call.type === "tool-call" && (
            <Block label="arguments">
              <LongText
                isCode
                text={call.isProgram && typeof call.input.code === "string" ? call.input.code : prettyJson(call.input)}
              />
            </Block>
          )}
          <h3>{call.type === "model-call" ? "Reply" : "Result"}</h3>
          {result?.message && <MessageBlock message={result.message} />}
          {result?.type === "model-result" && <Problem>{result.error?.message}</Problem>}
          {!result && <p className="muted">None has been recorded.</p>}
          {call.type === "model-call" && <SentRequest runId={runId} step={call.step} />}
        </div>
      </div>
      {isForking && (
        <Confirm title={`Fork from step ${call.step}`} action="Fork" onConfirm={fork} onClose={() => setForking(false)}>
          A new run keeps the {plural(call.step - 1, "step")} before this one and goes on from there. Its model and tool
          calls are real, so a tool that changes something may change it again.
        </Confirm>
      )}
    </section>
  );
}

function figuresOf({ call, result, ms }: Step): Record<string, string | undefined> {
  const usage = result?.type === "model-result" ? result.usage : undefined;
  return {
    Model: call.type === "model-call" ? call.model : undefined,
    "Tokens in": usage && count(usage.inputTokens),
    "From cache": usage?.cacheReadTokens ? count(usage.cacheReadTokens) : undefined,
    "Tokens out": usage && count(usage.outputTokens),
    Cost: usage && cost(usage.usd),
    Time: ms === undefined ? undefined : duration(ms),
  };
}

function SentRequest({ runId, step }: { runId: string; step: number }): ReactNode {
  const load = useCallback(() => getSent(runId, step), [runId, step]);
  const { value, problem, retry } = useLoaded(load, SETTLE_MS);
  const [isRaw, setRaw] = useState(false);
  if (!value) return problem ? <Problem onRetry={retry}>{problem}</Problem> : <Loading />;
  const { system, messages, tools = [], outputSchema, ...settings } = value.request;
  const details = Object.entries(settings).map(([name, setting]) => `${name} ${setting}`);

  return (
    <section className="sent" aria-label="Sent to the model">
      <div className="row">
        <h3>Sent to the model</h3>
        <span className="muted">{[value.model, plural(messages.length, "message"), ...details].join(" · ")}</span>
        <button type="button" className="button small" aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
          JSON
        </button>
      </div>
      {isRaw ? (
        <LongText isCode text={prettyJson(value)} />
      ) : (
        <>
          {system && (
            <Block label="system">
              <LongText text={system} />
            </Block>
          )}
          <Latest items={messages} most={20} noun="messages">
            {(message, position) => <MessageBlock key={position} message={message} />}
          </Latest>
          {tools.length > 0 && <Folded label={`Tools: ${tools.map(({ name }) => name).join(", ")}`} value={tools} />}
          {outputSchema && <Folded label="Schema of the reply" value={outputSchema} />}
        </>
      )}
    </section>
  );
}

function Folded({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <details className="block">
      <summary>{label}</summary>
      <LongText isCode text={prettyJson(value)} />
    </details>
  );
}
