import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { asJson, served, terminal, toolCall } from "./terminal.js";

const WEATHER = {
  "notes/天気.md": "# 天気メモ\n\n今日の東京の最高気温は25℃、最低気温は18℃です。",
  "notes/買い物.txt": "牛乳と卵を3個買う。",
};
const TASK = "今日の東京の最高気温を調べて、華氏（℉）に変換してください";

/** Each reply takes its figures from the request, so the answer is 77 only if the real tools' results got through. */
const allText = ({ messages }) => messages.map(({ text }) => text).join("\n");
const high = (request) => /最高気温は(\d+)℃/.exec(allText(request))[1];
const number = ({ messages }) => /\d+/.exec(messages.at(-1).text)[0];
const search = { query: "東京 最高気温" };
const convert = (request) => ({ expression: `${high(request)} * 9 / 5 + 32` });
const WEATHER_SCRIPTS = {
  react: [
    () => toolCall("search_docs", search, "気温を調べます。"),
    (r) => toolCall("calculator", convert(r)),
    (r) => `${number(r)}℉です。`,
  ],
  "react-text": [
    () => "Thought: 気温を調べます。\nAction: search_docs[東京 最高気温]",
    (r) => `Action: calculator\nAction Input: ${asJson(convert(r))}`,
    (r) => `Final Answer: ${number(r)}℉です。`,
  ],
  "plan-execute": [
    () =>
      asJson({
        goal: "華氏の最高気温",
        plan: [
          { step: "気温を調べる", tool: "search_docs" },
          { step: "{result-1}を変換する", tool: "calculator" },
        ],
      }),
    () => toolCall("search_docs", search, "気温を調べます。"),
    (r) => toolCall("calculator", convert(r)),
    () => asJson({ reason: "そろいました", decision: "finish" }),
    (r) => `${/Result: (\d+)/.exec(r.messages.at(-1).text)[1]}℉です。`,
  ],
};
const inOrder = (replies) => (request, index) => replies[index](request);

describe.each(["chat", "responses", "anthropic"])("on the %s API", (api) => {
  it.each(Object.keys(WEATHER_SCRIPTS))("%s searches, calculates and answers 77", async (strategy) => {
    const server = await served(inOrder(WEATHER_SCRIPTS[strategy]), api);
    const model = {
      use: server.flags[1],
      baseURL: server.baseURL,
      apiKey: "test",
      ...(api !== "anthropic" && { api }),
    };
    const { kangae } = terminal({ ...WEATHER, "kangae.config.json": asJson({ agents: { main: { model } } }) });
    const { code, stdout, stderr } = await kangae("run", TASK, "--docs", "notes", "-s", strategy);
    expect([code, stdout], stderr).toEqual([0, "77℉です。\n"]);
    expect(stderr).toMatch(
      /Thought: 気温を調べます。\nAction: search_docs[\s\S]*Observation: .*25℃[\s\S]*Action: calculator .*25 \* 9/,
    );
    expect(server.requests.filter(({ refused }) => refused)).toEqual([]);
  });
});

it("revises its plan when the budget buys no phone", async () => {
  const step = (text, tool, input) => ({ step: text, tool, input });
  const plan = [
    step("Find the price", "search_docs", { query: "phone price" }),
    step("Ask for the budget", "ask_user"),
    step("Divide the budget by the price", "calculator"),
    step("Work out the change", "calculator"),
  ];
  const resultOf = (text, request) => new RegExp(`${text} {.*\\s+Result: (\\d+)`).exec(allText(request))[1];
  const figures = (r) => [/costs (\d+)/.exec(allText(r))[1], resultOf("the budget", r)];
  const shortfall = [step("Work out the shortfall", "calculator")];
  const server = await served(
    inOrder([
      () => asJson({ goal: "How many phones the budget buys", plan }),
      () => toolCall("ask_user", { question: "What is your budget?" }),
      (r) => toolCall("calculator", { expression: `floor(${figures(r)[1]} / ${figures(r)[0]})` }),
      (r) => `FAILED: it buys ${resultOf("by the price", r)}, so there is no change`,
      (r) =>
        allText(r).includes("it buys 0")
          ? asJson({ reason: "The budget buys none.", decision: "revise", plan: shortfall })
          : asJson({ reason: "Enough.", decision: "finish" }),
      (r) => toolCall("calculator", { expression: figures(r).join(" - ") }),
      () => asJson({ reason: "Enough.", decision: "finish" }),
      (r) => `None: you are short by ${resultOf("the shortfall", r)}.`,
    ]),
  );
  const { kangae } = terminal({ "notes/shop.md": "The phone costs 799 dollars: that is its price." });
  const task = "Find the phone's price and how many I can buy with my budget";
  expect(
    (
      await kangae(
        "run",
        task,
        "-s",
        "plan-execute",
        "--docs",
        "notes",
        "--tools",
        "calculator,ask_user",
        ...server.flags,
      )
    ).code,
  ).toBe(3);
  const { stdout, stderr } = await kangae("resume", "last", "--answer", "500");
  expect(stdout, stderr).toBe("None: you are short by 299.\n");
  expect(stderr).toMatch(/The budget buys none\.\nPlan \(revision 1\)[\s\S]*\[x\] 5\. Work out the shortfall/);
});

