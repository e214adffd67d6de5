import { groupNotes, type PanelKind, type Timeline } from "@kangae/timeline";
import { memo, type ReactNode } from "react";
import { Latest } from "../ui/latest.js";
import { ActionsPanel } from "./actions.js";
import type { PanelProps } from "./card.js";
import { GraphPanel, TopicsPanel } from "./flow.js";
import { EpisodesPanel, NotesPanel } from "./notes.js";
import { PlanPanel } from "./plan.js";
import { TreePanel } from "./tree.js";
import { TrialsPanel } from "./trials.js";
import { VotePanel } from "./vote.js";

const PANELS: Record<PanelKind, (props: PanelProps) => ReactNode> = {
  plan: PlanPanel,
  tree: TreePanel,
  trials: TrialsPanel,
  vote: VotePanel,
  graph: GraphPanel,
  topics: TopicsPanel,
  episodes: EpisodesPanel,
  notes: NotesPanel,
};

interface Props {
  runId: string;
  timeline: Timeline;
  isRunning: boolean;
}

export const Panels = memo(function Panels({ runId, timeline, isRunning }: Props): ReactNode {
  return (
    <>
      <Latest items={groupNotes(timeline)} most={6}>
        {({ kind, path, notes }, position) => {
          const Panel = PANELS[kind];
          return <Panel key={position} notes={notes} path={path} timeline={timeline} isRunning={isRunning} />;
        }}
      </Latest>
      <ActionsPanel runId={runId} steps={timeline.steps} />
    </>
  );
});
