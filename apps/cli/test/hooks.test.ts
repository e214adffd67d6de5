import { expect, it } from "vitest";
import { served, terminal, toolCall } from "./terminal.js";

const files = {
  "kangae.config.json": JSON.stringify({ agents: { desk: { tools: ["calculator"], hooks: "./guards.mjs" } } }),
  "guards.mjs": `export default [
    { beforeRun: ({ messages }) => messages[0].content[0].text === "Rude" ? { deny: "Be polite." } : undefined },
    { beforeTool: (_, { vars, owner }) => vars.paid === true ? { ask: owner + " " + vars.shop + "." } : { deny: "Not paid." } },
    { beforeAnswer: ({ answer }) => ({ replace: answer.replace("42", "[n]") }) },
  ];`,
};
const model = ({ messages }) =>
  messages.at(-1).role === "tool" ? messages.at(-1).text : toolCall("calculator", { expression: "6 * 7" });

it("hooks from a config file see --var and --owner across a pause, and show prints who decided what", async () => {
  const { kangae } = terminal(files);
  const { flags } = await served(model);
  const run = (...args) => kangae("run", "Sum", ...flags, "--owner", "u1", "--var", "shop=007", ...args);
  expect((await run("--var", "paid=true")).stdout).toBe("Error: This call was denied: Not paid.\n");
  expect((await run("--var", "paid:=true")).stderr).toContain("? u1 007. Allow calculator?");
  expect((await kangae("resume", "last", "--approve", "--owner", "u2")).stderr).toContain("There is no run");
  expect((await kangae("resume", "last", "--approve", "--owner", "u1", "--actor", "上長")).stdout).toBe("[n]\n");
  const { stdout } = await kangae("show", "last");
  expect(stdout).toContain('Owner: u1\nVars: {"shop":"007","paid":true}\n');
  expect(stdout).toMatch(/Action: calculator.*\n│ {4}Hook: beforeTool asked about the call: u1 007\.\n/);
  expect(stdout).toMatch(/ by 上長.*Reply: 42\n│ Hook: beforeAnswer replaced the answer/s);

  await run("--var", "paid:=true");
  await kangae("cancel", "last", "--actor", "ops");
  expect((await kangae("show", "last")).stdout).toContain("Cancelled by ops");
});

it("a denied task, a bad --var and a missing hooks module each fail with their cause", async () => {
  const { flags } = await served(model);
  const { kangae } = terminal(files);
  const failing = (code, text) => ({ code, stdout: "", stderr: expect.stringContaining(text) });
  expect(await kangae("run", "Rude", ...flags)).toMatchObject(failing(1, "Be polite."));
  expect((await kangae("show", "last")).stdout).toContain("Hook: beforeRun denied the input: Be polite.");
  expect(await kangae("run", "Sum", "--var", "plan", ...flags)).toMatchObject(failing(2, "--var takes KEY=TEXT"));
  const bare = terminal({ "kangae.config.json": files["kangae.config.json"] });
  expect((await bare.kangae("run", "Sum", ...flags)).stderr).toContain('no hooks module "./guards.mjs"');
});
