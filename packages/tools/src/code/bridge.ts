import type { Json } from "@kangae/core";

/** Reads run side by side, and a service should not get thousands at once. */
const MAX_OPEN_READS = 16;
/** Writes run one by one anyway. Many are let through so that a person can approve them together. */
const MAX_OPEN_CALLS = 1000;
/** The engine's limits for a result and for JSON. */
export const MAX_VALUE_CHARACTERS = 10_000_000;
const MAX_DEPTH = 64;

/** `error` holds the properties of the error that the call rejects with. */
export type Settlement =
  { value: Json } | { error: { message: string; tool: string; denied?: boolean; uncertain?: boolean; result?: Json } };

/**
 * The source of a function that runs inside the sandbox. It takes the host's `send` and gives the program `tools`.
 * Calls wait for their turn in there, where the cap on memory covers them.
 */
export function bridgeTo(tools: readonly { name: string; effect: string }[]): string {
  return `(send) => {
    const { parse, stringify } = JSON;
    const effects = new Map(${JSON.stringify(tools.map(({ name, effect }) => [name, effect]))});
    const waiting = new Map();
    const open = new Map();
    let made = 0, sent = 0, reads = 0;

    function sendWaiting() {
      while (sent < made && open.size < ${MAX_OPEN_CALLS}) {
        const { input, ...call } = waiting.get(sent);
        if (call.isRead && reads >= ${MAX_OPEN_READS}) return;
        if (call.isRead) reads++;
        waiting.delete(sent);
        open.set(sent, call);
        send(sent++, call.name, input);
      }
    }

    const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);
    function whatJsonWouldChange(value, holder, key) {
      const kind = kindOf(value);
      if (kind === "Number" && !isFinite(value)) return String(value);
      if (kind === "Number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21)
        return "a number that may have lost digits (keep long ids as strings)";
      if (kind === "Null" && holder[key] !== null) return "an invalid date";
      if (kind === "Undefined") return Array.isArray(holder) && "undefined";
      if (kind === "Promise") return "a promise (await it first)";
      return !["Object", "Array", "String", "Number", "Boolean", "Null"].includes(kind) && "of type " + kind;
    }

    function exactJson(name, input) {
      const refuse = (cause) => { throw new TypeError("tools." + name + " was not called: " + cause + "."); };
      if (kindOf(input) !== "Object") refuse("it takes one object of arguments");
      const depths = new Map();
      const json = stringify(input, function (key, value) {
        const what = whatJsonWouldChange(value, this, key);
        if (what) refuse(stringify(key) + " is " + what + ", and arguments must be plain JSON");
        if (typeof value !== "object" || value === null) return value;
        const depth = (depths.get(this) ?? 0) + 1;
        if (depth > ${MAX_DEPTH}) refuse("its arguments are over ${MAX_DEPTH} levels deep");
        depths.set(value, depth);
        return value;
      });
      if (json[0] !== "{") refuse("it takes one object of arguments");
      if (json.length > ${MAX_VALUE_CHARACTERS}) refuse("its arguments are over ${MAX_VALUE_CHARACTERS} characters");
      return json;
    }

    const caller = (name) => (given = {}) => {
      // Thrown at once, not as a rejection, which a program that does not await the call would never see.
      if (!effects.has(name))
        throw new TypeError("There is no tool named " + stringify(name) + " here. A program can call: " +
          ([...effects.keys()].join(", ") || "none") + ".");
      const input = exactJson(name, given);
      const error = new Error();
      return new Promise((resolve, reject) => {
        waiting.set(made++, { name, input, isRead: effects.get(name) === "read", resolve, reject, error });
        sendWaiting();
      });
    };
    const known = Object.fromEntries([...effects.keys()].map((name) => [name, caller(name)]));
    const isProbe = (name) => typeof name !== "string" || name === "then" || name === "toJSON";
    globalThis.tools = new Proxy(known, { get: (_, name) => known[name] ?? (isProbe(name) ? undefined : caller(name)) });

    return {
      reserve: (bytes) => void new ArrayBuffer(bytes),
      settle(number, json) {
        const { resolve, reject, error, isRead } = open.get(number);
        open.delete(number);
        if (isRead) reads--;
        const settlement = parse(json);
        if (settlement.error) reject(Object.assign(error, { name: "ToolError" }, settlement.error));
        else resolve(settlement.value);
        sendWaiting();
      },
    };
  }`;
}
