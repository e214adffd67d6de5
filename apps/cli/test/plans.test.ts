import { expect, test } from "vitest";
import { asJson, served, terminal, toolCall } from "./terminal.js";

const sum = (number: number, expression: string) => ({
  number,
  step: `Work out ${expression}`,
  tool: "calculator",
  needs: [],
  input: { expression },
});

const byName = ["-s", "plan-execute-parallel"];
const byOption = ["--config", "parallel.json"];

test.each([
  ["chat", byName],
  ["anthropic", byOption],
])("over the %s API, %j waits for review and then runs the plan in three calls", async (api, choice) => {
  const plan = [sum(1, "6 * 7"), sum(2, "2 ^ 3"), sum(3, "{result-1} + {result-2}")];
  const { flags, requests } = await served(
    [asJson({ goal: "Add up", plan }), asJson({ reason: "Done.", decision: "finish" }), "50"],
    api,
  );
  const config = { agents: { adder: { strategy: { use: "plan-execute", parallel: true } } } };
  const { kangae } = terminal({ "parallel.json": asJson(config) });

  const waiting = await kangae("run", "Add up", ...choice, "--review-plan", ...flags);
  expect(waiting).toMatchObject({ code: 3, stderr: expect.stringContaining("6 * 7") });
  const done = await kangae("resume", "last", "--approve");
  expect(done).toMatchObject({ code: 0, stdout: "50\n", stderr: expect.stringContaining("[x] 3.") });
  expect(requests).toHaveLength(3);
  expect(requests[2].messages.at(-1).text).toContain("Result: 50");
});

test.each(["chat", "anthropic"])("over the %s API, the replanner reads what the window could not hold", async (api) => {
  const rows = Array.from({ length: 3000 }, (_, row) => `Row ${row} holds lamp oil.`).join("\n");
  const tools = `[{ name: "stock", description: "", effect: "read", input: {}, execute: () => ${asJson(rows)} }]`;
  const config = `export default { agents: { a: { tools: ${tools}, context: { contextWindow: 8000 } } } }`;
  const replies = [
    () => asJson({ goal: "Count", plan: [{ step: "List the stock", tool: "stock", input: {} }] }),
    ({ messages }) =>
      toolCall("read_set_aside", { id: +/, id (\d+)/.exec(messages.at(-1).text)[1], search: "Row 1500 " }),
    ({ messages }) => asJson({ reason: /Row 1500 [^.]*/.exec(messages.at(-1).text)[0], decision: "finish" }),
    () => "3000",
  ];
  const { flags } = await served((request, index) => replies[index](request), api);
  const { stdout, stderr } = await terminal({ "kangae.config.mjs": config }).kangae(
    "run",
    "Count",
    "-s",
    "plan-execute",
    ...flags,
  );
  expect(stdout, stderr).toBe("3000\n");
  expect(stderr).toMatch(
    /Warning: \d+ characters of earlier results were set aside.*finish\. Row 1500 holds lamp oil/s,
  );
});

test("cot is warned about tools that were asked for, and not about the default ones", async () => {
  const { flags } = await served(() => "Answer: 4");
  const { kangae } = terminal();
  expect((await kangae("run", "2 + 2", "-s", "cot", ...flags)).stderr).not.toContain("Warning");
  expect((await kangae("run", "2 + 2", "-s", "cot", "--tools", "clock", ...flags)).stderr).toContain(
    "clock will not be used",
  );
});
