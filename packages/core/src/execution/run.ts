import { ask } from "../engine/ask.js";
import { createBudget } from "../engine/budget.js";
import { watchDeadline } from "../engine/deadline.js";
import type { Engine } from "../engine/engine.js";
import { instructionsFor } from "../engine/instructions.js";
import { mergeLimits } from "../engine/limits.js";
import { createScope, nextId, type Scope, type Settings, stoppedScope, untilStopped } from "../engine/scope.js";
import { outsideStep, step } from "../engine/step.js";
import { kangaeError } from "../errors.js";
import { AS_AGENT, type HostRun, runInnerAgent } from "../hooks/inner-agent.js";
import { holdsText } from "../hooks/list.js";
import { withKept } from "../journal/kept.js";
import { settledToolResults } from "../journal/tool-results.js";
import { withWrites } from "../journal/transcript.js";
import { writeResults } from "../journal/writes.js";
import { assistantMessage } from "../messages.js";
import { generate } from "../model/generate.js";
import { callTool, toolsOnOffer } from "../tools/call-tool.js";
import { prepareTools, readsOnly } from "../tools/prepare.js";
import type { Json, JsonObject } from "../types/json.js";
import type { StopReason } from "../types/result.js";
import type { ChildResult, Run, ScopeOptions, Strategy, StrategyInput } from "../types/strategy.js";
import type { Tool, ToolResult } from "../types/tool.js";
import { viaJson } from "../values/json.js";
import { clip } from "../values/text.js";
import { bestEffortAnswer } from "./closing.js";

const MAX_STOP_MESSAGE = 300;

const DEFAULT_CONCURRENCY = 8;

/** What a strategy sees of the engine. */
function createRun(engine: Engine, scope: Scope): HostRun {
  return {
    [AS_AGENT]: (agent) => runInnerAgent(engine, scope, agent, (inner) => createRun(engine, inner)),
    vars: engine.runContext.vars,
    get tools(): Run["tools"] {
      return [...toolsOnOffer(engine, scope).values()].map(({ spec }) => spec);
    },
    generate: ((request: Parameters<typeof generate>[2]) =>
      generate(outsideStep(engine, "generate"), scope, request)) as Run["generate"],
    callTool: (call) => callTool(outsideStep(engine, "callTool"), scope, call, (inner) => createRun(engine, inner)),
    mayWrite(name: string): boolean {
      const found = toolsOnOffer(engine, scope).get(name);
      return found !== undefined && !scope.settings.readOnly && (found.spec.effect !== "read" || "flow" in found.tool);
    },
    ask: ((question: Parameters<typeof ask>[2]) => ask(outsideStep(engine, "ask"), scope, question)) as Run["ask"],
    step: (name, fn) => step(outsideStep(engine, "step"), scope, name, fn),
    child: (strategy, input, options) => child(outsideStep(engine, "child"), scope, strategy, input, options),
    map: (name, items, fn, options) => map(engine, scope, name, items, fn, options),
    writes: () => writeResults(engine.thread.pool, engine.log, scope.path, engine.driver.deliveredSeq),
    keep(key: string, value: Json): void {
      const id = nextId(scope, "kept");
      const { driver, log, thread } = engine;
      if (driver.isEnding || stoppedScope(scope) || log.kept.has(id)) return;
      thread.record({ type: "kept", id, key, value: thread.pool.put(viaJson(value) ?? null) });
    },
    note(name: string, data: unknown): void {
      const id = nextId(scope, "note");
      if (engine.driver.isEnding || stoppedScope(scope) || engine.log.noteIds.has(id)) return;
      engine.thread.record({ type: "note", id, name, data: viaJson(data) ?? null, isHeld: holdsText(scope) });
    },
  };
}

/** The strategy's output with its defaults filled in, or the reason why the engine stopped it. */
export async function runStrategy(
  engine: Engine,
  scope: Scope,
  strategy: Strategy,
  input: StrategyInput,
): Promise<Omit<ChildResult, "toolResults"> | { stopped: StopReason }> {
  // The copies let a strategy change what it was given without its siblings seeing that.
  const own = { messages: [...input.messages], state: viaJson(input.state ?? {}) as JsonObject };
  return untilStopped(scope, async () => {
    const output = await strategy.run(createRun(engine, scope), own);
    if (typeof output?.answer !== "string") {
      throw kangaeError("invalid_strategy", `Strategy "${strategy.name}" must return { answer: string }.`);
    }
    const { answer, messages = [assistantMessage(answer)], state = own.state, stopReason = "answered" } = output;
    const declared = strategy.stopReasons?.[stopReason];
    if (typeof declared?.message === "string") {
      const cutShort = declared.cutShort ? true : undefined;
      engine.stopDetails.set(stopReason, { message: clip(declared.message, MAX_STOP_MESSAGE), cutShort });
    }
    const view = { path: scope.path, tools: scope.settings.tools, upTo: engine.driver.deliveredSeq };
    const settled = { answer, messages: withWrites(engine.thread.pool, engine.log, view, messages), state, stopReason };
    return output.reward === undefined ? settled : { ...settled, reward: output.reward };
  });
}

