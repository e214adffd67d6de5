import { admitToolCall } from "../engine/budget.js";
import { closedToNewWork, type Engine } from "../engine/engine.js";
import { createScope, nextId, type Scope } from "../engine/scope.js";
import type { PreparedTool } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";
import { errorInfo, kangaeError } from "../errors.js";
import type { Outcome, StopOutcome, ValueOutcome } from "../journal/entries.js";
import { clearanceId } from "../journal/ids.js";
import { toolResultOf } from "../journal/tool-results.js";
import { writesInside } from "../journal/transcript.js";
import { mintCallId } from "../model/reply.js";
import type { JsonObject } from "../types/json.js";
import type { ToolCall } from "../types/message.js";
import type { Run } from "../types/strategy.js";
import type { ActionTool, FlowTool, ToolResult } from "../types/tool.js";
import { findNumber, viaJson } from "../values/json.js";
import { screenResult } from "./after-tool.js";
import { checkAsShown, shownInput } from "./approval.js";
import { needsScreening, screenAgain, screenCall } from "./before-tool.js";
import { decide } from "./decide.js";
import { reportedEnding } from "./doubt.js";
import { type Ending, editRemark, failure, hookRemark } from "./ending.js";
import { executeAction } from "./execute.js";
import { afterFlows, joinQueue } from "./order.js";
import { toolOutcome } from "./outcome.js";
import { type Cleared, callLeftByRestart, isRecordedCall, type PendingCall, printOf } from "./pending.js";
import { HOW_TO_CORRECT, runProgram } from "./program.js";
import { buildOn } from "./program-repeats.js";
import { validateCall } from "./validate.js";

// Every tool call takes one path: admit, validate, beforeTool, decide, record its start, execute, afterTool, record.
// The driver answers a call that has an outcome from the journal, so only an unsettled one goes down it.

type Given = Parameters<Run["callTool"]>[0];

export function toolsOnOffer(engine: Engine, { settings, program }: Scope): ReadonlyMap<string, PreparedTool> {
  if (program) return program.tools;
  if (!engine.hasSetAside || settings.tools.size === 0) return settings.tools;
  return new Map([...settings.tools, ...engine.contextTools]);
}

export async function callTool(
  engine: Engine,
  scope: Scope,
  given: Given,
  runIn: (scope: Scope) => Run,
): Promise<ToolResult> {
  const id = nextId(scope, "tool");
  return afterFlows(scope, toolsOnOffer(engine, scope).get(given.name), async () => {
    const pending = pendingCall(engine, scope, id, given);
    const matchesLog = isRecordedCall(engine, pending);
    const tool = pending.prepared?.tool;

    let live = (task: Task): Promise<Outcome> => runAction(engine, task, pending);
    if (tool && "flow" in tool) {
      const { ran, ...ending } = await runFlow(engine, pending, tool, matchesLog, runIn);
      live = async (task) =>
        toolOutcome(engine, task, pending, ran ? await screenResult(engine, task, pending, ran.input, ending) : ending);
    }
    const outcome = await engine.driver.perform({ id, scope, matchesLog, live });
    if (outcome.kind !== "tool") throw kangaeError("journal_corrupt", `The journal holds no result for ${id}.`);

    const result = toolResultOf(engine.thread.pool, pending.call, outcome);
    const reused = engine.log.calls.get(outcome.reused ?? "");
    if (!scope.program) scope.guard.see(result, reused?.type === "tool-call" ? reused.call.id : undefined);
    for (const { program } of scope.chain) if (program) buildOn(engine.log, program, id, outcome);
    if (outcome.setAside) engine.hasSetAside = true;
    return result;
  });
}

async function runAction(engine: Engine, task: Task, pending: PendingCall): Promise<Outcome> {
  const refusal = admit(engine, task, pending);
  if (refusal) return refusal;
  const awaitTurn = joinQueue(engine, task, pending.prepared);
  const cleared = reportedEnding(engine.log, pending.id) ?? (await clear(engine, task, pending, awaitTurn));
  if (!("input" in cleared)) return toolOutcome(engine, task, pending, cleared);
  const ending = await executeAction(engine, task, pending, pending.prepared?.tool as ActionTool<unknown>, cleared);
  return toolOutcome(engine, task, pending, await screenResult(engine, task, pending, cleared.input, ending));
}

