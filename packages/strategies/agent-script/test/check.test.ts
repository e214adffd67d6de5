import { agentScript, checkScript, formatDiagnostic } from "@kangae/agent-script";
import { describe, expect, test } from "vitest";
import { talk } from "./support.js";

const found = (source: string) => checkScript(source).map(({ line, column, code }) => `${line}:${column} ${code}`);

/** The lines become the instructions of a start agent, beginning on line 13 at column 7. */
const withLines = (...lines: string[]) => `variables:
  count: mutable number = 0
  fixed: string = "a"
start_agent desk:
  actions:
    look:
      target: "flow://Look"
      inputs:
        city: string
  reasoning:
    instructions: ->
      | Help.
${lines.map((line) => `      ${line}`).join("\n")}
`;

describe("a mistake is named, with its place and its mend", () => {
  test.each([
    ["set @variables.cuont = 1", "13:11 unknown_variable", "Did you mean count?"],
    ["set @variables.count = true", "13:30 syntax", "Write True."],
    ["set @variables.count = count + 1", "13:30 syntax", "@variables.count"],
    ["set @variables.count = 7 % 2", "13:32 syntax", "no remainder"],
    ["set @variables.count = (1 + 2", "13:30 syntax", "closing bracket"],
    ["set @variables.count = 12345678901234567890", "13:30 syntax", "double quotes"],
    ["set @variables.count = sum(1)", "13:30 syntax", "len, min and max"],
    ["set @variables.count = @outputs.total", "13:30 no_outputs", "under the call"],
    ["set @variables.count = @variable.count", "13:30 unknown_namespace", "Did you mean variables?"],
    ["set @variables.count ＝ 1", "13:28 syntax", "ASCII character ="],
    ["set @variables.count = “one”", "13:30 syntax", 'plain "'],
    ['set @variables.count = "one', "13:30 syntax", 'End it with "'],
    ['set @variables.fixed = "b"', "13:11 not_mutable", "mutable"],
    ["transition to @subagent.dsek", "13:21 unknown_subagent", "Did you mean desk?"],
    ["run @actions.lok", "13:11 unknown_action", "Did you mean look?"],
    ["| 在庫は{!@variables.stock}です", "13:14 unknown_variable", "Declare it"],
    ["| Total {!@variables.count", "13:15 syntax", "with }"],
    ["Be polite.", "13:7 syntax", "Begin text with |"],
    ["\u3000set @variables.count = 1", "13:7 syntax", "plain spaces"],
  ])("%s", (line, place, mend) => {
    const source = withLines("set @variables.count = 0", line).replace("      | Help.\n", "");
    expect(found(source)[0]).toBe(place);
    expect(checkScript(source)[0]?.suggestion).toContain(mend);
  });

  test.each([
    [["if @variables.count = 1:", "  | One"], "13:27 syntax", "=="],
    [["if @variables.count > 1", "  | Many"], "13:30 syntax", "colon"],
    [["if True:", "  | A", "elif False:", "  | B"], "15:7 syntax", "else if"],
    [["else:", "  | B"], "13:7 syntax", "its `if`"],
    [["run @actions.look", "  with city = ..."], "14:14 misplaced_slot", "Give it a value"],
    [["run @actions.look", '  with cty = "Nara"'], "14:14 unknown_input", "Did you mean city?"],
    [["run @actions.look", "  | Text"], "14:9 misplaced_text", "reasoning.instructions"],
  ])("%j", (lines, place, mend) => {
    expect(found(withLines(...lines))).toEqual([place]);
    expect(checkScript(withLines(...lines))[0]?.suggestion).toContain(mend);
  });
});

const BROKEN = `variables:
  a: mutable strng = ""
  b: mutable number = "one"
  b: mutable number
  who: linked string
    source: @MessagingSession.Id
start_agent desk
  actions:
    pay:
      require_user_confirmaton: True
  before_reasoning:
    set @variables.who = "me"
    set @variables.a = [1,
    collect @variables.a
      message: "A?"
  reasoning:
    actions:
      go: @utils.transtion
      save: @utils.setVariables
        transition to @subagent.desk
`;

test("a broken file gets every error at once, and no echoes of them", () => {
  expect(found(BROKEN)).toEqual([
    ...["2:14 syntax", "3:21 wrong_type", "4:3 duplicate", "5:3 platform_variable", "7:17 syntax"],
    ...["9:5 missing_target", "10:7 unknown_field", "12:9 read_only", "13:24 syntax", "14:5 misplaced_collect"],
    ...["18:11 syntax", "20:9 syntax"],
  ]);
  const message = expect.stringMatching(/^shop.agent has 11 errors.*shop.agent:2:14.*shop.agent:20:9/s);
  expect(() => agentScript(BROKEN, { file: "shop.agent" })).toThrow(
    expect.objectContaining({ code: "invalid_script", message }),
  );
});

