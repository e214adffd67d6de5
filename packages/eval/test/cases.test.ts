import { type ReadOptions, readCases } from "@kangae/eval";
import { encodeText } from "@kangae/formats";
import { expect, test } from "vitest";
import { read } from "./support.js";

const pairs = async (...file: Parameters<typeof read>) =>
  (await read(...file)).map(({ turns }) => [turns[0]?.input, turns[0]?.expect?.answer]);
const first = '{"question": "日本の首都は？", "answer": "東京"}';
const second = '{"question": "Add 1, 2", "answer": 3}';
const csv = 'question,answer\n日本の首都は？,東京\n"Add 1, 2",3\n';
const byNumber = { questionColumn: "1", answerColumn: "2" };

test.each<[string, string | Uint8Array, ReadOptions?]>([
  ["clean.jsonl", `${first}\n${second}\n`],
  ["windows.jsonl", `\ufeff${first}\r\n\r\n${second}`],
  ["comments.jsonl", `# Set one\n${first}\n// Set two\n${second}`],
  ["joined.jsonl", `${first}\n\ufeff${second}`],
  ["list.jsonl", `[${first},\n${second}]`],
  ["lines.json", `${first}\n${second}`],
  ["by-hand.json", `[\n  // Geography\n  ${first},\n  ${second},\n]`],
  ["wrapped.json", `{"name": "quiz", "tags": ["a"], "examples": [${first}, ${second}]}`],
  ["wrapped-questions.json", `{"questions": [${first}, ${second}]}`],
  ["wrapped-task.json", `{"task": "quiz", "data": [${first}, ${second}]}`],
  ["fenced.txt", `\`\`\`json\n[${first}, ${second}]\n\`\`\``],
  ["clean.csv", csv],
  ["excel.csv", `\ufeff${csv.replaceAll("\n", "\r\n")}`],
  ["shift-jis.csv", encodeText(csv.replace("question,answer", "質問,正解"), { encoding: "shift_jis", bom: false })],
  ["semicolons.csv", "Prompt;Expected Output\n日本の首都は？;東京\n;\nAdd 1, 2;3\n"],
  ["title.csv", `[draft] Spring quiz,\n,\n${csv}`],
  ["total.csv", `${csv}Total,3\n`],
  ["groups.csv", `Given,Wanted\n${csv}`],
  ["joined.csv", 'question,answer\n日本の首都は？,東京\nquestion,answer\n"Add 1, 2",3\n'],
  ["working.tsv", "Question (required)\tsolution\tanswer\n日本の首都は？\tx\t東京\nAdd 1, 2\ty\t3\n"],
  ["no-header.csv", csv.replace("question,answer\n", ""), byNumber],
  ["no-header-excel.csv", `\ufeff${csv.replace("question,answer\n", "").replaceAll("\n", "\r\n")}`, byNumber],
  ["two-answers.csv", 'question,gold,answer\n日本の首都は？,東京,x\n"Add 1, 2",3,y', { answerColumn: "gold" }],
  ["numbered.csv", csv, byNumber],
  ["named.csv", csv.replace("question,answer", "Frage,Antwort"), { questionColumn: "frage", answerColumn: "Antwort" }],
])("%s reads as the same two cases", async (name, content, options) => {
  expect(await pairs(name, content, options)).toEqual([
    ["日本の首都は？", ["東京"]],
    ["Add 1, 2", ["3"]],
  ]);
});

