import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { asJson, served, terminal, toolCall } from "./terminal.js";

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const EXAMPLE = Object.fromEntries(
  ["agent", "fixtures.json", "cases.jsonl"].map((ending) => [
    `bike-shop.${ending}`,
    readFileSync(inRepository(`docs/examples/bike-shop/bike-shop.${ending}`), "utf8"),
  ]),
);
const SHOP = ["--agent", "bike-shop.agent"];

/** Acts on the tools that it is offered, and answers with the prompt, so that the answer shows the variables. */
function clerk({ system, messages, tools }) {
  const said = messages.findLast(({ role }) => role === "user").text;
  const has = (wanted) => tools.some(({ name }) => name === wanted);
  if (has("cancel") && said.includes("cancel")) return toolCall("cancel");
  if (has("opening_hours")) return toolCall(said.includes("open") ? "opening_hours" : "check_repair");
  if (has("cancel_repair")) return toolCall("cancel_repair");
  return has("find_repair") ? toolCall("find_repair", { ticket: /R-\d+/.exec(said)?.[0] }) : system.split("\n")[2];
}

it("runs a script on the fixtures beside it, keeps its variables, resumes an approval and shows the changes", async () => {
  const { kangae, json } = terminal(EXAMPLE);
  const { flags } = await served(clerk);
  const first = await kangae("run", "Any news on R-17?", ...SHOP, ...flags, "--thread", "visit");
  expect(first.stdout).toContain("R-17 is waiting for a new chain");
  expect(first.stderr).toContain("Fixed outputs from bike-shop.fixtures.json");

  const asked = await json("run", "Please cancel it", ...SHOP, ...flags, "--thread", "visit");
  expect(asked).toMatchObject({ code: 3, questions: [{ input: { ticket: "R-17" } }] });
  expect((await kangae("resume", "last", "--approve")).stdout).toContain("R-17 is cancelled");
  expect((await kangae("show", "last")).stdout).toMatch(
    /Transition: desk → cancelling.*Variable: status = "cancelled"/s,
  );
  expect((await kangae("replay", "last")).code).toBe(0);
});

it("holds a conversation in chat", async () => {
  const { flags } = await served(clerk);
  const input = "Any news on R-18?\nWhen are you open?\nThen cancel it\n";
  const { stdout, stderr } = await terminal(EXAMPLE).start(["chat", ...SHOP, ...flags], { input }).done;
  expect(stdout).toMatch(/ready to collect.*9:00.*ready to collect/s);
  expect(stderr).toContain("Welcome: Hello!");
});

it("evaluates cases of several turns, and again once the fixtures have changed", async () => {
  const { json, dir } = terminal(EXAMPLE);
  const { flags } = await served(clerk);
  const evaluate = () => json("eval", "bike-shop.cases.jsonl", ...SHOP, ...flags, "--yes");
  expect(await evaluate()).toMatchObject({ candidates: [{ accuracy: 1 }] });
  writeFileSync(join(dir, "bike-shop.fixtures.json"), EXAMPLE["bike-shop.fixtures.json"].replace("cancelled", "late"));
  expect(await evaluate()).toMatchObject({ candidates: [{ accuracy: 0.5 }] });
});

/** A script that runs one action for each target, and puts their outputs in the prompt. */
function scriptFor(targets) {
  const each = (text) => targets.map((target, index) => text(`a${index}`, target)).join("");
  return `variables:
${each((name) => `  ${name}: mutable string\n`)}start_agent desk:
  actions:
${each((name, target) => `    ${name}:\n      target: "${target}"\n      inputs:\n        expression: string\n      outputs:\n        out: string\n`)}  reasoning:
    instructions: ->
${each((name) => `      run @actions.${name}\n        with expression = "6*7"\n        set @variables.${name} = @outputs.out\n      | {!@variables.${name}}\n`)}`;
}

it("maps targets to a function, a tool, an MCP tool, an OpenAPI operation, a fixture and an org", async () => {
  const server = createServer(({ url, headers }, response) => {
    const action = [{ isSuccess: headers.authorization === "Bearer org-token", outputValues: { out: url } }];
    response
      .setHeader("content-type", "application/json")
      .end(asJson(url.startsWith("/services") ? action : { data: url }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const operation = { operationId: "stock", parameters: [{ name: "q", in: "query", schema: { type: "string" } }] };
  const { start } = terminal({
    "shop/all.agent": scriptFor([
      "apex://Fn",
      "apex://calculator",
      "flow://Mcp",
      "flow://Api",
      "flow://Fixed",
      "flow://Org",
      "prompt://Lost",
    ]),
    "shop/api.json": asJson({ openapi: "3.0.0", servers: [{ url }], paths: { "/stock": { get: operation } } }),
    "shop/fixed.json": asJson({ "flow://Fixed": { out: "fixed" }, "apex://Fn": { out: "overridden" } }),
    "shop/kangae.config.mjs": `export default {
      mcpServers: { notes: { command: ${asJson(process.execPath)}, args: [${asJson(inRepository("packages/mcp/test/fixtures/notes-stdio.mjs"))}] } },
      agents: { all: {
        tools: ["calculator", "openapi:api.json"],
        script: {
          file: "all.agent",
          fixtures: "fixed.json",
          salesforce: true,
          targets: {
            "apex://Fn": ({ expression }) => ({ out: "got " + expression }),
            "flow://Mcp": "notes__notes_search",
            "flow://Api": { tool: "stock", inputs: { expression: "q" }, outputs: { out: "data" } },
          },
        },
      } },
    };`,
  });
  const { flags } = await served(({ system }) => system);
  const env = { SALESFORCE_URL: url, SALESFORCE_ACCESS_TOKEN: "org-token" };
  const args = ["run", "Go", "--config", "shop/kangae.config.mjs", "--agent", "shop/all.agent", "--yes", ...flags];
  const { stdout, stderr } = await start(args, { env }).done;
  expect(stdout.trim().split("\n"), stderr).toEqual([
    ...["got 6*7", "42", "I am notes_search", "/stock?q=6*7", "fixed"],
    ...["/services/data/v66.0/actions/custom/flow/Org", "None"],
  ]);
  expect(stderr).toContain("nothing performs prompt://Lost, so");
});

const configured = (script) => ({ "kangae.config.json": asJson({ agents: { shop: { script } } }) });

it.each([
  ["a broken script", { "bike-shop.agent": "start_agent a:\n  reasonning:\n" }, SHOP, "2 |   reasonning:\n    |   ^\n"],
  ["a missing script", {}, ["--agent", "gone.agent"], "There is no file at"],
  ["broken fixtures", { "bike-shop.fixtures.json": '{\n"a://b": {},\n]' }, SHOP, "on line 3, the JSON is broken"],
  ["a strategy as well", {}, [...SHOP, "-s", "cot"], "takes no strategy"],
  [
    "an unknown tool",
    configured({ file: "bike-shop.agent", targets: { "flow://FindRepair": "find" } }),
    [],
    "calculator, clock",
  ],
  ["a misspelt option", configured({ file: "bike-shop.agent", fixture: "a.json" }), [], 'no option "fixture"'],
])("%s is wrong usage, found before any model call", async (_, files, args, problem) => {
  const { flags, requests } = await served(clerk);
  const { code, stderr } = await terminal({ ...EXAMPLE, ...files }).kangae("run", "Hello", ...args, ...flags);
  expect([code, requests, stderr]).toEqual([2, [], expect.stringContaining(problem)]);
});
