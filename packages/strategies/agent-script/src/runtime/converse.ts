import {
  assistantMessage,
  type ErrorInfo,
  type Message,
  type Run,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  textOf,
} from "@kangae/core";
import type { Expression } from "../program.js";
import { openTurn, savedState } from "./state.js";
import { followTopics } from "./topics.js";
import { note, type Script, type Turn, valueIn, warn } from "./turn.js";
import { render } from "./values.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  escalated: { message: "The agent asked for a person to take over" },
  sessionEnded: { message: "The agent has closed this conversation" },
  scriptError: { message: "The script met an error, which the run's steps describe", cutShort: true },
  scriptLimit: { message: "The script reached one of its limits, which the run's steps describe", cutShort: true },
  modelRefused: { message: "The model refused to reply", cutShort: true },
};

/** The errors that a script answers with its `error` message, each with its stop reason. Any other fails the run. */
const REASONS_BY_ERROR = new Map([
  ["evaluation_failed", "scriptError"],
  ["value_too_large", "scriptError"],
  ["subagent_unavailable", "scriptError"],
  ["too_many_transitions", "scriptLimit"],
  ["too_many_model_calls", "scriptLimit"],
  ["delegation_too_deep", "scriptLimit"],
  ["empty_replies", "emptyAnswer"],
  ["model_refused", "modelRefused"],
]);

type Ending = Required<Pick<StrategyOutput, "answer" | "stopReason">>;

/** One turn of the conversation. */
export async function converse(run: Run, script: Script, input: StrategyInput): Promise<StrategyOutput> {
  const turn: Turn = { ...openTurn(script, input), keep: () => run.keep("agentScript", savedState(turn)) };
  // As a child, the turn keeps its variables when the engine stops a model that repeats itself.
  const child = { name: "turn", stopReasons: STOP_REASONS, run: (inner: Run) => takeTurn(inner, turn, input) };
  const { answer, messages, stopReason } = await run.child(child, input, { final: true });
  return { answer, messages, stopReason, state: { ...input.state, agentScript: savedState(turn) } };
}

async function takeTurn(run: Run, turn: Turn, input: StrategyInput): Promise<StrategyOutput> {
  if (turn.ending) return { answer: turn.prompts.ended, stopReason: turn.ending };
  const welcome = input.state.agentScript ? "" : message(run, turn, turn.program.messages.welcome, "");
  if (welcome) note(run, "welcome", welcome, { message: welcome });
  note(run, "transition", `→ ${turn.topic}`, { from: null, to: turn.topic, kind: "start" });

  const messages = [...input.messages];
  const ending = await answer(run, turn, messages).catch((error: ErrorInfo) => {
    const stopReason = REASONS_BY_ERROR.get(error.code);
    if (!stopReason) throw error;
    warn(run, error.code, error.message);
    return say(messages, message(run, turn, turn.program.messages.error, turn.prompts.error), stopReason);
  });

  const added = messages.slice(input.messages.length);
  for (const text of added.slice(0, -1).filter(isReply).map(textOf)) note(run, "reply", text, { message: text });
  return { ...ending, messages: added };
}

async function answer(run: Run, turn: Turn, messages: Message[]): Promise<Ending> {
  const { program, prompts } = turn;
  const last = (await followTopics(run, turn, messages)).at(-1);
  if (turn.ending === "escalated") {
    return say(messages, message(run, turn, program.messages.escalation, prompts.escalated), turn.ending);
  }
  if (!last || turn.ending) {
    const farewell = textOf(messages.findLast(({ role }) => role === "assistant")).trim();
    return say(messages, farewell || prompts.ended, "sessionEnded");
  }
  return { answer: last.text, stopReason: last.truncated ? "outputLength" : "answered" };
}

function say(messages: Message[], text: string, stopReason: string): Ending {
  messages.push(assistantMessage(text));
  return { answer: text, stopReason };
}

function isReply({ role, content }: Message): boolean {
  return role === "assistant" && !content.some(({ type }) => type === "tool-call");
}

/** A fixed message is often the last resort, so an error in it must not end the turn. */
function message(run: Run, turn: Turn, template: Expression | undefined, otherwise: string): string {
  try {
    return (template && render(valueIn(run, turn, template)).trim()) || otherwise;
  } catch (error) {
    warn(run, (error as ErrorInfo).code, (error as ErrorInfo).message);
    return otherwise;
  }
}
