import type { ChildResult, Message, Run, ScopeOptions, Strategy, StrategyInput, StrategyOutput } from "@kangae/core";

/** The target that ends a branch. */
export const END = "end";

/** The keys that a node changes. */
export type Update<State> = Partial<State> | undefined;

/** Like a strategy, it awaits only the run. */
export type FunctionNode<State> = (
  state: Readonly<State>,
  run: Run,
  input: StrategyInput,
) => Update<State> | Promise<Update<State>>;

export interface StrategyNode<State> extends ScopeOptions {
  strategy: Strategy;
  /** Default: the graph's own messages. */
  task?(state: Readonly<State>, input: StrategyInput): string | readonly Message[];
  update(result: ChildResult, state: Readonly<State>): Update<State>;
}

export type GraphNode<State> = FunctionNode<State> | StrategyNode<State>;

/** Several targets run in parallel. */
export type Targets<Name> = Name | typeof END | readonly (Name | typeof END)[];

export interface ConditionalEdge<State, Name> {
  /** All that `choose` may return, so that the graph can be checked and drawn without running it. */
  to: readonly (Name | typeof END)[];
  choose(state: Readonly<State>): Targets<Name>;
}

export type Edge<State, Name> = Targets<Name> | ConditionalEdge<State, Name>;

export interface GraphOptions<State, Name extends string = string> {
  /** Shown in traces. Default `graph`. */
  name?: string;
  /** The state at the start of each run. */
  initial(input: StrategyInput): State;
  /** How an update to a key joins its current value. Without a reducer, it replaces that value. */
  reducers?: NoInfer<{ [Key in keyof State]?: (current: State[Key], update: State[Key]) => State[Key] }>;
  nodes: Record<Name, GraphNode<NoInfer<State>>>;
  start: NoInfer<Edge<State, Name>>;
  /** Where to go after each node. */
  edges: NoInfer<Record<Name, Edge<State, Name>>>;
  /** Nodes that wait for every running branch that can still reach them, and so run once for them all. */
  joins?: readonly NoInfer<Name>[];
  answer(state: Readonly<NoInfer<State>>): string | StrategyOutput;
  /** What the stop reasons that `answer` gives mean. */
  stopReasons?: Strategy["stopReasons"];
  /** After this many rounds the graph answers from the state that it has. Default 50. */
  maxRounds?: number;
}

export interface Graph extends Strategy {
  /** A Mermaid flowchart. Conditional edges are dotted. */
  toMermaid(): string;
}
