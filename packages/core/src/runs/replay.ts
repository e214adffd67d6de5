import { divergence } from "../engine/driver.js";
import { execute } from "../execution/execute.js";
import type { RunEnd } from "../journal/entries.js";
import { itemsFrom } from "../journal/growing.js";
import { entryText } from "../journal/parse.js";
import { resultOf } from "../journal/run-log.js";
import { createWriter } from "../journal/writer.js";
import { memoryStore } from "../memory-store.js";
import type { Definition } from "../options.js";
import type { RunResult } from "../types/result.js";
import { openExport } from "./read.js";

export async function replayRun(agent: Definition, exported: string): Promise<RunResult> {
  const { thread, log } = openExport(exported);
  const { threadId } = log.start;
  const recorded = log.end;
  const store = memoryStore();
  await store.append(threadId, 0, itemsFrom(thread.entries, 0).map(entryText));

  function offline(id: string): RunEnd {
    if (recorded?.status === "completed") return divergence(id, "is not in the recorded run");
    const crashed = { code: "run_unfinished", message: "The recording ends here: the run had not finished." };
    return recorded ? { status: recorded.status, error: recorded.error } : { status: "failed", error: crashed };
  }
  const writer = createWriter(store, threadId, thread);
  const result = await execute({ agent, store, thread, writer, log, offline, strict: true });
  const differs =
    result.status === "completed" && recorded?.status === "completed" && result.answer !== recorded.answer;
  return differs
    ? resultOf(log, { ...divergence("The answer", "differs from the recorded one"), answer: result.answer })
    : result;
}
