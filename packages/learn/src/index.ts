export { learn } from "./learn.js";
export { caseFromRun, formatCase, markedRuns } from "./marked.js";
export { createPlaybook } from "./playbook/create.js";
export { formatPlaybook, readPlaybook, readPlaybookData } from "./playbook/file.js";
export type * from "./types.js";