test.each<[string, string | Uint8Array, RegExp]>([
  [
    "a.csv",
    "Quiz\n\nquestion,answer,gold\nx,1,2",
    /Line 3: "answer" and "gold" could each be the answer.*--answer-column/,
  ],
  ["a.csv", "question,answer,answer\nx,1,2", /could each be the answer/],
  ["a.csv", "Frage,Antwort\nx,1", /Line 1: there is no question column.*--question-column/],
  ["a.csv", "日本の首都は？,東京\n2たす3は？,5", /Line 1: the file has no header.*--question-column 1/],
  ["a.jsonl", '{"q": "x", "expect": {"calls": [{"name": "f", "args": {}}]}}', /each of "calls" must be like/],
  ["a.jsonl", '{"q": "x", "choices": ["p", "q", "r"], "answer": 1}', /"1" could mean "q" or "p".*--answer-is/],
  ["a.jsonl", '{"q": "x", "choices": ["p", "q"], "answer": "z"}', /"z" names none of the choices/],
  ["a.csv", "question,answer\nx,1\n,2", /Line 3: the question is empty/],
  ["a.csv", "question,answer\nx,1\nAdd 1, 2,3", /Line 3 has 3 values/],
  ["a.csv", "question,answer\nx,#REF!", /Line 2: the answer is the spreadsheet error/],
  ["a.csv", "question;answer\nx;3\ny;1,250", /Line 3: the answer "1,250" can be read in two ways/],
  ["a.csv", "question,answer\nx,3\ny,(7)", /Line 3: the answer "\(7\)" may be negative/],
  ["a.csv", "question,answer\nx,3\ny,7-", /Line 3: the answer "7-" may be negative/],
  ["a.csv", "question,answer\n", /no cases/],
  ["a.xlsx", "PK\x03\x04", /Save it as CSV/],
  ["a.jsonl", "", /no cases/],
  ["a.jsonl", `${first}\n{"question": "x" "answer": 1}\n${second}`, /Line 2: the JSON is broken/],
  ["a.jsonl", `${first}\n{"question": "x", "ans`, /Line 2: the JSON is broken/],
  ["a.jsonl", `${first}\nhello`, /Line 2: a case must start with/],
  ["a.jsonl", '{"question": "x", "answer": 1, "answer": 2}', /the key "answer" appears twice/],
  ["a.json", `{"cases": [\n${first},\n{"answer": 1}]}`, /Line 3: there is no question column/],
  ["a.json", `{"train": [${first}], "test": [${second}]}`, /"train" and "test" both hold cases/],
  ["a.json", `[\n${first},\n{"question": "NaN?", "answer": NaN}]`, /Line 3: .*"NaN" is not a JSON value/],
  ["a.json", "[".repeat(100_000), /over 64 levels deep/],
  ["a.jsonl", '{"question": "x", "answer": {"text": 1}}', /an answer must be text/],
  ["a.jsonl", '{"turns": [{"input": "x", "expect": {"topics": "a"}}]}', /"expect" takes .* not "topics"/],
  ["a.jsonl", '{"turns": [{"input": "x", "topic": "a"}]}', /a turn takes .* not "topic"/],
  ["a.jsonl", '{"turns": ["x"], "answer": "a"}', /stands beside "turns"/],
])("bad file %# is refused with its cause", async (name, content, message) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: "invalid_cases",
    message: expect.stringMatching(message),
  });
});

test.each<[string, ReadOptions, string]>([
  ["question;answer\nx;1,250\ny;0,5", {}, "1.250"],
  ["question;answer\nx;1.250\ny;0,5", {}, "1250"],
  ["question;answer\nx;1,250\ny;0.5", {}, "1,250"],
  ["question;answer\nx;1,250", { decimal: "comma" }, "1.250"],
  ['question,answer\nx,"1,250"', {}, "1,250"],
])("the first answer of %j with %j is %s", async (content, options, answer) => {
  expect((await pairs("a.csv", content, options))[0]).toEqual(["x", [answer]]);
});

test("zero and false are answers, and a repeated id does not merge two cases", async () => {
  const cases = await read("a.jsonl", '{"id": 7, "q": "x", "a": 0}\n{"id": 7, "q": "y", "a": [false, "no"]}');
  expect(cases).toMatchObject([
    { id: "7", turns: [{ expect: { answer: ["0"] } }] },
    { id: "7 (case 2)", line: 2, turns: [{ expect: { answer: ["false", "no"] } }] },
  ]);
});

