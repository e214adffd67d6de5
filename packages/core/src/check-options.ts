import { kangaeError } from "./errors.js";
import { isObject } from "./values/object.js";

/** What one option must be. Any option may be left out, unless it `isRequired`. */
export interface OptionRule {
  /** Completes "must be", as in `a whole number from 1`. */
  wanted: string;
  accepts(value: unknown): boolean;
  isRequired?: boolean;
  /** The error may quote a wrong value. Otherwise it names only its type, since the value could be a secret. */
  mayQuote?: boolean;
  /** For an object, the rules of its own keys. */
  fields?: Readonly<Record<string, OptionRule>>;
}

/** A rule for every option, so that the compiler reports one that is missing. */
export type OptionRules<Options> = Readonly<Record<keyof Options, OptionRule>>;

const MAX_QUOTED_LENGTH = 40;

/**
 * Throws `invalid_option` for an option that is unknown, missing or of the wrong kind. A factory calls it first, so
 * options from code and from a config file are checked alike.
 */
export function checkOptions<Options>(owner: string, options: Options, rules: OptionRules<Options>): void {
  if (!isObject(options)) throw invalid(`${owner} takes an object of options, not ${kindOf(options)}.`);
  checkFields(owner, "", options, rules);
}

function checkFields(owner: string, prefix: string, given: object, rules: Record<string, OptionRule>): void {
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(rules, key));
  if (unknown !== undefined) {
    const names = Object.keys(rules).join(", ");
    const choices = prefix ? `"${prefix.slice(0, -1)}" takes ${names}.` : `Its options are ${names}.`;
    throw invalid(`${owner} has no option "${prefix}${unknown}". ${names ? choices : "It takes none."}`);
  }
  for (const [key, rule] of Object.entries(rules)) {
    const value: unknown = Reflect.get(given, key);
    if (value === undefined) {
      if (rule.isRequired) throw invalid(`${owner} needs the option "${prefix}${key}": ${rule.wanted}.`);
    } else if (!rule.accepts(value)) {
      const found = rule.mayQuote ? quoted(value) : kindOf(value);
      throw invalid(`${owner}: "${prefix}${key}" must be ${rule.wanted}, not ${found}.`);
    } else if (rule.fields) {
      checkFields(owner, `${prefix}${key}.`, value as object, rule.fields);
    }
  }
}

const text: OptionRule = { wanted: "text", accepts: (value) => typeof value === "string" };
const callable: OptionRule = { wanted: "a function", accepts: (value) => typeof value === "function" };
const list: OptionRule = { wanted: "a list", accepts: Array.isArray };
const object: OptionRule = { wanted: "an object", accepts: isObject };
const any: OptionRule = { wanted: "anything", accepts: () => true };

/** The usual rules. For another, write an `OptionRule`. */
export const option = {
  text,
  function: callable,
  list,
  object,
  /** For an option that is checked elsewhere. */
  any,
  boolean: oneOf(true, false),
  texts: {
    wanted: "a list of strings",
    accepts: (value: unknown): boolean => Array.isArray(value) && value.every(text.accepts),
  } as OptionRule,
  strategy: {
    wanted: "a strategy, such as react()",
    accepts: (value: unknown): boolean => typeof Object(value).run === "function",
  } as OptionRule,
  oneOf,

  number(least: number = -Infinity, most: number = Infinity): OptionRule {
    const accepts = (value: unknown): boolean => typeof value === "number" && value >= least && value <= most;
    return { wanted: `a number${range(least, most)}`, accepts, mayQuote: true };
  },

  integer(least: number, most: number = Infinity): OptionRule {
    const { accepts: isInRange } = option.number(least, most);
    const accepts = (value: unknown): boolean => Number.isInteger(value) && isInRange(value);
    return { wanted: `a whole number${range(least, most)}`, accepts, mayQuote: true };
  },

  either(first: OptionRule, second: OptionRule): OptionRule {
    const accepts = (value: unknown): boolean => first.accepts(value) || second.accepts(value);
    return { wanted: `${first.wanted} or ${second.wanted}`, accepts };
  },

  required(rule: OptionRule): OptionRule {
    return { ...rule, isRequired: true };
  },

  /** An object with these keys and no others. */
  fields(fields: Readonly<Record<string, OptionRule>>): OptionRule {
    return { ...object, fields };
  },

  /** An object that replaces some of `defaults`, such as prompts. Each is text, a function or a list, as its default is. */
  like(defaults: object): OptionRule {
    const ruleFor = (value: unknown): OptionRule => [text, callable, list].find((rule) => rule.accepts(value)) ?? any;
    return option.fields(Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, ruleFor(value)])));
  },
};

function oneOf(...choices: readonly (string | boolean)[]): OptionRule {
  const wanted = choices
    .map(quoted)
    .join(", ")
    .replace(/, ([^,]*)$/, " or $1");
  return { wanted, accepts: (value) => choices.includes(value as string), mayQuote: true };
}

function range(least: number, most: number): string {
  return (least > -Infinity ? ` from ${least}` : "") + (most < Infinity ? ` to ${most}` : "");
}

function quoted(value: unknown): string {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return typeof value === "string" && value.length <= MAX_QUOTED_LENGTH ? JSON.stringify(value) : kindOf(value);
}

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return value.length > 0 ? `a list that holds ${kindsIn(value)}` : "a list";
  if (typeof value === "string") return "text";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

function kindsIn(items: readonly unknown[]): string {
  return [...new Set(items.map((item) => kindOf(Array.isArray(item) ? [] : item)))].join(" and ");
}

function invalid(message: string): Error {
  return kangaeError("invalid_option", message);
}
