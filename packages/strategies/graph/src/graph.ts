import {
  checkOptions,
  option,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  userMessage,
} from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import { follow, readyAmong } from "./edges.js";
import { toMermaid } from "./mermaid.js";
import { applyUpdates, type Change, mergeThreadState } from "./state.js";
import type { Graph, GraphNode, GraphOptions } from "./types.js";
import { validate } from "./validate.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  rounds: { message: "The graph reached its limit of rounds, so this is a best-effort answer", cutShort: true },
};

/** A strategy that runs in rounds: the due nodes run at once on the same state, and then their edges are followed. */
export function graph<State extends object, Name extends string = string>(
  definition: GraphOptions<State, Name>,
): Graph {
  const options: GraphOptions<State> = definition;
  checkOptions("graph", options, {
    name: option.text,
    joins: option.texts,
    stopReasons: option.object,
    // `validate` lists all that is wrong with these in one error.
    initial: option.any,
    reducers: option.any,
    nodes: option.any,
    start: option.any,
    edges: option.any,
    answer: option.any,
    maxRounds: option.any,
  });
  validate(options);
  const { name = "graph", nodes, edges, maxRounds = 50 } = options;
  const inOrder = (names: string[]): string[] => Object.keys(nodes).filter((node) => names.includes(node));

  async function runRounds(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    let state: State = Object.freeze({ ...options.initial(input) });
    let threadState = input.state;
    let due = inOrder(follow("start", options.start, state));

    for (let round = 1; due.length > 0 && round <= maxRounds; round++) {
      const ready = readyAmong(due, options);
      run.note("round", { round, nodes: ready, text: `${round}. ${ready.join(", ")}` });
      const current = { messages: input.messages, state: threadState };
      // A map of one item gives the node a scope under its own name, whatever runs beside it.
      const running = ready.map((node) =>
        run.map(node, [nodes[node] as GraphNode<State>], async (work, scope) => ({
          node,
          ...(await runNode(scope, work, state, current).catch((thrown) => {
            const error = errorInfo(thrown, "").message;
            run.note("node failed", { round, node, error, text: `${node}: ${error}` });
            throw thrown;
          })),
        })),
      );
      const changes = (await Promise.all(running)).flat();
      state = applyUpdates(state, changes, options.reducers);
      threadState = mergeThreadState(threadState, changes);
      const waiting = due.filter((node) => !ready.includes(node));
      due = inOrder([...waiting, ...ready.flatMap((node) => follow(node, edges[node], state))]);
    }

    const answered = options.answer(state);
    const output = typeof answered === "string" ? { answer: answered } : answered;
    const stopReason = due.length > 0 ? "rounds" : output?.stopReason;
    return { ...output, state: { ...threadState, ...output?.state }, stopReason };
  }

  return {
    name,
    stopReasons: { ...STOP_REASONS, ...options.stopReasons },
    run: runRounds,
    toMermaid: () => toMermaid(options),
  };
}

async function runNode<State>(
  run: Run,
  node: GraphNode<State>,
  state: State,
  input: StrategyInput,
): Promise<Omit<Change<State>, "node">> {
  if (typeof node === "function") return { update: await node(state, run, input) };
  const { strategy, task, update, ...scope } = node;
  const asked = task ? task(state, input) : input.messages;
  const messages = typeof asked === "string" ? [userMessage(asked)] : asked;
  const result = await run.child(strategy, { messages, state: input.state }, scope);
  return { update: update(result, state), threadState: result.state };
}
