import { type ActionTool, type Json, type JsonObject, kangaeError, type Tool, type ToolContext } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Action } from "../program.js";
import { own } from "../runtime/values.js";
import { portableName } from "../text.js";

/** The status and headers that an OpenAPI tool writes above the body. */
const HTTP_PREAMBLE = /^(?:(?:HTTP 2\d\d|location: .*|link: .*|retry-after: .*)\n)+/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A tool whose names differ from the script's. */
export interface MappedTarget {
  tool: Tool;
  /** By the script's input, the tool's parameter. A dotted path puts it inside an object, as in `body.note`. */
  inputs?: Readonly<Record<string, string>>;
  /** By the script's output, a dotted path into the tool's result, as in `items.0.status`. `.` is all of it. */
  outputs?: Readonly<Record<string, string>>;
}

/** What performs an action. A function takes its inputs and returns its outputs, and counts as a write. */
// biome-ignore lint/suspicious/noExplicitAny: the script, not TypeScript, declares the inputs
export type Target = Tool | MappedTarget | ((input: any, context: ToolContext) => unknown);

export function mapTarget(name: string, target: Target): MappedTarget {
  if (typeof target === "function") return { tool: targetTool(name, { execute: target }) };
  const mapped = Object(target).tool ? (target as MappedTarget) : { tool: target as Tool };
  const { execute, flow } = Object(mapped.tool);
  const paths = [...Object.values(mapped.inputs ?? {}), ...Object.values(mapped.outputs ?? {})];
  if (typeof (execute ?? flow) === "function" && paths.every((path) => typeof path === "string")) return mapped;
  throw kangaeError("invalid_target", `Map ${name} to a tool, a function, or { tool, inputs, outputs }.`);
}

/** A tool named after a target, which takes any inputs. */
export function targetTool(
  target: string,
  body: Pick<ActionTool<JsonObject>, "execute" | "effect" | "timeoutMs">,
): Tool {
  const name = portableName(target.replace("://", "_"));
  return { name, description: `Performs ${target}.`, input: { type: "object" }, ...body };
}

export function toolInput({ inputs = {} }: MappedTarget, given: JsonObject): JsonObject {
  const entries = Object.entries(given);
  return entries.reduce((input: JsonObject, [name, value]) => {
    const path = Object.hasOwn(inputs, name) ? String(inputs[name]).split(".") : [name];
    return placed(input, path, value) as JsonObject;
  }, {});
}

function placed(into: Json, [key, ...rest]: string[], value: Json): Json {
  if (key === undefined) return value;
  const object = isObject(into) ? into : {};
  return { ...object, [key]: placed(own(object, key), rest, value) };
}

/** A result that is not a record becomes the action's only output, or else the output `result`. */
export function outputsFrom(target: MappedTarget, { outputs: declared }: Action, result: Json): JsonObject {
  const value = typeof result === "string" ? (readJson(result.replace(HTTP_PREAMBLE, "")) ?? result) : result;
  const renamed = Object.entries(target.outputs ?? {}).map(([name, path]) => [name, found(value, path)]);
  if (isObject(value) || renamed.length > 0) return { ...(isObject(value) && value), ...Object.fromEntries(renamed) };
  return { [(declared?.length === 1 && declared[0]) || "result"]: value };
}

function found(value: Json, path: string): Json {
  const keys = path.split(".").filter(Boolean);
  return keys.reduce((part, key) => (typeof part === "object" && part ? own(part as JsonObject, key) : null), value);
}

/** The list or object that the text holds. An integer too long for a number stays text, so an id keeps its digits. */
export function readJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const isTooLong = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  try {
    // Checked first, because the pattern is slow on text with unclosed strings.
    JSON.parse(text);
    return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isTooLong(token) ? `"${token}"` : token)));
  } catch {
    return undefined;
  }
}
