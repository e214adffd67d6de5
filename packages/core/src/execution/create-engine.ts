import { createDriver } from "../engine/driver.js";
import type { Engine } from "../engine/engine.js";
import type { RunEnd } from "../journal/entries.js";
import { type RunLog, runContextOf } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { readSetAside } from "../journal/tool-results.js";
import type { Writer } from "../journal/writer.js";
import { writesBefore } from "../journal/writes.js";
import type { Definition } from "../options.js";
import { agentFlows, prepareTools, withInnerTools } from "../tools/prepare.js";
import type { ResumeOptions } from "../types/agent.js";

export interface EngineParts extends Pick<ResumeOptions, "strict" | "approveAll" | "actor"> {
  agent: Definition;
  thread: Thread;
  writer: Writer;
  log: RunLog;
  /** Set for a replay: how it ends if it needs an effect that the log lacks. */
  offline?(id: string): RunEnd;
}

export function createEngine(parts: EngineParts, emit: Engine["emit"]): Engine {
  const { agent, thread, writer, log, offline, strict = false, approveAll = false } = parts;
  const { pool } = thread;
  const toolNames = [...agent.tools.keys()];
  const context = agent.context?.({ readSetAside: (id) => readSetAside(pool, id), toolNames });
  const allTools = withInnerTools([...agent.tools.values()].map(({ tool }) => tool));
  let earlierWrites: ReturnType<Engine["earlierWrites"]> | undefined;
  return {
    thread,
    log,
    writer,
    driver: createDriver(thread, log, writer, offline),
    emit,
    retry: agent.retry ?? {},
    repeatLimit: agent.repeatLimit,
    strict,
    approveAll,
    actor: parts.actor,
    runContext: runContextOf(log.start),
    knownTools: new Set(allTools.flatMap((tool) => ("execute" in tool ? [tool.name] : []))),
    agentNames: new Set(allTools.flatMap((tool) => ("flow" in tool && agentFlows.has(tool.flow) ? [tool.name] : []))),
    displaced: new Set(),
    heededDoubts: new Set(),
    earlierWrites(): ReturnType<Engine["earlierWrites"]> {
      earlierWrites ??= writesBefore(thread, log);
      return earlierWrites;
    },
    readDocument: agent.readDocument,
    context,
    contextTools: prepareTools(context?.tools ?? []),
    stopDetails: new Map(),
    hasSetAside: (thread.firstSetAside ?? Infinity) < (log.restart ?? log.start).seq,
    callIds: new Set(thread.callIds),
    timers: new Set(),
  };
}