async function child(
  engine: Engine,
  parent: Scope,
  strategy: Strategy,
  input: StrategyInput,
  options: ScopeOptions = {},
): Promise<ChildResult> {
  const path = nextId(parent, strategy.name);
  const budget = options.limits && createBudget(path, mergeLimits(options.limits));
  const inherited = narrow(engine, parent.settings, path, options);
  const scope = createScope(path, parent.chain, {
    ...inherited,
    strategyPath: path,
    ...(options.playbook !== undefined && {
      guide: {
        path,
        depth: inherited.tasks.length,
        task: input.messages.at(-1),
        playbook: options.playbook || undefined,
      },
    }),
    budgets: budget ? [...inherited.budgets, budget] : inherited.budgets,
    tasks: [...inherited.tasks, ...input.messages.slice(-1)],
  });
  const liftDeadline = budget && watchDeadline(engine, budget, 0);
  try {
    const result = await runStrategy(engine, scope, strategy, input);
    const output =
      "stopped" in result
        ? await bestEffortAnswer(
            engine,
            scope,
            { ...input, state: withKept(engine.thread.pool, engine.log, path, input.state) },
            result.stopped,
          )
        : result;
    const toolResults = settledToolResults(engine.thread.pool, engine.log, path, engine.driver.deliveredSeq);
    return { ...output, toolResults };
  } finally {
    liftDeadline?.();
  }
}

async function map<Item, Value>(
  engine: Engine,
  parent: Scope,
  name: string,
  items: readonly Item[],
  fn: (item: Item, run: Run, index: number) => Promise<Value>,
  { concurrency = DEFAULT_CONCURRENCY, ...options }: ScopeOptions & { concurrency?: number } = {},
): Promise<Value[]> {
  if (!(concurrency >= 1)) throw kangaeError("invalid_option", `concurrency must be 1 or more, not ${concurrency}.`);
  const path = nextId(parent, name);
  const settings = narrow(engine, parent.settings, path, options);
  const results: Value[] = new Array(items.length);
  const waiting = [...items.entries()].reverse();
  async function work(): Promise<void> {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [index, item] = next;
      try {
        results[index] = await fn(
          item,
          createRun(engine, createScope(`${path}[${index}]`, parent.chain, settings)),
          index,
        );
      } catch (error) {
        waiting.length = 0;
        throw error;
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, work));
  return results;
}

function narrow(engine: Engine, outer: Settings, path: string, options: ScopeOptions): Settings {
  const models = { ...outer.models, ...options.models };
  function pick(wanted: string | Tool): Tool[] {
    if (typeof wanted !== "string") return [wanted];
    const found = outer.tools.get(wanted);
    // The context's tools follow a strategy everywhere, so naming one is allowed and changes nothing.
    if (found || engine.contextTools.has(wanted)) return found ? [found.tool] : [];
    throw kangaeError("unknown_tool", `There is no tool named "${wanted}" to pass on.`);
  }
  const tools = options.tools ? prepareTools(options.tools.flatMap(pick), outer.tools) : outer.tools;
  if (options.tools) for (const { tool } of tools.values()) addTool(engine, tool);
  const { reuseWrites = [], keepWrites = [] } = options;
  const readOnly = outer.readOnly || options.readOnly;
  return {
    ...outer,
    readOnly,
    isDraft: outer.isDraft || !options.final,
    models,
    model: (typeof options.model === "string" ? models[options.model] : options.model) ?? outer.model,
    instructions: instructionsFor(engine.runContext, options.instructions) ?? outer.instructions,
    guide: options.model === "judge" ? undefined : outer.guide,
    tools: readOnly ? readsOnly(tools) : tools,
    reuseWrites: withCalls(outer.reuseWrites, reuseWrites),
    keepWrites: withCalls(outer.keepWrites, keepWrites),
    attempt: reuseWrites.length + keepWrites.length > 0 ? path : outer.attempt,
  };
}

function addTool({ contextTools, knownTools }: Engine, tool: Tool): void {
  const { name } = tool;
  if (contextTools.has(name)) {
    throw kangaeError("invalid_tool", `The context manager has a tool named "${name}" too. Rename this one.`);
  }
  if ("execute" in tool) knownTools.add(name);
}

function withCalls(ids: ReadonlySet<string>, results: readonly ToolResult[]): ReadonlySet<string> {
  return results.length > 0 ? new Set([...ids, ...results.map(({ call }) => call.id)]) : ids;
}
