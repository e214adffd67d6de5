import type { Decimal } from "decimal.js";
import { factorial, functions, pi, power } from "./functions.js";
import { add, divide, finite, formatNumber, invalid, Num, remainder } from "./numbers.js";
import { tokenize } from "./tokens.js";

// A recursive-descent parser that computes as it goes. Each function takes its tokens from the front of the list.

const maxCalls = 50;
const maxInlineCalls = 2;
const myriads = new Map(Object.entries({ 万: 1e4, 億: 1e8, 兆: 1e12 }));

/** Roots, logarithms and angles take milliseconds each, at this precision. */
export function isCostly(expression: string): boolean {
  return tokenize(expression).filter(isCall).length > maxInlineCalls;
}

function isCall(token: string): boolean {
  return token === "^" || functions.has(token);
}

export function calculate(expression: string): string {
  const tokens = tokenize(expression);
  if (tokens.filter(isCall).length > maxCalls) {
    throw invalid(`An expression can have at most ${maxCalls} powers and functions. Calculate it in parts.`);
  }
  const value = sum(tokens);
  if (tokens.length > 0) throw unexpected(tokens[0]);
  return formatNumber(value);
}

function sum(tokens: string[]): Decimal {
  let onlyPercentages = isLonePercentage(tokens);
  let total = product(tokens);
  while (tokens[0] === "+" || tokens[0] === "-") {
    const sign = tokens.shift() === "-" ? -1 : 1;
    const percentage = isLonePercentage(tokens);
    onlyPercentages &&= percentage;
    const term = product(tokens).times(sign);
    // As on a desk calculator, 200 + 10% is 220.
    total = finite(add(total, percentage && !onlyPercentages ? total.times(term) : term));
  }
  return total;
}

function isLonePercentage([number, mark, next = ")"]: string[]): boolean {
  return isNumber(number) && mark === "%" && ["+", "-", ")", ","].includes(next);
}

function product(tokens: string[]): Decimal {
  let value = signed(tokens);
  for (;;) {
    if (take(tokens, "/")) value = divide(value, divisor(tokens));
    else if (take(tokens, "%") || take(tokens, "mod")) value = remainder(value, signed(tokens));
    else if (take(tokens, "*") || take(tokens, "of") || impliesProduct(tokens[0])) value = value.times(signed(tokens));
    else return value;
    finite(value);
  }
}

function divisor(tokens: string[]): Decimal {
  const value = signed(tokens);
  if (!impliesProduct(tokens[0])) return value;
  throw invalid("A division such as 6/2(3) is ambiguous. Write 6 / (2 * 3) or 6 / 2 * 3.");
}

function impliesProduct(token = ""): boolean {
  return ["(", "√", "pi"].includes(token) || functions.has(token);
}

function signed(tokens: string[]): Decimal {
  if (take(tokens, "-")) return signed(tokens).neg();
  if (take(tokens, "+")) return signed(tokens);
  const base = suffixed(tokens);
  return take(tokens, "^") ? finite(power(base, signed(tokens))) : base;
}

function suffixed(tokens: string[]): Decimal {
  let value = finite(operand(tokens));
  if (take(tokens, "!")) value = factorial(value);
  if (take(tokens, "°") || take(tokens, "deg")) value = value.times(pi()).div(180);
  // With an operand after it, % is the remainder.
  const isPercent = !isNumber(tokens[1]) && !impliesProduct(tokens[1]) && tokens[1] !== "e";
  return isPercent && take(tokens, "%") ? value.div(100) : value;
}

function operand(tokens: string[]): Decimal {
  if (isNumber(tokens[0])) return number(tokens);
  if (take(tokens, "pi")) return pi();
  if (take(tokens, "e")) return Num.exp(1);
  if (take(tokens, "√")) return operand(tokens).sqrt();
  if (!take(tokens, "(")) return call(tokens);
  const value = sum(tokens);
  expect(tokens, ")");
  return value;
}

/** A number, which may be written in Japanese units, as 1億2千万 is. */
function number(tokens: string[]): Decimal {
  let value = new Num(tokens.shift() as string);
  if (take(tokens, "千")) value = value.times(1000).plus(isNumber(tokens[0]) ? (tokens.shift() as string) : 0);
  const unit = myriads.get(tokens[0] ?? "");
  if (!unit) return value;
  tokens.shift();
  return value.times(unit).plus(isNumber(tokens[0]) ? number(tokens) : 0);
}

function call(tokens: string[]): Decimal {
  const name = tokens.shift();
  const known = functions.get(name ?? "");
  if (!known) {
    if (tokens[0] !== "(" || !/^[a-z]/.test(name ?? "")) throw unexpected(name);
    throw invalid(`Unknown function "${name}". Use one of: ${[...functions.keys()].join(", ")}.`);
  }
  expect(tokens, "(");
  const values = [sum(tokens)];
  while (take(tokens, ",")) values.push(sum(tokens));
  expect(tokens, ")");
  const [fewest, most] = known.arity;
  if (values.length < fewest || values.length > most) {
    throw invalid(
      `${name} takes ${fewest === most ? most : `${fewest} or ${most}`} argument(s), not ${values.length}.`,
    );
  }
  return known.apply(...values);
}

function isNumber(token = ""): boolean {
  return /^[\d.]/.test(token);
}

function take(tokens: string[], token: string): boolean {
  if (tokens[0] !== token) return false;
  tokens.shift();
  return true;
}

function expect(tokens: string[], token: string): void {
  if (take(tokens, token)) return;
  throw tokens.length > 0 && token === ")" ? unexpected(tokens[0]) : invalid(`A "${token}" is missing.`);
}

function unexpected(token: string | undefined): Error {
  if (token === undefined) return invalid("The expression is incomplete. Write one such as (2 + 3) * 4.");
  if (/^[a-z]/.test(token)) return invalid(`Unknown word "${token}". Use numbers, with no variables or units.`);
  if (token === ",") return invalid('Unexpected ",". Give one expression, with "." as the decimal point.');
  return invalid(`Unexpected "${token}". Check the operators and brackets around it.`);
}