describe("input and output", () => {
  it("--json prints exactly one object, and a limit is named", async () => {
    const { flags } = await served((request, index) =>
      request.toolChoice === "none" ? "About 3." : toolCall("calculator", { expression: `${index}+1` }),
    );
    const result = await terminal().json("run", "go", "--max-steps", "３", ...flags);
    expect(result).toMatchObject({
      code: 0,
      status: "completed",
      stopReason: "modelCalls",
      answer: "About 3.",
      questions: [],
      usage: { modelCalls: 3 },
    });
  });

  it("reads the task from stdin, also in Shift_JIS and after words", async () => {
    const { flags } = await served(({ messages }) => messages.at(-1).text);
    const { start } = terminal();
    expect((await start(["run", ...flags], { input: Buffer.from("938c8b9e82cc93568b43", "hex") }).done).stdout).toBe(
      "東京の天気\n",
    );
    expect((await start(["run", "Sum up:", "-", ...flags], { input: "a\nb" }).done).stdout).toBe("Sum up:\n\na\nb\n");
  });

  it("warns when the encoding of stdin or .env is a weak guess", async () => {
    const { flags } = await served(["Done."]);
    const input = Buffer.from("PRICE=£5", "latin1");
    const { stderr } = await terminal({ ".env": input }).start(["run", ...flags], { input }).done;
    expect(stderr).toMatch(/\.env: Its encoding was guessed.*stdin: Its encoding was guessed/s);
  });

  it("sends an image", async () => {
    const server = await served(["A dot."]);
    await terminal({ "dot.PNG": Buffer.from("89504e470d0a1a0a", "hex") }).kangae(
      "run",
      "What is it?",
      "--image",
      "dot.PNG",
      ...server.flags,
    );
    expect(server.requests[0].messages[0].images).toEqual(["data:image/png;base64,iVBORw0KGgo="]);
  });

  it("takes the key from .env, says which model it chose, and stores no secret", async () => {
    const server = await served(["Hello."], "anthropic", { apiKey: "sk-very-secret" });
    const { kangae, dir } = terminal({
      ".env": `\ufeffANTHROPIC_API_KEY="sk-very-secret"\r\nANTHROPIC_BASE_URL=${server.baseURL}\r\n`,
    });
    const { stdout, stderr } = await kangae("run", "hi");
    expect([stdout, stderr]).toEqual([
      "Hello.\n",
      expect.stringMatching(/^Model: anthropic:claude-.* \(ANTHROPIC_API_KEY is set\)\n1 model call/),
    ]);
    expect(
      readFileSync(join(dir, "home", "runs.db"), "latin1") + (await kangae("export", "last")).stdout,
    ).not.toContain("very-secret");
  });

  it("keeps escape sequences from a model away from the terminal", async () => {
    const evil = "a\u001b]0;owned\u0007\u009b2J\rb\u202e";
    const { flags } = await served((_request, index) =>
      index % 2 ? evil : toolCall("calculator", { expression: evil }, evil),
    );
    const { kangae, json } = terminal();
    const outputs = [
      await kangae("run", evil, ...flags),
      await kangae("show", "last"),
      await kangae("runs"),
      await kangae("export", "last"),
    ];
    for (const { stdout, stderr } of outputs) expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect((await json("run", "go", ...flags)).answer).toBe(evil);
  });

  it("holds a conversation, in chat and with --thread", async () => {
    const { flags } = await served(({ messages }) =>
      messages
        .filter(({ role }) => role === "user")
        .map(({ text }) => text)
        .join("+"),
    );
    const { start, kangae } = terminal();
    const chat = await start(["chat", "--thread", "商談", ...flags], { input: "a\n\nb\n/new\nc\n/exit\nd\n" }).done;
    expect([chat.code, chat.stdout]).toEqual([0, "a\na+b\nc\n"]);
    expect((await kangae("run", "e", "--thread", "商談", ...flags)).stdout).toBe("a+b+e\n");
  });

  it("lists strategies and tools", async () => {
    const { kangae } = terminal({ "kangae.config.json": asJson({ agents: { ops: { tools: ["files"] } } }) });
    expect((await kangae("strategies")).stdout).toMatch(/^react-text {2,}ReAct/m);
    expect((await kangae("tools")).stdout).toMatch(
      /calculator .*on by default[\s\S]*Agent ops:[\s\S]*write_file +\w+ +approval: always/,
    );
  });
});