/** A flow is executed again on resume, like a strategy, between two recorded effects: its clearance and its result. */
async function runFlow(
  engine: Engine,
  pending: PendingCall,
  tool: FlowTool<unknown>,
  matchesLog: boolean | undefined,
  runIn: (scope: Scope) => Run,
): Promise<Ending & { ran?: { input: unknown } }> {
  const { id, scope, call } = pending;
  const { schema, isAgent, callable } = pending.prepared as PreparedTool;
  async function live(task: Task): Promise<Outcome> {
    const refusal = admit(engine, task, pending);
    if (refusal) return refusal;
    const cleared = await clear(engine, task, pending, async () => {});
    if ("input" in cleared) return { kind: "value", value: cleared.edited, replaced: cleared.replaced };
    return {
      kind: "error",
      error: { code: cleared.denied ? "denied" : "not_cleared", message: String(cleared.value) },
    };
  }
  const clearance = await engine.driver.perform({ id: clearanceId(id), scope, matchesLog, live });
  if (clearance.kind === "error") {
    return { ...failure(clearance.error.message), denied: clearance.error.code === "denied" || undefined };
  }

  const { value: edited, replaced } = clearance as ValueOutcome;
  let ran: { input: unknown } | undefined;
  const written = (): string => writesInside(engine.thread.pool, engine.log, id);
  try {
    // What a schema makes of the arguments need not be JSON, so the journal cannot hold it for a resume.
    const shown = edited === undefined && replaced === undefined ? shownInput(engine.log, id) : undefined;
    const input = await engine.driver.hold(checkAsShown(schema, replaced ?? edited ?? call.input, shown));
    if (input.problem !== undefined) throw new Error(`its arguments are no longer valid: ${input.problem}.`);
    ran = { input: input.value };
    const value = callable
      ? await runProgram(engine, pending, callable, (inner, program) => tool.flow(input.value, runIn(inner), program))
      : await tool.flow(input.value, runIn(createScope(id, scope.chain, scope.settings)));
    // An agent's answer is a model's summary, which may leave a write out.
    return {
      value,
      ran,
      effect: "read",
      remarks: [editRemark(edited), hookRemark(edited ?? call.input, replaced), isAgent && written()],
    };
  } catch (error) {
    const writes = written();
    const remarks = [writes, callable && writes && HOW_TO_CORRECT];
    return { ...failure(`${call.name} failed: ${errorInfo(error, "").message}`), ran, remarks };
  }
}

/** The arguments to run with, or how the call ends without running. */
async function clear(
  engine: Engine,
  task: Task,
  pending: PendingCall,
  awaitTurn: () => Promise<void>,
): Promise<Cleared | Ending> {
  const { call, prepared, scope } = pending;
  if (!prepared) {
    const names = [...toolsOnOffer(engine, scope).keys()].join(", ") || "none";
    return failure(`There is no tool named ${JSON.stringify(call.name)}. The tools are: ${names}.`);
  }
  const valid = await validateCall(task, call, prepared);
  if (valid.problem !== undefined) return failure(valid.problem);
  const known = { ...pending, prepared };
  const passed = needsScreening(engine.log, known) ? await screenCall(engine, task, known, valid.value) : undefined;
  if (passed && !("input" in passed)) return passed;
  const input = passed ? passed.input : valid.value;
  const print = prepared.spec.effect === "read" ? undefined : printOf(call.input, input);
  const cleared = await decide(engine, task, { ...known, print, passed }, input, awaitTurn);
  return passed && "input" in cleared ? screenAgain(engine, task, known, passed, cleared) : cleared;
}

function admit(engine: Engine, task: Task, pending: PendingCall): StopOutcome | undefined {
  const { thread, log } = engine;
  const { id, call, prepared } = pending;
  if (log.calls.has(id)) return undefined;
  // A call that a restart left open has been counted already.
  const continues = callLeftByRestart(engine, pending);
  const refusal = closedToNewWork(task) ?? (continues ? undefined : admitToolCall(task.scope, log.entries));
  if (refusal) return refusal;
  const isAgent = prepared?.isAgent || undefined;
  const isProgram = prepared?.callable && true;
  thread.record({ type: "tool-call", id, call, isAgent, isProgram, continues });
  return undefined;
}

/** A call that a strategy made up has no id. The opaque part is dropped: it means something only in its own message. */
function pendingCall(engine: Engine, scope: Scope, id: string, given: Given): PendingCall {
  const recorded = engine.log.calls.get(id);
  const spareId = recorded?.type === "tool-call" ? recorded.call.id : mintCallId(`${engine.log.start.runId} ${id}`);
  const { id: callId = spareId, name, input, problem = nonFiniteProblem(input) } = given as Partial<ToolCall>;
  const call: ToolCall = {
    type: "tool-call",
    id: callId,
    name: String(name),
    input: viaJson(input ?? {}) as JsonObject,
  };
  return {
    id,
    scope,
    call: problem ? { ...call, problem } : call,
    prepared: toolsOnOffer(engine, scope).get(call.name),
    calledAtSeq: engine.driver.deliveredSeq,
    buildsOn: scope.program?.newest,
    ask: given.ask,
  };
}

/** JSON would turn such a number into null. */
function nonFiniteProblem(input: unknown): string | undefined {
  const found = findNumber(input, (number) => !Number.isFinite(number));
  return found === undefined ? undefined : `they hold ${found}, which is not a finite number`;
}
