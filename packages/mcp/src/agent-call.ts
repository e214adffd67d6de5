import { randomUUID } from "node:crypto";
import { type Agent, type JsonObject, kangaeError, type Question, type RunEvent, type RunResult } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { CallToolResult, JsonSchemaType, ServerContext } from "@modelcontextprotocol/server";

/** There is no argument for answering a question, so a calling model cannot approve anything. */
export type AgentCall = { task: string; threadId?: string };

export const INPUT_SCHEMA: JsonSchemaType = {
  type: "object",
  properties: {
    task: {
      type: "string",
      minLength: 1,
      maxLength: 1_000_000,
      description: "What to do, with all that it needs to know.",
    },
    threadId: {
      type: "string",
      description: "From an earlier result, to continue that conversation. Omit to begin one.",
    },
  },
  required: ["task"],
  additionalProperties: false,
};

export const OUTPUT_SCHEMA: JsonSchemaType = {
  type: "object",
  properties: {
    status: { type: "string" },
    answer: { type: "string" },
    runId: { type: "string" },
    threadId: { type: "string" },
    stopReason: { type: "string" },
    output: { description: "The typed answer, for an agent with an output schema." },
    message: { type: "string", description: "Why the run gave no full answer, and what to do." },
  },
  required: ["status", "answer", "runId", "threadId"],
};

const THREAD_PREFIX = "mcp_";
/** In `_meta`, which the client application writes. An argument would let the calling model set them. */
const VARS_KEY = "kangae/vars";

export interface ActingFor {
  /** Whom every run is for. Another owner's thread is refused. */
  owner?: string;
  /** Given to every run, over any that the client sends. */
  vars?: JsonObject;
}

export async function callAgent(
  agent: Agent,
  call: AgentCall,
  { mcpReq }: ServerContext,
  { owner, vars }: ActingFor,
): Promise<CallToolResult> {
  // Models fill an optional string with "" as often as they omit it.
  if (call.threadId) await checkThread(agent, call.threadId, owner);
  const asked = requestVars(agent, mcpReq._meta?.[VARS_KEY]);
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;

  /** Many clients give up on a call that reports nothing for a minute. */
  function onEvent(event: RunEvent): void {
    if (progressToken === undefined || (event.type !== "model-call" && event.type !== "tool-call")) return;
    const message = event.type === "tool-call" ? `Using ${event.name}` : "Thinking";
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  }

  const threadId = call.threadId || THREAD_PREFIX + randomUUID();
  return report(
    await agent.run(call.task, {
      threadId,
      owner,
      vars: (asked || vars) && { ...asked, ...vars },
      signal: mcpReq.signal,
      onEvent,
    }),
  );
}

function requestVars({ requestVars: allowed }: Agent, given: unknown): JsonObject | undefined {
  if (given === undefined) return undefined;
  if (!isObject(given)) {
    throw kangaeError("invalid_input", `"${VARS_KEY}" in _meta must be an object.`);
  }
  const refused = Object.keys(given).find((key) => !allowed.includes(key));
  if (refused === undefined) return given as JsonObject;
  const keys = allowed.join(", ") || "none";
  throw kangaeError(
    "invalid_input",
    `A client may not set the var "${refused}". The agent's requestVars are: ${keys}.`,
  );
}

/** The store may also hold the user's own conversations, which a caller must not read or extend. */
async function checkThread(agent: Agent, threadId: string, owner: string | undefined): Promise<void> {
  const [latest] = threadId.startsWith(THREAD_PREFIX) ? await agent.store.listRuns({ threadId, owner, limit: 1 }) : [];
  if (latest?.agent !== agent.name) {
    throw kangaeError("unknown_thread", "This tool has no such thread. Use a threadId that it returned, or omit it.");
  }
  if (latest.status === "suspended") {
    const message = `This thread is waiting for the user to run "kangae resume ${latest.runId}". Only they can answer.`;
    throw kangaeError("thread_suspended", message);
  }
}

function report(result: RunResult): CallToolResult {
  const { status, answer, runId, threadId, stopReason, output } = result;
  const message = explain(result);
  const text = [answer, message, `(threadId: ${threadId})`].filter(Boolean).join("\n\n");
  return {
    content: [{ type: "text", text }],
    structuredContent: { status, answer, runId, threadId, stopReason, output, message },
    // A suspended run is not an error: a caller that retried would only open a second question.
    isError: status !== "completed" && status !== "suspended",
  };
}

function explain({ status, stopReason, stopDetails, runId, questions, error }: RunResult): string | undefined {
  if (status === "completed") return stopDetails && `${stopDetails.message} (${stopReason}).`;
  if (status !== "suspended") return `Run ${runId} ended as ${status}. ${error?.message ?? ""}`.trim();
  return [
    `The task is not done. Run ${runId} is waiting for a person:`,
    ...questions.map(describeQuestion),
    `You cannot answer for them. Ask the user to run this in a terminal: kangae resume ${runId}`,
  ].join("\n");
}

function describeQuestion({ prompt, tool, input }: Question): string {
  return tool ? `- ${prompt} (${tool} ${JSON.stringify(input)})` : `- ${prompt}`;
}
