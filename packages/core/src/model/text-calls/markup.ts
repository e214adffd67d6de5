import type { RawToolCall } from "../../types/model.js";
import { replaceValuesAt } from "../../values/json-text.js";
import { isObject } from "../../values/object.js";
import { readJson } from "../../values/read-json.js";

const BLOCK = /<tool_call>([\s\S]*?)<\/tool_call>/g;
const FUNCTION = /^<function=([^>\s]+)>([\s\S]*?)(?:<\/function>)?$/;
const PARAMETER = /\s*<parameter=([^<>\s]+)>(?:\r?\n)?([\s\S]*?)(?:\r?\n)?<\/parameter>/gy;
const ARGUMENT_KEYS = ["arguments", "parameters"];

/** Whether the reply holds call markup outside code, as it does when a server's tool parser does not fit its model. */
export function hasCallMarkup(text: string): boolean {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  return /<tool_call>\s*(?:\{|<function=)|^\s*(?:\[TOOL_CALLS\]|<\|python_tag\|>|<function=)/.test(prose);
}

/** The calls, provided that the whole reply is markup: text around it might be quoting a call rather than making one. */
export function callsFromMarkup(text: string): RawToolCall[] | undefined {
  // A tag with no closing tag after it would be searched from to the end, each time.
  if (!text.trimEnd().endsWith("</tool_call>") || text.replace(BLOCK, "").trim()) return undefined;
  const calls = [...text.matchAll(BLOCK)].map(([, body = ""]) => callFromTags(body.trim()) ?? callFromJson(body));
  return calls.every((call) => call !== undefined) ? calls : undefined;
}

function callFromTags(body: string): RawToolCall | undefined {
  const [, name, parameters = ""] = FUNCTION.exec(body) ?? [];
  if (!name) return undefined;
  const found = [...parameters.matchAll(PARAMETER)];
  // Joined as text, so that a parameter given twice is still there to be noticed.
  const members = found.map(([, key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  const call: RawToolCall = { type: "tool-call", name, arguments: `{${members.join(",")}}` };
  const rest = parameters.slice(found.reduce((length, [tag]) => length + tag.length, 0)).trim();
  if (found.length === 0 && rest.startsWith("{")) return { ...call, arguments: rest };
  const isWhole = !rest && !found.some(([, , value]) => value?.includes("<parameter="));
  return isWhole ? call : { ...call, problem: "each must stand between <parameter=NAME> and </parameter>" };
}

function callFromJson(body: string): RawToolCall | undefined {
  // The arguments stay text, to be read like those of any other call.
  const read = readJson(ARGUMENT_KEYS.reduce((json, key) => replaceValuesAt(json, key, JSON.stringify), body));
  if (read.problem !== undefined || !isObject(read.value)) return undefined;
  const { name, id: _id, type: _type, ...rest } = read.value;
  if (typeof name !== "string") return undefined;
  const [[key, given] = ["arguments", null], ...others] = Object.entries(rest);
  const call: RawToolCall = {
    type: "tool-call",
    name,
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  };
  const isWhole = ARGUMENT_KEYS.includes(key) && others.length === 0;
  return isWhole ? call : { ...call, problem: 'they must all be in one object, under "arguments"' };
}
