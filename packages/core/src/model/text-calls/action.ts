import type { RawToolCall, ToolSpec } from "../../types/model.js";
import { isObject } from "../../values/object.js";
import { unquoted } from "./json-move.js";
import type { Action } from "./scan.js";

/** Maps a written action on to a tool. Plain text, as in `Search[Kyoto]`, fills the tool's one required argument. */
export function callFromAction(action: Action, tools: readonly ToolSpec[]): RawToolCall {
  const tool =
    tools.find(({ name }) => name === action.name) ??
    tools.find(({ name }) => name.toLowerCase() === action.name.toLowerCase());
  const call = (json: string): RawToolCall => ({ type: "tool-call", name: tool?.name ?? action.name, arguments: json });

  const written = action.argument.trim();
  const text = unquoted(written);
  // Arguments may also be encoded twice, but for a tool with one of them, a string that looks like JSON is its value.
  const parameters = parametersOf(tool);
  const open = parameters.required.length > 0 ? parameters.required : parameters.all;
  if (written.startsWith("{") || (open.length > 1 && text.startsWith("{"))) {
    return action.closed ? call(text) : { ...call(text), problem: "they are not a complete JSON object" };
  }
  const [parameter] = open;
  const isBlank = !written || (parameters.required.length === 0 && /^(none|n\/a|null|"")$/i.test(written));
  if (isBlank || !parameter) return call("{}");
  const [, quotedKey, keyword] = /^(?:"([\w-]+)"\s*:|([\w-]+)\s*=)/.exec(written) ?? [];
  if (open.length > 1 || parameters.all.includes(quotedKey ?? keyword ?? "")) {
    return { ...call(written), problem: `they must be a JSON object with ${open.join(", ")}` };
  }
  return call(JSON.stringify({ [parameter]: text }));
}

function parametersOf(tool: ToolSpec | undefined): { all: string[]; required: string[] } {
  const { properties, required } = tool?.inputSchema ?? {};
  return {
    all: isObject(properties) ? Object.keys(properties) : [],
    required: Array.isArray(required) ? required.map(String) : [],
  };
}
