import { dataOf, type Round, roundsOf } from "@kangae/timeline";
import { Signpost, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { plural, t } from "../language/index.js";
import { shortLine } from "../model/format.js";
import { Latest } from "../ui/latest.js";
import { Card, type PanelProps } from "./card.js";

/** The graph as it ran: a cycle is unrolled, and the nodes that ran at once are stacked. */
export function GraphPanel({ notes, path, timeline, isRunning }: PanelProps): ReactNode {
  const rounds = roundsOf(notes, timeline).map(({ round, nodes }) => ({
    caption: t("Round {round}", { round }),
    nodes,
  }));
  const failed = rounds.flatMap(({ nodes }) => nodes.filter(({ error }) => error !== undefined));
  return (
    <Card icon={Workflow} title={t("Graph")} path={path} aside={plural("{n} rounds", rounds.length)}>
      <Flow stages={rounds} isRunning={isRunning} />
      {failed.map(({ name, error = "" }) => (
        <p key={name} className="card-foot text bad">
          {t("{name} failed: {error}", { name, error })}
        </p>
      ))}
    </Card>
  );
}

export function TopicsPanel({ notes, isRunning }: PanelProps): ReactNode {
  const transitions = dataOf(notes, "transition").map(({ to, kind }) => ({ caption: kind, nodes: [{ name: to }] }));
  const changes = dataOf(notes, "variable");
  const shown = (value: unknown): string => shortLine(JSON.stringify(value ?? null));
  return (
    <Card icon={Signpost} title={t("Topics")}>
      <Flow stages={transitions} isRunning={isRunning} />
      {changes.length > 0 && (
        <div className="card-foot stack">
          <Latest items={changes} most={20}>
            {({ name, value, previous }, position) => (
              <p key={position} className="change">
                <code>{name}</code> <span className="muted">{shown(previous)} →</span> {shown(value)}
              </p>
            )}
          </Latest>
        </div>
      )}
    </Card>
  );
}

function Flow(props: { stages: { caption: string; nodes: Round["nodes"] }[]; isRunning: boolean }): ReactNode {
  const { stages, isRunning } = props;
  return (
    <div className="flow">
      <Latest items={stages} most={30}>
        {({ caption, nodes }, position) => (
          <div key={position} className="stage" aria-current={isRunning && position === stages.length - 1}>
            <small>{caption}</small>
            {nodes.map(({ name, error }) => (
              <b key={name} className={error === undefined ? undefined : "bad"}>
                {name}
              </b>
            ))}
          </div>
        )}
      </Latest>
    </div>
  );
}