describe("a mistake gets one line with the mend", () => {
  const config = (agents) => ({ "kangae.config.json": asJson({ agents }) });

  it.each([
    [["frobnicate"], 2, /Unknown command "frobnicate"/],
    [["run"], 2, /There is no task/],
    [["run", "go", "--strategie", "cot"], 2, /Unknown flag --strategie\. See kangae run --help/],
    [["run", "go", "--model", "--yes"], 2, /--model needs a value/],
    [["run", "go", "--max-steps", "1.5"], 2, /--max-steps must be a whole number/],
    [["run", "go", "-s", "reakt"], 2, /Unknown strategy "reakt"\. Choose from .*react/],
    [["run", "go", "-m", "gpt-6"], 2, /Unknown model "gpt-6"\. Write openai:ID/],
    [["run", "go", "--tools", "abacus"], 2, /Unknown tool "abacus"\. Choose from calculator/],
    [["run", "go", "--docs", "nowhere"], 2, /nowhere/],
    [["run", "go", "--tools", "sql:postgres://me:hunter2@127.0.0.1:1/crm"], 2, /^(?!.*hunter2).*holds a password/],
    [["run", "go", "--config", "nope.json"], 2, /no config file at .*nope\.json/],
    [["run", "go"], 2, /on line 2, the JSON is broken/, { "kangae.config.json": '{ // a comment\n"agents": {]}' }],
    [["run", "go"], 2, /kangae\.config\.mjs cannot be loaded/, { "kangae.config.mjs": "export default {" }],
    [["run", "go"], 2, /no agent option "instruction"/, config({ a: { instruction: "x" } })],
    [["run", "go"], 2, /Choose one with --agent: a, b/, config({ a: {}, b: {} })],
    [["resume", "run_nope"], 2, /There is no run "run_nope"/],
  ])("%j", async (args, exit, message, files = {}) => {
    const { code, stdout, stderr } = await terminal(files).kangae(...args);
    expect([code, stdout, stderr.split("\n").length], stderr).toEqual([exit, "", 2]);
    expect(stderr).toMatch(message);
  });

  it("for a missing key, a wrong key, an unknown model id and a server that is down", async () => {
    const server = await served([], "chat", { apiKey: "right", models: ["other"] });
    const { start } = terminal(config({ a: { retry: { attempts: 1 } } }));
    const line = async (env) => {
      const { code, stderr } = await start(["run", "go", ...server.flags], { env }).done;
      expect([code, stderr.split("\n").length], stderr).toEqual([1, 2]);
      return stderr;
    };
    expect(await line({})).toMatch(/OPENAI_API_KEY/);
    expect(await line({ OPENAI_API_KEY: "right" })).toMatch(/refused access.*set OPENAI_BASE_URL to this URL/);
    const named = { OPENAI_BASE_URL: server.baseURL };
    expect(await line({ ...named, OPENAI_API_KEY: "wrong-key-123" })).toMatch(/^(?!.*wrong-key-123).*OPENAI_API_KEY/);
    expect(await line({ ...named, OPENAI_API_KEY: "right" })).toMatch(/test/);
    await server.close();
    expect(await line({})).toContain(server.baseURL);
  });

  it("and with --json, one object as well", async () => {
    expect(await terminal().json("run", "go", "-s", "nope")).toMatchObject({
      code: 2,
      status: "failed",
      error: { code: "unknown_strategy" },
    });
  });
});
