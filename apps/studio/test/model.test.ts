import { expect, test } from "vitest";
import { JAPANESE } from "../src/language/japanese.js";
import { choiceOf, strategyName } from "../src/model/choice.js";
import { duration, gist, prettyJson } from "../src/model/format.js";
import { titleOf } from "../src/model/wording.js";

test("times round without showing 1000 ms or 60 s", () => {
  expect([999.6, 59_990, 119_600].map(duration)).toEqual(["1.0 s", "1 min 0 s", "2 min 0 s"]);
});

test("a summary keeps the values of JSON, and other text as it is", () => {
  expect(gist('{"reason":"近い","options":[1,{"ok":false}],"none":null}')).toBe("近い · 1 · false");
  expect(["[1] is\nbest", "{}"].map(gist)).toEqual(["[1] is best", "{}"]);
});

test("arguments show their invisible characters, and still mean the same", () => {
  const input = { file: "report\u202etxt.exe\u{e0041}" };
  expect(prettyJson(input)).toContain("report\\u202etxt.exe\\udb40\\udc41");
  expect(JSON.parse(prettyJson(input))).toEqual(input);
});

test("a program's calls are told apart from the model's own", () => {
  expect(titleOf({ title: "refund", call: { type: "tool-call", inProgram: true } } as never)).toBe("program › refund");
});

test("a follow-up keeps a strategy however it is nested", () => {
  const strategy = "verify/reflexion/plan-execute";
  expect(strategyName(choiceOf({ agent: "clerk", strategy }, { agents: [{ name: "clerk" }] } as never))).toBe(strategy);
});

test("a translation has the same blanks as its phrase", () => {
  const blanks = (text: string) => text.match(/\{\w+\}/g)?.sort();
  expect(Object.values(JAPANESE).map(blanks)).toEqual(Object.keys(JAPANESE).map(blanks));
});
