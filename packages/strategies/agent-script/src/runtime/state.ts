import { type Json, type JsonObject, type StrategyInput, textOf } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Script, Turn } from "./turn.js";
import { own } from "./values.js";

/** The script may have been edited since the state was saved, so only what it still declares is taken up. */
export function openTurn(script: Script, { messages, state }: StrategyInput): Turn {
  const { program, supplied } = script;
  const saved = isObject(state.agentScript) ? state.agentScript : {};
  const savedVariables = isObject(saved.variables) ? saved.variables : {};
  const variables = [...program.variables.values()].map(({ name, initial, linked }): [string, Json] => {
    const sources = linked ? [supplied, savedVariables] : [savedVariables, supplied];
    const source = sources.find((values) => Object.hasOwn(values, name));
    return [name, source ? own(source, name) : initial];
  });

  const last = typeof saved.topic === "string" && program.topics.has(saved.topic) ? saved.topic : program.start;
  const lastReply = messages.findLast((message) => message.role === "assistant" && textOf(message));
  return {
    ...script,
    variables: new Map(variables),
    system: {
      user_input: textOf(messages.at(-1)),
      last_reply: lastReply ? textOf(lastReply) : null,
      current_modality: "text",
      current_connection: null,
    },
    topic: program.staysInTopic || saved.collecting || saved.ended ? last : program.start,
    transitions: 0,
    modelCalls: 0,
    isCollecting: false,
    ending: saved.ended ? "sessionEnded" : undefined,
  };
}

export function savedState({ topic, variables, isCollecting, ending }: Turn): JsonObject {
  return {
    topic,
    variables: Object.fromEntries(variables),
    ...(isCollecting ? { collecting: true } : {}),
    ...(ending === "sessionEnded" ? { ended: true } : {}),
  };
}
