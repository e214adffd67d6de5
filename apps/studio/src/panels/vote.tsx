import { voteOf } from "@kangae/timeline";
import { Vote } from "lucide-react";
import type { ReactNode } from "react";
import { plural, t } from "../language/index.js";
import { Card, type PanelProps } from "./card.js";

export function VotePanel({ notes, path }: PanelProps): ReactNode {
  const { vote, candidates } = voteOf(notes);
  return (
    <Card icon={Vote} title={t("Vote")} path={path} aside={vote && plural("{n} samples", vote.samples)}>
      <div className="card-body">
        {candidates.map(({ text, votes }, rank) => (
          <div key={rank} className="candidate">
            <span className="text">{text}</span>
            <span className="meter">
              <span style={{ width: `${(100 * votes) / (vote?.samples ?? votes)}%` }} />
            </span>
          </div>
        ))}
        <p className="text muted">{vote?.text}</p>
      </div>
    </Card>
  );
}
