export type { Ask } from "./asks.js";
export { firstDifference } from "./compare.js";
export { type Round, roundsOf } from "./graph.js";
export { dataOf, groupNotes, isDrawnWhole, type Note, noteText, type PanelKind } from "./notes.js";
export { type Revision, revisionsOf } from "./plan.js";
export { type Ending, type Row, readTimeline, type Step, type Timeline, type Totals } from "./timeline.js";
export { type Thought, treeOf } from "./tree.js";
export { voteOf } from "./vote.js";
