import type { Write } from "../journal/entries.js";
import type { Choice } from "../journal/playbook.js";
import type { LoggedProgram } from "../journal/programs.js";
import type { LoggedWrite } from "../journal/writes.js";
import type { Hooks } from "../types/hooks.js";
import type { Message } from "../types/message.js";
import type { Playbook } from "../types/playbook.js";
import type { Run } from "../types/strategy.js";
import type { Tool } from "../types/tool.js";
import type { CompiledSchema } from "../values/schema.js";

// What a scope carries for the folders above this one, which make and read it.

export interface PreparedTool {
  tool: Tool;
  spec: Run["tools"][number];
  schema: CompiledSchema;
  output?: CompiledSchema;
  isAgent: boolean;
  /** For a flow that runs programs, the tools that they may call. */
  callable?: ReadonlyMap<string, PreparedTool>;
}

/** The hooks in force in a scope, and the name of the agent that is at work there. */
export interface Guard {
  agent: string;
  hooks: readonly Hooks[];
}

/** The playbook of the agent at `path`, which is the whole run or an agent used as a tool. */
export interface Guide {
  path: string;
  task?: Message;
  /** How many of a scope's `tasks` belong to the agents around this one. */
  depth: number;
  playbook?: Playbook;
  choosing?: Promise<Choice | undefined>;
}

export interface ProgramWrites {
  /** By key, the writes of the programs that did not finish, until one that does has gone over them. */
  unfinished: Map<string, LoggedProgram["state"]>;
  /** The keys of the writes that this program has made or gone over. */
  taken: Set<string>;
  ledgers: Map<string, Ledger>;
  /** By key, the position of each earlier write's first call. */
  positions: Map<string, number>;
  /** The position of the newest write that this program builds on. A result from before it may be out of date. */
  newest: number;
  /** The tools whose earlier results a person has told it to use even so. */
  keepsResults: Set<string>;
}

/** The earlier writes that concern one tool. */
export interface Ledger {
  /** By arguments, the latest first. */
  identical: Map<string, LoggedWrite[]>;
  /** Those that a different call may be a rewording of, until the program has made them exactly. The latest is last. */
  risks: LoggedWrite[];
  forked: Map<string, Write>;
  lastForked?: Write;
  /** By attempt, whether its results were still true when the run had made `writes` writes. */
  verdicts: Map<string, { writes: number; isTrue: boolean }>;
}
