import type { Step } from "@kangae/timeline";
import { Footprints } from "lucide-react";
import type { ReactNode } from "react";
import { plural, t } from "../language/index.js";
import { shortLine } from "../model/format.js";
import { inputOf, STATES, summaryOf, titleOf } from "../model/wording.js";
import { hrefOf } from "../route.js";
import { StepIcon } from "../run/step-list.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Card } from "./card.js";

const FOLD_THOUGHT_AT = 600;

/** The loop of thought, action and result, which needs no notes. */
export function ActionsPanel({ runId, steps }: { runId: string; steps: readonly Step[] }): ReactNode {
  const actions = steps.filter(({ call }) => call.type === "tool-call");
  if (actions.length === 0) return null;
  return (
    <Card icon={Footprints} title={t("Actions")} aside={plural("{n} tool calls", actions.length)}>
      <div className="card-body">
        <Latest items={actions} most={8}>
          {(step) => {
            const { call, result, state, edited } = step;
            const thought = thoughtBefore(step, steps);
            const { label, tone } = STATES[state];
            return (
              <div key={call.id} className={"inProgram" in call ? "stack inside" : "stack"}>
                {thought && <LongText text={thought} foldAt={FOLD_THOUGHT_AT} />}
                <a className="action" href={hrefOf({ page: "run", runId, step: call.step })}>
                  <StepIcon step={step} />
                  <code>
                    <b>{titleOf(step)}</b> {shortLine(JSON.stringify(inputOf(step)))}
                  </code>
                  <span className="muted">
                    {edited !== undefined && <b className="accent">{t("edited")} </b>}
                    {label && <b className={tone}>{label} </b>}
                    {result ? summaryOf(step) : !label && t("No result yet")}
                  </span>
                </a>
              </div>
            );
          }}
        </Latest>
      </div>
    </Card>
  );
}

/** What the model said along with the call, if it is the step just before. */
function thoughtBefore({ call }: Step, steps: readonly Step[]): string {
  const before = steps[call.step - 2]?.result;
  const parts = (before?.type === "model-result" && before.path === call.path && before.message?.content) || [];
  if (!parts.some(({ type }) => type === "tool-call")) return "";
  return parts.flatMap((part) => (part.type === "tool-call" ? [] : part.text.trim() || [])).join("\n");
}
