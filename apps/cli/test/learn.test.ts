import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent, giveFeedback } from "@kangae/core";
import { direct } from "@kangae/cot";
import { sqliteStore } from "@kangae/sqlite";
import { scriptedModel } from "@kangae/testing";
import { expect, it } from "vitest";
import { asJson, served, terminal, toolCall } from "./terminal.js";

const lines = Array.from({ length: 30 }, (_, n) => (n % 2 ? `荷物${n}が届かない,配送` : `請求書${n}が違う,請求`));
const TICKETS = { "tickets.csv": `質問,答え\n${lines.join("\n")}\n` };
const copy = ({ messages }) => messages.findLast(({ role }) => role === "assistant")?.text ?? "?";
const playbookIn = (dir) => JSON.parse(readFileSync(join(dir, "playbook.json"), "utf8"));

it("goes from a CSV file to a better agent, in two sittings", async () => {
  const { kangae, dir } = terminal(TICKETS);
  const { flags: model, requests } = await served(copy);
  const flags = [...model, "--tools", "none"];
  const capped = await kangae("learn", "tickets.csv", ...flags, "--max-calls", "8");
  expect([capped.code, requests.length]).toEqual([1, 8]);
  expect(capped.stdout).toContain("The gain is not measured.");
  const { code, stdout, stderr } = await kangae("learn", "tickets.csv", ...flags);
  expect([code, requests.length]).toEqual([0, 12]);
  expect(stdout).toMatch(/^before +0\/6 +0\.0%\nlabels +24 +6\/6 +100\.0% +yes$/m);
  expect(stdout).toContain("Wrote playbook.json: 24 examples.");
  expect(stderr).toContain("6/6 scoring labels");

  expect((await kangae("run", "荷物はどこ", ...flags, "--playbook", "playbook.json")).stdout).toBe("配送\n");
  const { id } = playbookIn(dir).examples.find(({ answer }) => answer === "配送");
  expect((await kangae("show", "last")).stdout).toContain(`Playbook: examples ${id}, `);
  expect((await kangae("eval", "tickets.csv", ...flags, "--playbook", "playbook.json")).stdout).toContain(
    "holds the answer to 24 cases",
  );
});

it("says when nothing gained, and overwrites no other file", async () => {
  const { kangae, dir } = terminal(TICKETS);
  const { flags } = await served(() => "?");
  expect((await kangae("learn", "tickets.csv", ...flags, "--stages", "labels")).stdout).toContain("Nothing gained.");
  expect(existsSync(join(dir, "playbook.json"))).toBe(false);
  expect(await kangae("learn", "tickets.csv", ...flags, "--out", "tickets.csv")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not a playbook"),
  });
});

it("turns feedback into a playbook that the config names, and into cases", async () => {
  const config = { agents: { desk: { tools: [], playbook: "playbook.json" } } };
  const { kangae, dir } = terminal({ "kangae.config.json": asJson(config), "playbook.json": '{"format":1} // ours' });
  const { flags } = await served(copy);
  await kangae("run", "Capital of Japan?", ...flags);
  expect((await kangae("feedback", "last", "--good", "--bad")).code).toBe(2);
  expect((await kangae("feedback", "last", "--correct", "Tokyo")).stdout).toContain("Feedback: should be Tokyo");
  expect((await kangae("learn", "--from-runs", ...flags)).stdout).toContain(
    "1 example. The earlier one is now playbook.json.bak.",
  );
  writeFileSync(join(dir, "cases.jsonl"), (await kangae("export", "--cases")).stdout);
  expect((await kangae("eval", "cases.jsonl", ...flags)).stdout).toMatch(/^desk +1\/1/m);
});

it("names whose runs are marked, and takes only those of the owners that it is given", async () => {
  const { kangae, dir } = terminal();
  const store = sqliteStore(join(dir, "home", "runs.db"));
  for (const owner of ["shop-1", "shop-2"]) {
    const agent = createAgent({ model: scriptedModel(["Yes"]), strategy: direct(), store });
    await giveFeedback(store, (await agent.run(`Is ${owner} open?`, { owner })).runId, { good: true });
  }
  await store.close();
  const { flags } = await served(copy);
  expect(await kangae("learn", "--from-runs", ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("1 of shop-1, 1 of shop-2"),
  });
  await kangae("learn", "--from-runs", "--owners", "shop-2", ...flags);
  expect(playbookIn(dir).examples).toMatchObject([{ question: "Is shop-2 open?" }]);
});

it("resumes a paused run whose playbook is gone", async () => {
  const { kangae, dir } = terminal({ "p.json": asJson({ format: 1, lessons: ["Ask first."] }) });
  const { flags, requests } = await served([toolCall("ask_user", { question: "Which?" }), "Done"]);
  expect((await kangae("run", "Choose", ...flags, "--tools", "ask_user", "--playbook", "p.json")).code).toBe(3);
  rmSync(join(dir, "p.json"));
  expect(await kangae("resume", "last", "--answer", "A")).toMatchObject({ code: 0, stdout: "Done\n" });
  expect(asJson(requests[1])).toContain("Ask first.");
});
