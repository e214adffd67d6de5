import { type Json, type JsonObject, kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Expression } from "../program.js";
import { bounded, isEqual, isTrue, own, render, typeName } from "./values.js";

export interface Environment {
  variables: ReadonlyMap<string, Json>;
  system: JsonObject;
  outputs: JsonObject;
  warn(code: string, text: string): void;
}

type Of<Kind> = Expression & { kind: Kind };

/** Throws `evaluation_failed` or `value_too_large`. */
export function evaluate(expression: Expression, environment: Environment): Json {
  const value = (inner: Expression): Json => evaluate(inner, environment);
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "template":
      return expression.parts.reduce((text: string, part) => bounded(text + render(value(part))), "");
    case "list":
      return bounded(expression.items.map(value));
    case "object":
      return bounded(Object.fromEntries(expression.entries.map(([key, item]) => [key, value(item)])));
    case "variable":
      return environment.variables.get(expression.name) ?? null;
    case "output":
      return own(environment.outputs, expression.name);
    case "system":
      return own(environment.system, expression.name);
    case "member":
      return member(value(expression.of), value(expression.key), expression.line);
    case "call":
      return call(expression, expression.args.map(value));
    case "unary":
      return unary(expression, value(expression.operand));
    case "binary":
      return binary(expression, environment);
    case "conditional":
      return value(isTrue(value(expression.condition)) ? expression.ifTrue : expression.ifFalse);
    case "function":
      return compute(expression, environment);
  }
}

function failure(line: number, problem: string): Error {
  return kangaeError("evaluation_failed", `Line ${line}: ${problem}`);
}

function member(of: Json, key: Json, line: number): Json {
  if (isObject(of) && typeof key === "string") return own(of, key);
  const items = itemsOf(of);
  if (items && key === "length") return items.length;
  if (!items || typeof key !== "number" || !Number.isInteger(key)) {
    throw failure(line, `${typeName(of)} has no member ${render(key)}. Check the value first.`);
  }
  const item = items.at(key);
  if (item === undefined) throw failure(line, `there is no item ${key} among ${items.length}. Check len() first.`);
  return item;
}

function itemsOf(value: Json): Json[] | undefined {
  if (typeof value === "string") return [...value];
  return Array.isArray(value) ? value : undefined;
}

function call({ name, line }: Of<"call">, args: Json[]): Json {
  const [first = null] = args;
  if (name === "len") {
    const items = isObject(first) ? Object.keys(first) : itemsOf(first);
    if (!items) throw failure(line, `${typeName(first)} has no length. Check the value first.`);
    return items.length;
  }
  const items = args.length === 1 && Array.isArray(first) ? first : args;
  if (items.length === 0) throw failure(line, `an empty list has no ${name}. Check len() first.`);
  return items.reduce((best, item) => (order(item, best, line) === (name === "min" ? -1 : 1) ? item : best));
}

function order(left: Json, right: Json, line: number): number {
  if (typeof left === "number" && typeof right === "number") return Math.sign(left - right);
  if (typeof left === "string" && typeof right === "string") return Number(left > right) - Number(left < right);
  throw failure(line, `${typeName(left)} cannot be ordered against ${typeName(right)}.`);
}

function unary({ operator, line }: Of<"unary">, operand: Json): Json {
  if (operator === "not") return !isTrue(operand);
  if (typeof operand !== "number") throw failure(line, `${operator} needs a number, not ${typeName(operand)}.`);
  return operator === "-" ? 0 - operand : operand;
}

function binary(expression: Of<"binary">, environment: Environment): Json {
  const { operator, line } = expression;
  const left = evaluate(expression.left, environment);
  if (operator === "or") return isTrue(left) ? left : evaluate(expression.right, environment);
  if (operator === "and") return isTrue(left) ? evaluate(expression.right, environment) : left;
  const right = evaluate(expression.right, environment);
  if (operator === "==") return isEqual(left, right);
  if (operator === "!=") return !isEqual(left, right);
  if (operator === "+" || operator === "-" || operator === "*" || operator === "/") {
    return arithmetic(operator, left, right, line);
  }
  if (left === null || right === null) {
    environment.warn("compared_with_none", `Line ${line}: one side of ${operator} is None, so the result is False.`);
    return false;
  }
  const sign = order(left, right, line);
  return { "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0 }[operator];
}

function arithmetic(operator: "+" | "-" | "*" | "/", left: Json, right: Json, line: number): Json {
  if (operator === "+" && (typeof left === "string" || typeof right === "string")) {
    return bounded(render(left) + render(right));
  }
  if (operator === "+" && Array.isArray(left) && Array.isArray(right)) return bounded([...left, ...right]);
  if (typeof left !== "number" || typeof right !== "number") {
    const advice = left === null || right === null ? " Give the variable a default, or check it first." : "";
    throw failure(line, `${operator} cannot combine ${typeName(left)} and ${typeName(right)}.${advice}`);
  }
  const result = { "+": left + right, "-": left - right, "*": left * right, "/": left / right }[operator];
  if (!Number.isFinite(result)) throw failure(line, `${left} ${operator} ${right} has no finite result.`);
  return result;
}

/** The function gets copies and its result passes through JSON, so only `set` can change a variable. */
function compute(expression: Of<"function">, { variables, outputs }: Environment): Json {
  try {
    const result = expression.compute(structuredClone(Object.fromEntries(variables)), structuredClone(outputs));
    if (result instanceof Promise) throw new Error("it must not be async");
    return JSON.parse(JSON.stringify(result) ?? "null");
  } catch (error) {
    throw kangaeError("evaluation_failed", `A topic's function failed: ${(error as Error)?.message}`, error);
  }
}