test("a missing file is named", async () => {
  await expect(readCases("absent.csv")).rejects.toThrow("absent.csv: There is no such file.");
});

test("with no header, the first row is kept as written, and lines keep their numbers", async () => {
  expect(await read("a.csv", 'Say  yes,Say  yes\n"a\nb",2', byNumber)).toMatchObject([
    { line: 1, turns: [{ input: "Say  yes", expect: { answer: ["Say  yes"] } }] },
    { line: 2, turns: [{ input: "a\nb" }] },
  ]);
});

test("a long number in a JSON case keeps its digits", async () => {
  expect(await pairs("a.jsonl", '{"q": "x", "a": 9007199254740993}')).toEqual([["x", ["9007199254740993"]]]);
});

const colours = '"question": "Which?", "choices": ["red", "blue", "green"]';

test.each<[string, string, ReadOptions?]>([
  ["text.jsonl", `{${colours}, "answer": "Blue"}`],
  ["letter.jsonl", `{${colours}, "answer": "B"}`],
  ["from-0.jsonl", `{${colours}, "answer": 1}\n{${colours}, "answer": 0}`],
  ["from-1.jsonl", `{${colours}, "answer": 2}\n{${colours}, "answer": 3}`],
  ["told.jsonl", `{${colours}, "answer": 1}`, { answerIs: "from-0" }],
  ["columns.jsonl", '{"question": "Which?", "choice0": "red", "choice1": "blue", "choice2": "green", "label": 1}'],
  ["keyed.jsonl", '{"question": "Which?", "options": {"A": "red", "B": "blue", "C": "green"}, "answer": "B"}'],
  [
    "labelled.jsonl",
    '{"question": "Which?", "choices": {"text": ["red", "blue", "green"], "label": ["1", "2", "3"]}, "answerKey": "2"}',
  ],
  ["letters.csv", "question,A,B,C,D,answer\nWhich?,red,blue,green,,B"],
  ["shuffled.csv", "label,choice2,choice0,question,choice1\n1.0,green,red,Which?,blue"],
  ["cell.csv", `question,choices,answer\nWhich?,"['red', 'blue', 'green']",blue`],
  ["bare.csv", "Which?,red,blue,green,B", { questionColumn: "1", choicesColumns: ["2", "3", "4"], answerColumn: "5" }],
])("%s sends its choices, and expects the text of the right one", async (name, content, options) => {
  expect((await pairs(name, content, options))[0]).toEqual(["Which?\n\nA. red\nB. blue\nC. green", ["blue"]]);
});

test.each<[ReadOptions, string, RegExp]>([
  [
    {},
    "Mika has 4 pens.\n\nHow many?",
    /^Sent with each question: "Body".,Not sent to the model: "Equation", "passage"\./,
  ],
  [{ contextColumns: [] }, "How many?", /^Not sent to the model: "Body", "Equation", "passage"\./],
  [{ contextColumns: ["equation"] }, "4\n\nHow many?", /"Equation".,Not sent to the model: "Body", "passage"\./],
])("with %j, a story is sent as asked and the other columns are named", async (options, input, notice) => {
  const row = { ID: "a", Body: "Mika has 4 pens.", Question: "How many?", Equation: "4", passage: "p12", Answer: 4 };
  const notices: string[] = [];
  const onNotice = (message: string) => notices.push(message);
  expect(await pairs("a.json", JSON.stringify([row]), { ...options, onNotice })).toEqual([[input, ["4"]]]);
  expect(notices.join()).toMatch(notice);
});

test("says when a file's encoding is a weak guess", async () => {
  const notices: string[] = [];
  await read("a.csv", Buffer.from("question,answer\nPrice?,£5\n", "latin1"), {
    onNotice: (text) => notices.push(text),
  });
  expect(notices).toContainEqual(expect.stringMatching(/a\.csv: Its encoding was guessed/));
});
