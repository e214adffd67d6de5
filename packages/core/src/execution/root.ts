import { createBudget } from "../engine/budget.js";
import { watchDeadline } from "../engine/deadline.js";
import type { Engine } from "../engine/engine.js";
import { instructionsFor } from "../engine/instructions.js";
import { createScope, pathSegment, type Scope } from "../engine/scope.js";
import { errorInfo, hasCode } from "../errors.js";
import { type FinalOutput, screenFinal } from "../hooks/answer.js";
import { deniedInput } from "../hooks/input.js";
import { holdsText } from "../hooks/list.js";
import type { RunEnd } from "../journal/entries.js";
import { rootOf, WHOLE_RUN } from "../journal/ids.js";
import { withKept } from "../journal/kept.js";
import type { RunLog } from "../journal/run-log.js";
import { unreadIn } from "../journal/sources.js";
import { withWrites } from "../journal/transcript.js";
import { replacedWrites } from "../journal/writes.js";
import type { Definition } from "../options.js";
import type { JsonObject } from "../types/json.js";
import type { StopReason } from "../types/result.js";
import type { StrategyInput } from "../types/strategy.js";
import { toJson } from "../values/to-json.js";
import { bestEffortAnswer, withTypedOutput } from "./closing.js";
import { runStrategy } from "./run.js";

/** `react`, and after restarts `react#2`, `react#3` and so on. */
export function rootPath({ strategy }: Definition, restarts: number): string {
  return pathSegment(strategy.name) + (restarts > 0 ? `#${restarts + 1}` : "");
}

/** Runs the agent's strategy from the top. `output` is the typed answer as the schema made it, which may not be JSON. */
export async function runRoot(engine: Engine, agent: Definition): Promise<{ end: RunEnd; output?: unknown }> {
  const { log, thread, driver } = engine;
  const denied = deniedInput(thread, log);
  if (denied) return { end: denied };
  const path = rootPath(agent, log.restarts);
  const [first] = log.expected;
  if (first && rootOf(first) !== path) {
    driver.diverge(first, `was recorded, but the strategy is now ${agent.strategy.name}`);
    return { end: { status: "diverged" } };
  }
  const input = {
    messages: thread.pool.getList((log.restart ?? log.start).messages),
    state: thread.pool.get<JsonObject>(log.start.state),
  };
  const budget = createBudget(path, log.limits, WHOLE_RUN);
  const { model, models = {}, tools } = agent;
  const scope = createScope(path, [], {
    model,
    models,
    tools,
    answerSchema: agent.output,
    guard: agent.guard,
    guide: {
      path: WHOLE_RUN,
      depth: 0,
      task: thread.pool.getList(log.start.messages, 1).at(-1),
      playbook: agent.playbook,
    },
    reuseWrites: new Set(replacedWrites(thread, log).map(({ call }) => call.id)),
    keepWrites: new Set(),
    attempt: path,
    budgets: [budget],
    tasks: input.messages.slice(-1),
    strategyPath: path,
  });
  watchDeadline(engine, budget, log.elapsedMs);

  if (agent.strategy.usesTools === false && tools.size > 0 && log.calls.size === 0) {
    const message = `The strategy ${agent.strategy.name} calls no tools, so ${[...tools.keys()].join(", ")} will not be used. For tools, choose react or plan-execute.`;
    thread.record({ type: "warning", id: `${path}/tools`, code: "tools_unused", message });
  }

  let answer: string | undefined;
  try {
    scope.settings.instructions = instructionsFor(engine.runContext, agent.instructions);
    const result = await runStrategy(engine, scope, agent.strategy, input);
    answer = "answer" in result && !holdsText(scope) ? result.answer : undefined;
    const final = await screenFinal(
      engine,
      scope,
      await finalOutput(engine, scope, input, result, agent),
      agent.output,
    );
    return { end: completion(engine, scope, input, final), output: final.output };
  } catch (error) {
    // The strategy has not begun, so it has not left the journal's path either.
    if (scope.counts.size > 0 || !hasCode(error, "instructions_failed")) driver.checkAllAsked();
    return { end: { status: "failed", answer, error: errorInfo(error, "strategy_failed") } };
  }
}

function finalOutput(
  engine: Engine,
  scope: Scope,
  input: StrategyInput,
  result: Awaited<ReturnType<typeof runStrategy>>,
  { output }: Definition,
): FinalOutput | Promise<FinalOutput> {
  if ("stopped" in result) {
    const state = withKept(engine.thread.pool, engine.log, WHOLE_RUN, input.state);
    return bestEffortAnswer(engine, scope, { ...input, state }, result.stopped, output);
  }
  if (!result.answer.trim()) {
    const reason = result.stopReason === "answered" ? "emptyAnswer" : result.stopReason;
    return bestEffortAnswer(engine, scope, { ...input, state: result.state }, reason, output);
  }
  return output ? withTypedOutput(engine, scope, input, result, output) : result;
}

function completion(engine: Engine, { path, settings }: Scope, input: StrategyInput, final: FinalOutput): RunEnd {
  const { log, driver, thread } = engine;
  driver.checkAllAsked();
  if (driver.isEnding) return { status: "cancelled" };
  // The strategy may have left a write running, which the next turn must hear of too.
  const added = withWrites(thread.pool, log, { path, tools: settings.tools }, final.messages);
  const unread = settings.tools.size > 0 ? unreadIn(final.answer, thread, settings.instructions) : [];
  return {
    status: "completed",
    stopReason: final.stopReason === "outputLength" ? causeOfCut(log) : final.stopReason,
    stopDetails: engine.stopDetails.get(final.stopReason),
    answer: final.answer,
    output: toJson(final.output),
    unread: unread.length > 0 ? unread : undefined,
    reward: final.reward,
    messages: thread.pool.putList([...input.messages, ...added]),
    state: thread.pool.put({ ...final.state }),
  };
}

/** An answer may have been cut off by what was left of a limit, and then it is that limit that the user must raise. */
function causeOfCut({ deliveries }: RunLog): StopReason {
  const cut = deliveries.findLast(({ outcome }) => outcome.kind === "reply" && outcome.finish === "length")?.outcome;
  return (cut?.kind === "reply" && cut.cutBy) || "outputLength";
}
