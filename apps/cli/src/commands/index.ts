import type { ListedCommand } from "../flags.js";

/** Each is imported only when it is run, which keeps `kangae --help` quick. */
export const COMMANDS: Record<string, ListedCommand> = {
  run: { summary: "Run a task", load: () => import("./run.js") },
  chat: { summary: "Hold a conversation", load: () => import("./chat.js") },
  resume: { summary: "Answer a run's questions, or go on after an interruption", load: () => import("./resume.js") },
  runs: { summary: "List runs", load: () => import("./runs.js") },
  show: { summary: "Show what a run thought, called and cost", load: () => import("./show.js") },
  cancel: { summary: "End a run for good", load: () => import("./cancel.js") },
  delete: { summary: "Delete a run", load: () => import("./delete.js") },
  export: { summary: "Write a run out as one file", load: () => import("./export.js") },
  replay: { summary: "Replay a run offline, calling no model and no tool", load: () => import("./replay.js") },
  fork: { summary: "Run again from a step, perhaps with another model", load: () => import("./fork.js") },
  eval: { summary: "Compare strategies and models on a file of cases", load: () => import("./eval.js") },
  learn: { summary: "Learn a playbook from a file of cases, or from marked runs", load: () => import("./learn.js") },
  feedback: { summary: "Mark a run's answer as good, or correct it", load: () => import("./feedback.js") },
  check: { summary: "Report the errors and warnings in Agent Script files", load: () => import("./check.js") },
  serve: { summary: "Serve agents over HTTP, with Studio", load: () => import("./serve.js") },
  worker: { summary: "Execute the runs of servers that share a PostgreSQL", load: () => import("./worker.js") },
  strategies: { summary: "List the strategies", load: () => import("./strategies.js") },
  tools: { summary: "List the tools", load: () => import("./tools.js") },
  mcp: { summary: "Serve agents as MCP tools, over stdio", load: () => import("./mcp.js") },
  create: { summary: "Scaffold a strategy package", load: () => import("./create.js") },
};
