import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { served, terminal, toolCall } from "./terminal.js";

const config = (agent) => `
import { appendFileSync } from "node:fs";
const refund = {
  name: "refund", description: "Refunds", input: { type: "object" }, needsApproval: true,
  execute: ({ amount }) => appendFileSync("refunds.log", amount + "\\n") ?? "refunded",
};
export default { agents: { desk: { tools: [refund], ${agent} } } };`;

const model = ({ messages }) => (messages.at(-1).role === "tool" ? "Done." : toolCall("refund", { amount: 72 }));

async function pausedThenChanged(agent) {
  const place = terminal({ "kangae.config.mjs": config('instructions: "It is Friday."') });
  expect((await place.kangae("run", "Refund it", ...(await served(model)).flags)).code).toBe(3);
  writeFileSync(join(place.dir, "kangae.config.mjs"), config(agent));
  const log = join(place.dir, "refunds.log");
  return { ...place, refunds: () => (existsSync(log) ? readFileSync(log, "utf8") : "") };
}

describe("a run that was paused before its config changed", () => {
  it("diverges under --strict, finishes without it, and shows what drifted", async () => {
    const { kangae, json, refunds } = await pausedThenChanged('instructions: "It is Monday."');
    expect([await json("resume", "last", "--approve", "--strict"), refunds()]).toMatchObject([
      { status: "diverged" },
      "",
    ]);
    expect([await kangae("resume", "last"), refunds()]).toMatchObject([{ code: 0, stdout: "Done.\n" }, "72\n"]);
    const { stdout } = await kangae("show", "last");
    expect(stdout).toContain('Changed: The system text has changed from "It is Friday." to "It is Monday.".');
  });

  it("starts again under another strategy, where the approval holds", async () => {
    const { kangae, refunds } = await pausedThenChanged('strategy: "self-consistency/react"');
    expect([await kangae("resume", "last", "--approve"), refunds()]).toMatchObject([{ code: 0 }, "72\n"]);
    const { stdout } = await kangae("show", "last");
    expect(stdout).toMatch(/^self-consistency#2\n│ Restart: .* the strategy is now self-consistency\./m);
  });
});

it("--yes approves within the run, with no resume", async () => {
  const { json } = terminal({ "kangae.config.mjs": config("") });
  expect((await json("run", "Refund it", "--yes", ...(await served(model)).flags)).answer).toBe("Done.");
  const types = (await json("show", "last")).entries.map(({ type }) => type);
  expect([types.includes("answer"), types.includes("run-resume")]).toEqual([true, false]);
});

it("a run that a limit leaves without its typed answer prints no prose and fails", async () => {
  const { kangae } = terminal({ "kangae.config.mjs": config('output: { type: "object" }') });
  const { code, stdout, stderr } = await kangae(
    "run",
    "Hi",
    "--max-steps",
    "1",
    ...(await served(() => "Prose.")).flags,
  );
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("before it had an answer that fits the output schema");
});
