import { readArguments, textOf } from "@kangae/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { quoteInexactNumbers, replaceValuesAt } from "../src/values/json-text.js";
import { readOutput } from "../src/values/output.js";
import { compileSchema } from "../src/values/schema.js";
import { toJson } from "../src/values/to-json.js";
import { reactAgent, spy } from "./support.js";

/** What a tool ran with after one reply, and what the model was told. */
async function attempt(reply, input: object = { type: "object" }) {
  const tool = spy("save", () => "ok", { input });
  const { agent, model } = reactAgent([reply, "done"], { tools: [tool] });
  await agent.run("go");
  return { runs: tool.runs, told: textOf(model.requests[1].messages.at(-1)) };
}

const written = (text: string, id?: string) => ({ name: "save", arguments: text, id });
const check = (schema, value) => compileSchema(schema, "The schema").check(value);
const object = (properties, more = {}) => ({ type: "object", properties, ...more });

describe("arguments", () => {
  it.each([
    [String.raw`{"label":"D:\data\report \d+"}`, /\\d is not a JSON escape/],
    [String.raw`{"label":"C:\users"}`, /\\u is not a JSON escape/],
    ['{"id":9007199254740993}', /9007199254740993 cannot be held exactly/],
    ['{"id":1152921504606846976}', /would become 1152921504606847000/],
    ['{"n":1e999}', /would become Infinity/],
    ['{"n":1e-999}', /would become 0/],
    ['{"n":12345678901234567.89}', /cannot be held exactly/],
    ['{"n":NaN}', /NaN is not a JSON value/],
    ['{"n":undefined}', /undefined is not a JSON value/],
    ['{"zip":00501}', /00501 is not a JSON value/],
    ['{"n":}', /a value should come before/],
    ['{"n":1,200}', /a ":" should come before/],
    ['{"n":2*3}', /2\*3 is not a JSON value/],
    ['{"list":[1 200]}', /should come before/],
    ['{"say":"a "b" c"}', /should come before/],
    ['{"to":"A","to":"B"}', /"to" is given twice/],
    ['{"list":["a","b",...]}', /ellipsis/],
    ['{"list":["a" …]}', /ellipsis/],
    ['{"list":["a", // and the rest\n]}', /comment stands in/],
    ['{"a":1}, "b":2', /goes on after/],
    ['"a":{"b":1},"c":2}', /goes on after/],
    ['{"a":1} or {"a":2}', /more than one/],
    ['{"a":1} no, make that 2', /words follow/],
  ])("go back to the model with the cause: %s", async (text, cause) => {
    expect(await attempt({ calls: [written(text)] })).toEqual({ runs: [], told: expect.stringMatching(cause) });
  });

  it.each([
    ['{}{"n":4}', { n: 4 }],
    ['{"n":4}{"n":4}', { n: 4 }],
    ['{"n":4,"n":4}}', { n: 4 }],
    ["{a: True, 'b': None, “c”: 'it\\'s', /* why */ d: \"x\ny\",}", { a: true, b: null, c: "it's", d: "x\ny" }],
    ['{"a":6.02e23,"b":0.10000000000000001,"c":1.50}', { a: 6.02e23, b: 0.1, c: 1.5 }],
    ['{"a":"wait... // no","b":"[2]"}', { a: "wait... // no", b: "[2]" }],
  ])("with one reading run: %s", async (text, input) => {
    expect((await attempt({ calls: [written(text)] })).runs).toEqual([input]);
  });

  it("keep the spelling of a number where the schema wants text", async () => {
    const input = z.object({ id: z.string(), versions: z.array(z.string()) });
    const { runs } = await attempt({ calls: [written('{"id":9007199254740993,"versions":[1.0,1.10,2]}')] }, input);
    expect(runs).toEqual([{ id: "9007199254740993", versions: ["1.0", "1.10", "2"] }]);
  });

  it("are read as JSON.parse reads them, whenever they are valid and exact", () => {
    const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(JSON.stringify(readArguments(text))).toBe(JSON.stringify({ value: JSON.parse(text) }));
      expect(quoteInexactNumbers(text)).toBe(text);
      expect(JSON.parse(replaceValuesAt(`{"input": ${text}}`, "input", JSON.stringify))).toEqual({ input: text });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("never hold other digits than were written, and are never completed when cut", () => {
    const property = fc.property(fc.bigInt(), fc.nat(), (id, cut) => {
      const text = `{"ids":[${id}]}`;
      const read = readArguments(text);
      if (read.problem === undefined) expect(BigInt(JSON.stringify(read.value.ids[0]))).toBe(id);
      else expect(Number.isSafeInteger(Number(id))).toBe(false);
      expect(readArguments(text.slice(0, 1 + (cut % (text.length - 1))))).toHaveProperty("problem");
    });
    fc.assert(property, { seed: 1 });
  });

  it.each(["[1] a ", '{"a":1} ', "[a ", "/* ", "0", '"\\\\'])(
    "that repeat %j for a megabyte are still read",
    (piece) => {
      expect(readArguments(`[${piece.repeat(300_000)}`)).toHaveProperty("problem");
      expect(readArguments(`${piece.repeat(300_000)}{`)).toHaveProperty("problem");
    },
  );
});

describe("a call that arrives twice", () => {
  it.each([
    ["with the same id and arguments runs once", [written('{"n":1}', "a"), written('{"n": 1}', "a")], [1]],
    ["with other arguments runs twice", [written('{"n":1}', "a"), written('{"n":2}', "a")], [1, 2]],
    ["with another id runs twice", [written('{"n":1}', "a"), written('{"n":1}', "b")], [1, 1]],
  ])("%s", async (_, calls, numbers) => {
    expect((await attempt({ calls })).runs.map(({ n }) => n)).toEqual(numbers);
  });
});

describe("call markup", () => {
  it.each([
    ['{"name":"save","arguments":{"id":9007199254740993}}', /cannot be held exactly/],
    ['{"name":"save","parameters":{"n":1,"n":2}}', /given twice/],
    [String.raw`{"name":"save","arguments":{"path":"D:\data"}}`, /not a JSON escape/],
    ['{"name":"save","n":6}', /under "arguments"/],
    ["<function=save><parameter=n>1</parameter><parameter=n>2</parameter></function>", /given twice/],
    ["<function=save><parameter=a>1</parameter><parameter=b>2</function>", /must stand between/],
    ["<function=save><parameter=a>1<parameter=b>2</parameter></function>", /must stand between/],
  ])("loses nothing in silence: %s", async (body, cause) => {
    expect(await attempt(`<tool_call>${body}</tool_call>`)).toEqual({ runs: [], told: expect.stringMatching(cause) });
  });

  it("may hold its arguments as a string", async () => {
    const { runs } = await attempt(String.raw`<tool_call>{"name":"save","arguments":"{\"n\":6}"}</tool_call>`);
    expect(runs).toEqual([{ n: 6 }]);
  });
});

describe("a typed answer", () => {
  const sizes = z.array(z.int());
  const total = z.object({ total: z.number() });
  const read = (text, schema) => readOutput(text, compileSchema(schema, "The schema"));

  it.each([
    ['Going by note [2], the sizes are:\n```json\n{"value":[36,38]}\n```', sizes, [36, 38]],
    ["See [the chart](a.md) and [1, 2].\n[36, 38]", sizes, [36, 38]],
    ["```json [36,38]```", sizes, [36, 38]],
    ['<json>{"total":110}</json><|im_end|>', total, { total: 110 }],
    ['As in [3], it\'s {"total":110}.', total, { total: 110 }],
    ['{"value":[1.10]}', z.array(z.string()), ["1.10"]],
    ["```\n{'total': '110'}\n```", total, { total: 110 }],
  ])("is found in %j", async (text, schema, value) => {
    expect(await read(text, schema)).toEqual({ value });
  });

  it.each([
    ['{"total":100}\nWait… Corrected:\n{"total":110}', total, /more than one/],
    ['```json\n{"total":100}\n```\nNo: {"total":110', total, /never closed/],
    ["[36,38]\nOr rather [36,40].", sizes, /more than one/],
    ['{"total":100}\nWait, I left out the tax: it is 110.', total, /words follow/],
    ['```json\n{"total":100}\n```\n訂正します。正しくは百十です。', total, /words follow/],
    ['{"total":100} → 110', total, /words follow/],
    ["[2] says that the sizes are 36 and 38.", sizes, /part of a sentence/],
    ['["a","b",...]', z.array(z.string()), /ellipsis/],
    ['{"total":1e999}', total, /Infinity/],
    ["9007199254740993", z.number(), /cannot be held exactly/],
  ])("is sent back for %j", async (text, schema, cause) => {
    expect(await read(text, schema)).toEqual({ problem: expect.stringMatching(cause) });
  });

  it("is the model's correction after it was sent back", async () => {
    const { agent } = reactAgent(['{"total":100} Wait… Corrected: {"total":110}', '{"total":110}'], { output: total });
    expect((await agent.run("go")).output).toEqual({ total: 110 });
  });
});

describe("a mend", () => {
  const line = object({ n: { type: "integer" }, id: { type: "string" }, note: { type: "string" } });
  const slipped = { n: "6", id: 7, note: null };

  it.each([
    ["$defs", { $ref: "#/$defs/a%20line" }],
    ["allOf", { allOf: [{ $ref: "#/$defs/a%20line" }] }],
    ["anyOf", { anyOf: [{ $ref: "#/$defs/a%20line" }, { type: "null" }] }],
    ["oneOf", { oneOf: [line, { type: "boolean" }] }],
  ])("is made behind %s", async (_, inner) => {
    const schema = object({ line: inner }, { $defs: { "a line": line } });
    for (const given of [slipped, JSON.stringify(slipped)]) {
      expect(await check(schema, { line: given })).toEqual({ value: { line: { n: 6, id: "7" } } });
    }
  });

  it("is made in recursive schemas, tuples and records", async () => {
    const tree = z.object({
      pair: z.tuple([z.number(), z.string()]),
      counts: z.record(z.string(), z.number()),
      get next() {
        return tree.optional();
      },
    });
    const given = { pair: ["1", 2], counts: { a: "3" } };
    const mended = { pair: [1, "2"], counts: { a: 3 } };
    expect(await check(tree, { ...given, next: given })).toEqual({ value: { ...mended, next: mended } });
  });

  it("leaves every valid value beside it alone", async () => {
    const schema = object(
      {
        n: { type: "number" },
        any: {},
        clear: { $ref: "#/$defs/clear" },
        listed: { enum: ["a", null] },
        either: { anyOf: [{ type: "number" }, { const: "6" }] },
      },
      { $defs: { clear: { type: ["string", "null"] } } },
    );
    const valid = { any: null, clear: null, listed: null, either: "6", unlisted: null };
    expect(await check(schema, { ...valid, n: "1" })).toEqual({ value: { ...valid, n: 1 } });
  });

  it.each([
    [{ type: "integer" }, "9007199254740993"],
    [{ type: "number" }, "1e999"],
    [{ type: "number" }, "1,200"],
    [{ type: "array" }, "[9007199254740993]"],
    [{ type: "array" }, "[1, ...]"],
    [{ type: "object" }, '{"a":1,"a":2}'],
  ])("is not made where it would change the value: %j from %s", async (inner, v) => {
    expect(await check(object({ v: inner }), { v })).toEqual({
      problem: expect.stringContaining('"string" is invalid'),
    });
  });
});

describe("a schema from another dialect", () => {
  it.each([
    [{ pattern: String.raw`^\d{3}\-\d{4}$` }, "123-4567", "1234567"],
    [{ pattern: String.raw`\A(?P<code>[a-z\_]+)\Z` }, "a_b", "A"],
    [{ type: "string", pattern: "(?i)^abc$" }, "ABC", 1.5],
    [{ type: "string", not: { pattern: "^[[:space:]]" } }, "a", 1.5],
    [{ oneOf: [{ type: "string", pattern: "a++" }, { const: "b" }] }, "b", 1.5],
    [{ type: "object", patternProperties: { "(?i)x": {} }, additionalProperties: false }, { X: 1 }, 1],
    [{ minimum: 0, exclusiveMinimum: true }, 0.5, 0],
    [{ maximum: 5, exclusiveMaximum: false }, 5, 6],
    [{ type: "object", required: true }, {}, 1],
    [{ type: "number", nullable: true }, null, "a"],
    [{ type: "number", $ref: "other.json#/amount" }, 1, "a"],
  ])("takes what it allows, and still refuses the rest: %j", async (inner, good, bad) => {
    const schema = object({ v: inner });
    expect(await check(schema, { v: good })).toEqual({ value: { v: good } });
    expect(await check(schema, { v: bad })).toHaveProperty("problem");
  });
});

describe("an output schema", () => {
  it.each([
    [{ $ref: "#/$defs/amout" }, 'the $ref "#/$defs/amout" leads to nothing'],
    [{ $ref: "other.json#/amount" }, 'the $ref "other.json#/amount" leads to nothing'],
    [{ pattern: "a++" }, 'cannot compile the pattern "a++"'],
    [{ patternProperties: { "a++": {} } }, 'cannot compile the pattern "a++"'],
  ])("is refused if %j could not be enforced", (inner, cause) => {
    const output = object({ v: inner }, { $defs: { amount: { type: "number" } } });
    expect(() => reactAgent([], { output })).toThrow(cause);
  });

  it("is refused for a broken pointer, even if it has an $id and an anchor", () => {
    const rest = { $id: "urn:example:order", $defs: { amount: { $anchor: "sum" } } };
    const output = object({ v: { $ref: "#/$defs/amout" } }, rest);
    expect(() => reactAgent([], { output })).toThrow("leads to nothing");
  });

  it.each([
    ["#/$defs/amount", {}],
    ["#sum", { $anchor: "sum" }],
  ])("is enforced behind %s", async ($ref, address) => {
    const output = object({ v: { $ref } }, { $defs: { amount: { type: "number", minimum: 1, ...address } } });
    const { agent } = reactAgent(['{"v":0}', '{"v":2}'], { output });
    expect((await agent.run("go")).output).toEqual({ v: 2 });
  });
});

it("a result's map keeps entries whose keys read alike", () => {
  const map = new Map<unknown, string>().set(1, "number").set("1", "text");
  expect(toJson([map, new Map([[1, /a/]])])).toEqual([[...map], { 1: "/a/" }]);
});
