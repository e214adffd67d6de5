import type { JsonObject } from "./json.js";

/** A solved task. Its calls are only ever shown to a model. */
export interface PlaybookExample {
  id: string;
  question: string;
  calls?: readonly { tool: string; input: JsonObject; result?: string }[];
  answer?: string;
}

export interface PlaybookEntries {
  lessons: readonly { id: string; text: string }[];
  examples: readonly PlaybookExample[];
}

/** What an agent has learned. `@kangae/learn` makes one from a file. */
export interface Playbook {
  /** Changes whenever a task might be given other entries. */
  version: string;
  /** The most that the playbook may add to a request. */
  maxTokens: number;
  instructions?: string;
  /** The entries that suit the task, nearest first, with no example that needs a tool other than `tools`. */
  nearest(
    task: string,
    run: { tools: ReadonlySet<string>; vars: Readonly<JsonObject>; signal: AbortSignal },
  ): NearestEntries | Promise<NearestEntries>;
}

export interface NearestEntries extends PlaybookEntries {
  /** An example solves this very task, so a score on it says little. */
  holdsTask?: boolean;
}
