import type { ContentPart, Message } from "./message.js";
import type { ModelRequest, TokenUsage } from "./model.js";
import type { Tool } from "./tool.js";

/** What the engine knows about the model that a request or a result is bound for. */
export interface ContextTarget {
  /** `provider:id`. */
  model: string;
  /** Left out when neither the model nor the catalogue states one. */
  contextWindow?: number;
}

export interface FitCall extends ContextTarget {
  /** The task of the run and of each enclosing strategy, and any worked examples, which must stay. */
  isPinned(message: Message): boolean;
  /** The request's messages as they were before any compaction. */
  whole: readonly Message[];
  /** The provider has just refused this request as too long, whatever the count says. */
  overflowed: boolean;
  /** The model that `summarise` calls. */
  summariser: ContextTarget;
  /** One recorded, budgeted call to the `summariser` model. Rejects on failure, or when the limits have no room. */
  summarise(request: ModelRequest): Promise<string>;
  warn(code: string, message: string): void;
}

export interface Compaction {
  messages: readonly Message[];
  /** One line for traces, such as "cleared 12 observations: 7,400 to 3,100 tokens". */
  description: string;
}

/** Serves one run in one process. What must outlive that, the engine records. */
export interface ContextSession {
  /**
   * Called before each model call, with earlier compactions already applied to `request.messages`.
   * Returns nothing when the request fits. Throws an error with code `context_overflow` when it never can.
   */
  fit(request: ModelRequest, call: FitCall): Promise<Compaction | undefined>;
  /** The share of the window that the request would fill, from 0. It decides how much of a report is set aside. */
  fullness?(request: ModelRequest, call: ContextTarget): number;
  /** Reports what a request really cost, so that later counts can be corrected. */
  observe(request: ModelRequest, usage: TokenUsage, call: ContextTarget & Pick<FitCall, "warn">): void;
  /**
   * Returns what the model should see in place of an oversized tool result, or nothing to show it whole.
   * `setAside` returns the id under which `readSetAside` will find the whole text.
   */
  preview(content: readonly ContentPart[], call: ContextTarget & { setAside(): number }): ContentPart[] | undefined;
  /** Offered to the model once any result in the thread has been set aside. */
  tools: readonly Tool[];
}

/** Keeps requests inside the context window. `@kangae/context` provides one. */
export type ContextManager = (thread: {
  readSetAside(id: number): string | undefined;
  /** The agent's own tools, whose names the session's may not have. */
  toolNames: readonly string[];
}) => ContextSession;
