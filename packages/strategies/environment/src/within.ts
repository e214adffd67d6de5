import type { GenerateRequest, Run, Strategy, StrategyInput, StrategyOutput, ToolResult } from "@kangae/core";
import type { Episode } from "./episode.js";

export const ACT = "act";

/**
 * `child`, with a run that knows of the episode, in every scope that it opens. Its requests carry the legal actions, and
 * once the episode is over it is left waiting at whatever it asks for next: it could catch a thrown signal.
 */
export function withinEpisode(child: Strategy, episode: Episode): Strategy {
  function play(outermost: Run, input: StrategyInput): Promise<StrategyOutput> {
    return new Promise((resolve, reject) => {
      function unlessOver<Value>(effect: () => Promise<Value>): Promise<Value> {
        if (!episode.isOver()) return effect();
        resolve({ answer: "" });
        return new Promise(() => {});
      }
      child.run(watched(outermost, episode, unlessOver), input).then(resolve, reject);
    });
  }
  return { ...child, run: play };
}

type Gate = <Value>(effect: () => Promise<Value>) => Promise<Value>;

function watched(run: Run, episode: Episode, gate: Gate): Run {
  const watch = (inner: Run): Run => watched(inner, episode, gate);
  let lastMove: Promise<ToolResult> | undefined;

  function generate(request: GenerateRequest): ReturnType<Run["generate"]> {
    const { actions } = episode.situation();
    const isHeld = actions && request.tools?.some(({ name }) => name === ACT);
    return run.generate(
      isHeld ? { ...request, allowedValues: { ...request.allowedValues, [ACT]: { action: actions } } } : request,
    );
  }

  /** The engine starts the flows of one reply together, and any of them could be cleared first. */
  function callTool(call: Parameters<Run["callTool"]>[0]): Promise<ToolResult> {
    if (call.name !== ACT) return run.callTool(call);
    lastMove = lastMove ? lastMove.then(() => run.callTool(call)) : run.callTool(call);
    return lastMove;
  }

  const overrides: Partial<Run> = {
    generate: ((request: GenerateRequest) => gate(() => generate(request))) as Run["generate"],
    callTool: (call) => gate(() => callTool(call)),
    ask: ((question: Parameters<Run["ask"]>[0]) => gate(() => run.ask(question))) as Run["ask"],
    child: (strategy, input, options) =>
      gate(() => run.child({ ...strategy, run: (inner, own) => strategy.run(watch(inner), own) }, input, options)),
    map: (name, items, fn, options) =>
      gate(() => run.map(name, items, (item, inner, index) => fn(item, watch(inner), index), options)),
  };
  return Object.assign(Object.create(run), overrides);
}
