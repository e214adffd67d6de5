import { assistantMessage, kangaeError, type Message, type Run } from "@kangae/core";
import { MAX_DELEGATION_DEPTH, MAX_TRANSITIONS } from "../limits.js";
import type { Invocation, Topic } from "../program.js";
import { withTools } from "./actions.js";
import { type Reply, reason } from "./reason.js";
import { execute, runAction } from "./statements.js";
import { engineTool, type Visit } from "./tools.js";
import { note, type Turn } from "./turn.js";
import { render } from "./values.js";

/** Runs the turn's current topic and each one that it leads to. Returns their replies, in order. */
export async function followTopics(run: Run, turn: Turn, messages: Message[], depth = 0): Promise<Reply[]> {
  const replies: Reply[] = [];
  while (true) {
    const topic = turn.program.topics.get(turn.topic) as Topic;
    const visit: Visit = { turn, topic, messages, delegate: (inner, to) => delegate(inner, visit, to, depth + 1) };
    const tools = topic.tools.map((tool) => engineTool(visit, tool));
    const reply = await withTools(run, topic.name, tools, (inner) => enter(inner, visit));
    if (reply) replies.push(reply);
    if (visit.destination === undefined || turn.ending) return replies;
    if (++turn.transitions > MAX_TRANSITIONS) {
      const last = `${topic.name} to ${visit.destination}`;
      throw kangaeError("too_many_transitions", `The turn made ${MAX_TRANSITIONS} transitions. Is ${last} in a cycle?`);
    }
    move(run, turn, visit.destination, "transition");
  }
}

async function enter(run: Run, visit: Visit): Promise<Reply | undefined> {
  const { turn, topic } = visit;
  visit.destination = await execute(run, turn, topic.before);
  if (visit.destination !== undefined) return undefined;
  const reply = await (topic.external ? askExternal(run, visit, topic.external) : reason(run, visit));
  if (!reply) return undefined;
  turn.system.last_reply = reply.text;
  visit.destination = await execute(run, turn, topic.after);
  return reply;
}

async function askExternal(run: Run, { turn, topic, messages }: Visit, invocation: Invocation): Promise<Reply> {
  const outcome = await runAction(run, turn, invocation);
  if (outcome.problem !== undefined) {
    const { target } = invocation.action;
    throw kangaeError("subagent_unavailable", `${topic.name} (${target}) did not answer: ${outcome.problem}`);
  }
  const text = render(outcome.outputs.result ?? outcome.outputs);
  messages.push(assistantMessage(text));
  return { text, truncated: false };
}

/** The other topic reads the conversation, but only its last reply comes back, as a tool's result. */
async function delegate(run: Run, { turn, topic, messages }: Visit, to: string, depth: number): Promise<string> {
  if (depth > MAX_DELEGATION_DEPTH) {
    const message = `Delegation is nested more than ${MAX_DELEGATION_DEPTH} deep. Does ${to} lead back to itself?`;
    throw kangaeError("delegation_too_deep", message);
  }
  move(run, turn, to, "delegate");
  const replies = await followTopics(run, turn, [...messages], depth);
  move(run, turn, topic.name, "return");
  return replies.at(-1)?.text ?? "Done.";
}

function move(run: Run, turn: Turn, to: string, kind: "transition" | "delegate" | "return"): void {
  const from = turn.topic;
  note(run, "transition", `${from} → ${to}${kind === "transition" ? "" : ` (${kind})`}`, { from, to, kind });
  turn.topic = to;
  turn.isCollecting = false;
  if (kind !== "delegate") turn.keep?.();
}
