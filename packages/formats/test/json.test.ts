import { lineFinder, parseJsonc } from "@kangae/formats/json";
import fc from "fast-check";
import { expect, it } from "vitest";

const parse = (text: string) => parseJsonc(text, (line, problem) => new Error(`${line}: ${problem}`));

it("reads valid JSON as JSON.parse does", () => {
  const isSame = (text: string) => void expect(parse(text)).toEqual(JSON.parse(text));
  fc.assert(fc.property(fc.json({ maxDepth: 5, stringUnit: "binary" }), isSame), { seed: 1 });
  expect(Object.keys(Object(parse('{"__proto__": {"a": 1}, "": 2}')))).toEqual(["__proto__", ""]);
});

it("allows comments and trailing commas", () => {
  expect(parse('// a\n{ "url": "http://b", /* c */ "list": [1,], }')).toEqual({ url: "http://b", list: [1] });
});

it.each([
  ['{\r\n"a": 1\r\n"b": 2}', "3: the JSON is broken (comma expected)"],
  ['{"a":\nNone}', '2: the JSON is broken ("None" is not a JSON value)'],
  ['{"key": sk-secret}', "1: the JSON is broken (invalid symbol)"],
  ['{"a": 1,\n"\\u0061": 2}', '2: the key "a" appears twice'],
  ["{} {}", "1: the JSON is broken (end of file expected)"],
  ["", "1: the JSON is broken (value expected)"],
])("names the line and the cause for %j", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it("finds the line of a part, in any order", () => {
  const lineOf = lineFinder('{"a": [\r\n1,\n\n{"b":\r2}]}');
  expect([["a", 1, "b"], ["a", 0], ["a", 1], []].map(lineOf)).toEqual([5, 2, 4, 1]);
});
