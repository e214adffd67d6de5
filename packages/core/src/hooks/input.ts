import type { Guard } from "../engine/scope-parts.js";
import { errorInfo, kangaeError } from "../errors.js";
import { messagesFrom } from "../input.js";
import type { RunEnd } from "../journal/entries.js";
import { INPUT_ID } from "../journal/ids.js";
import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { userMessage } from "../messages.js";
import type { HookDecision } from "../types/hooks.js";
import type { AgentInput, Message } from "../types/message.js";
import type { RunContext } from "../types/run-context.js";
import { deepFreeze } from "../values/json.js";
import { type Chain, runChain, Unusable } from "./chain.js";
import { hasHook } from "./list.js";

const hook = "beforeRun";

export function inputChain(messages: readonly Message[]): Chain<"beforeRun"> {
  return {
    hook,
    // A change in place would be neither checked nor recorded.
    subject: { messages: deepFreeze(messages) },
    replace(value, current) {
      try {
        const replacement = messagesFrom(value as AgentInput);
        return JSON.stringify(replacement) === JSON.stringify(current.messages)
          ? current
          : { messages: deepFreeze(replacement) };
      } catch (error) {
        throw new Unusable(`its replacement cannot be used. ${errorInfo(error, "").message.replace(/\.$/, "")}`);
      }
    },
  };
}

/** The messages to store for a new turn, and the decision to record. If a hook fails, no run starts. */
export async function screenTurn(
  guard: Guard,
  runContext: RunContext,
  messages: readonly Message[],
): Promise<{ messages: readonly Message[]; decided?: HookDecision }> {
  if (!hasHook(guard, hook)) return { messages };
  const { signal } = new AbortController();
  const { subject, stop } = await runChain(guard, { runContext, signal }, inputChain(messages));
  if (stop?.decision === "error") throw kangaeError("hook_failed", stop.reason);
  if (stop)
    return { messages: [userMessage("(This message was denied, and is not kept.)")], decided: { hook, ...stop } };
  return { ...subject, decided: subject.messages === messages ? undefined : { hook, decision: "replace" } };
}

/** How a run ends if its input was denied. It is read from the journal, so a worker, a fork and a replay end alike. */
export function deniedInput({ pool }: Thread, log: RunLog): RunEnd | undefined {
  const denial = log.hooks.get(INPUT_ID)?.find(({ decision }) => decision === "deny");
  if (!denial) return undefined;
  const error = { code: "input_denied", message: denial.reason ?? "" };
  // The conversation goes on as if the turn had not been.
  return {
    status: "failed",
    error,
    final: true,
    messages: pool.putList(pool.getList(log.start.messages).slice(0, -1)),
  };
}