test("a safeguard in the wrong place is an error, while an unheard-of field is a warning", () => {
  const under = (line: string) => checkScript(withLines().replace("city: string", `city: string\n          ${line}`));
  expect(under("require_user_confirmation: True")).toMatchObject([{ severity: "error" }]);
  expect(under('colour: "red"')).toMatchObject([{ severity: "warning", code: "unknown_field" }]);
});

test("an empty file, and one with two start agents, are errors", () => {
  expect(found("")).toEqual(["1:1 no_start_agent"]);
  expect(found("start_agent a:\nstart_agent b:\ntopic a:")).toEqual(["2:1 duplicate", "3:1 duplicate"]);
});

test("the caret allows for tabs and wide characters, and control characters do not reach the terminal", () => {
  const [diagnostic] = checkScript("start_agent a:\n\treasoning:\n\t\tinstructions: | 残り\x1b{!@variables.n}");
  expect(diagnostic && formatDiagnostic(diagnostic, "a.agent").split("\n").slice(0, 3)).toEqual([
    "a.agent:3:24: error: There is no variable named n. [unknown_variable]",
    "  3 |       instructions: | 残り\ufffd{!@variables.n}",
    `    | ${" ".repeat(29)}^`,
  ]);
});

test("whatever only the platform can supply gets a named warning", () => {
  const source = `config:
  runtime:
    streaming: True
language:
  default_locale: "ja"
knowledge:
  citations_enabled: True
access:
  default_agent_user: None
context:
modality voice:
connection chat:
start_agent a:
  model_config:
    model: "model://big"
  reasoning:
    instructions: | {!@system_variables.current_modality}
    actions:
      human: @utils.escalate
subagent b:
  schema: "node://shop/v1"
connected_subagent c:
  target: "agent://C"`;
  const names =
    "setting language knowledge access context modality connection model channel escalation component agent";
  expect(checkScript(source).map(({ severity, code }) => `${severity} ${code}`)).toEqual(
    names.split(" ").map((name) => `warning platform_${name}`),
  );
});

describe("limits", () => {
  test.each([
    ["size", "#".repeat(1_000_001), "too_large"],
    ["indentation", Array.from({ length: 60 }, (_, depth) => `${" ".repeat(depth)}context:`).join("\n"), "too_deep"],
    ["brackets", withLines(`set @variables.count = ${"(".repeat(500)}1${")".repeat(500)}`), "syntax"],
    ["operators", withLines(`set @variables.count = 1${"+1".repeat(50_000)}`), "too_long"],
    ["operators in text", withLines(`| {!1${"+1".repeat(50_000)}}`), "syntax"],
    [
      "entries",
      `variables:\n${Array.from({ length: 501 }, (_, n) => ` v${n}: string\n`).join("")}`,
      "too_many_entries",
    ],
    ["errors", "?\n".repeat(400_000), "too_many_problems"],
    [
      "tools",
      `start_agent a:\n reasoning:\n  actions:\n${Array.from({ length: 121 }, (_, n) => `   t${n}: @utils.end_session\n`).join("")}`,
      "too_many_tools",
    ],
  ])("%s", (_, source, code) => {
    expect(checkScript(source).map((diagnostic) => diagnostic.code)).toContain(code);
  });
});

describe("files as people save them give the same prompt", () => {
  const source = `# 受付\nstart_agent desk:\n   reasoning:\n      instructions: |\n         ご用件を伺います。\n\n            # 見出し\n`;
  test.each([
    ["plain", source],
    ["CRLF", source.replaceAll("\n", "\r\n")],
    ["CR", source.replaceAll("\n", "\r")],
    ["a BOM", `\ufeff${source}`],
    ["tabs", source.replaceAll("   ", "\t")],
    ["trailing spaces", source.replaceAll("\n", " \u3000\n")],
    ["no last newline", source.trimEnd()],
  ])("%s", async (_, saved) => {
    const chat = talk(saved, ["はい"]);
    await chat.say("こんにちは");
    expect(chat.requests[0]?.system).toBe("ご用件を伺います。\n\n   # 見出し");
  });
});

test("setting a variable to ... is only a warning, since Salesforce compiles it", () => {
  expect(checkScript(withLines("set @variables.count = ..."))).toMatchObject([
    { severity: "warning", code: "misplaced_slot", line: 13, column: 30 },
  ]);
});
