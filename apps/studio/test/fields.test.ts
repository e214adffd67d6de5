import fc from "fast-check";
import { expect, test } from "vitest";
import { checkEdit, fieldsOf, withTexts } from "../src/questions/fields.js";

const schema = {
  type: "object",
  properties: {
    lines: { type: "array", items: { $ref: "#/$defs/line" } },
    speed: { enum: ["slow", "fast"] },
    gift: { type: "boolean" },
    note: { anyOf: [{ type: "string" }, { type: "null" }], description: "For the packer" },
  },
  $defs: { line: { type: "object", properties: { 品番: { type: "string" }, 数量: { type: "integer", minimum: 1 } } } },
};
const order = { lines: [{ 品番: "007", 数量: 2 }], speed: "slow", extra: null };
const fields = fieldsOf(order, schema) ?? [];

test("a form has the value's parts, and the properties that the schema adds", () => {
  expect(fields.map(({ label, kind, text }) => [label, kind, text])).toEqual([
    ["lines › 1 › 品番", "text", "007"],
    ["lines › 1 › 数量", "number", "2"],
    ["speed", "choice", '"slow"'],
    ["extra", "json", "null"],
    ["gift", "choice", ""],
    ["note", "text", ""],
  ]);
});

test("what is typed keeps its field's type, and an empty optional field stays out", () => {
  const texts = { "/lines/0/品番": "008", "/lines/0/数量": " １２ ", "/gift": "true", "/note": "" };
  expect(withTexts(order, fields, texts)).toEqual({ ...order, lines: [{ 品番: "008", 数量: 12 }], gift: true });
});

test.each(["", "1,200", "1e3", "0x10", "2²", "9007199254740993"])("%j is not taken for a number", (text) => {
  expect(() => withTexts(order, fields, { "/lines/0/数量": text })).toThrow("lines › 1 › 数量 must be a number");
});

test("the schema's objection names the field", () => {
  expect(() => checkEdit({ lines: [{ 数量: 0 }] }, schema)).toThrow(/^lines › 1 › 数量 cannot be used.*less than 1/);
});

test.each(["report\u202etxt.exe", "a\u200bb", "a\rb", "a\u3164b"])("%j shows its hidden character", (name) => {
  const [{ kind, text }] = fieldsOf({ name }) ?? [];
  expect([kind, JSON.parse(text)]).toEqual(["json", name]);
  expect(text).toMatch(/^[ -~]+$/);
});

test("a value too large for a form, or that is no object, is left to JSON", () => {
  expect([{ rows: Array(201).fill(1) }, [1], "text"].map((value) => fieldsOf(value))).toEqual(Array(3).fill(undefined));
});

test("a form shows every text in a value, however it is nested", () => {
  const texts = (part: unknown): string[] =>
    typeof part === "string" ? [part] : Object.values(part ?? {}).flatMap(texts);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.uuid(),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.string(), tie("value"), { maxKeys: 3 }),
    ),
  }));
  const property = fc.property(value, (inner) => {
    expect(fieldsOf({ inner } as never)?.flatMap(({ kind, text }) => (kind === "text" ? text : []))).toEqual(
      texts(inner),
    );
  });
  fc.assert(property, { seed: 7 });
});
