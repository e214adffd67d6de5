import { type Json, type JsonObject, readArguments, type ToolCall, type ToolSpec } from "@kangae/core";
import { unquoted } from "./json-move.js";
import type { Action } from "./scan.js";

type Call = Pick<ToolCall, "name" | "input" | "problem">;

/** Maps a written action on to a tool. Plain text, as in `Search[Kyoto]`, fills the tool's one required argument. */
export function callFromAction(action: Action, tools: readonly ToolSpec[], truncated: boolean): Call {
  const tool =
    tools.find(({ name }) => name === action.name) ??
    tools.find(({ name }) => name.toLowerCase() === action.name.toLowerCase());
  const name = tool?.name ?? action.name;
  const refuse = (problem: string): Call => ({ name, input: {}, problem });
  if (truncated && !action.closed) return refuse("the reply was cut off by the output limit. Send a smaller payload");

  const written = action.argument.trim();
  const text = unquoted(written);
  // Arguments may also be encoded twice, but for a tool with one of them, a string that looks like JSON is its value.
  const parameters = parametersOf(tool);
  const open = parameters.required.length > 0 ? parameters.required : parameters.all;
  if (written.startsWith("{") || (open.length > 1 && text.startsWith("{"))) {
    if (!action.closed) return refuse("they are not a complete JSON object");
    const read = readArguments(text, tool?.inputSchema);
    return read.problem === undefined ? { name, input: read.value } : refuse(read.problem);
  }
  const [parameter] = open;
  const isBlank = !written || (parameters.required.length === 0 && /^(none|n\/a|null|"")$/i.test(written));
  if (isBlank || !parameter) return { name, input: {} };
  const [, quotedKey, keyword] = /^(?:"([\w-]+)"\s*:|([\w-]+)\s*=)/.exec(written) ?? [];
  if (open.length > 1 || parameters.all.includes(quotedKey ?? keyword ?? "")) {
    return refuse(`they must be a JSON object with ${open.join(", ")}`);
  }
  return { name, input: { [parameter]: text } };
}

function parametersOf(tool: ToolSpec | undefined): { all: string[]; required: string[] } {
  const { properties, required } = tool?.inputSchema ?? {};
  return {
    all: isObject(properties) ? Object.keys(properties) : [],
    required: Array.isArray(required) ? required.map(String) : [],
  };
}

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
