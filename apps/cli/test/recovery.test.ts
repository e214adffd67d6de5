import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { office, officeModel, REFUND, TASK } from "./back-office.js";
import { served, terminal, toolCall } from "./terminal.js";

const DONE = { code: 0, status: "completed", output: { order: "1042", refunded: 72 } };
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });

async function atApproval() {
  const server = await served(officeModel);
  const place = office();
  await place.kangae("run", TASK, ...server.flags);
  const { runId, questions } = await place.json("resume", "last", "--answer", "JP-7");
  expect(questions).toMatchObject([{ id: "q2", tool: "refund" }]);
  return { ...place, server, runId };
}

async function insideRefund(place) {
  const running = place.start(["resume", "last", "--approve"], { env: { REFUND_MS: "600000" } });
  await until(() => place.refunds().length > 0);
  return running;
}

describe("the back-office job", () => {
  it("completes with every pause resumed in a new process, by the printed command, from any folder", async () => {
    const server = await served(officeModel);
    const { kangae, start, executions, json } = office();
    let last = await kangae("run", TASK, "--review-plan", ...server.flags);
    const asked = [];
    while (last.code === 3) {
      asked.push(/^\? (.*)/m.exec(last.stderr)[1]);
      const printed = /To (?:approve|answer): +kangae (.*)/.exec(last.stderr)[1];
      last = await start(printed.replace("TEXT", "JP-7").split(" "), { cwd: tmpdir() }).done;
    }
    expect(asked, last.stderr).toEqual(["Run this plan?", "Run this plan?", "Which account?", "Allow refund?"]);
    expect(JSON.parse(last.stdout)).toEqual(DONE.output);
    expect(executions()).toEqual(["read_policy {}", 'find_order {"id":"1042"}', 'find_archived {"id":"1042"}', REFUND]);
    expect((await json("resume", "last")).usage).toMatchObject({ modelCalls: server.requests.length, toolCalls: 6 });
  });

  it("takes a denial with a reason, or edited arguments", async () => {
    const denied = await atApproval();
    expect((await denied.json("resume", "last", "--deny", "--reason", "over the limit")).output.refunded).toBe(0);
    expect([denied.refunds(), JSON.stringify(denied.server.requests.at(-2).messages)]).toEqual([
      [],
      expect.stringContaining("over the limit"),
    ]);

    const edited = await atApproval();
    expect((await edited.kangae("resume", "last", "--answer", "yes")).stderr).toMatch(/answered with --approve/);
    await edited.kangae("resume", "last", "--edit", '{"amount":50,"account":"JP-7"}');
    expect(edited.refunds()).toEqual(['refund {"amount":50,"account":"JP-7"}']);
  });

  it("refunds once for two simultaneous approvals, and tells the loser", async () => {
    const { kangae, refunds } = await atApproval();
    const both = await Promise.all([1, 2].map(() => kangae("resume", "last", "--approve")));
    expect([both.map(({ code }) => code).sort(), refunds()]).toEqual([[0, 1], [REFUND]]);
    expect(both.find(({ code }) => code === 1).stderr).toMatch(/already been answered|being run right now/);
  });

  it("refuses a resume while its process lives, and after kill -9 asks a person, whatever --yes says", async () => {
    const place = await atApproval();
    const { child, done } = await insideRefund(place);
    expect(await place.json("resume", "last")).toMatchObject({ code: 1, error: { code: "run_active" } });
    expect((await place.kangae("delete", "last")).code).toBe(1);
    child.kill("SIGKILL");
    await done;
    expect(await place.json("resume", "last", "--yes")).toMatchObject({
      code: 3,
      questions: [{ kind: "unknown-outcome" }],
    });
    expect((await place.kangae("resume", "last", "--approve")).code).toBe(2);
    expect(await place.json("resume", "last", "--answer", "receipt R-1")).toMatchObject(DONE);
    expect(place.refunds()).toEqual([REFUND]);
  });

  it("exits 130 on Ctrl-C, and does not assume that the refund failed", async () => {
    const place = await atApproval();
    const { child, done } = await insideRefund(place);
    child.kill("SIGINT");
    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining(`kangae resume ${place.runId}`) });
    expect((await place.json("resume", "last")).questions[0].kind).toBe("unknown-outcome");
    expect(await place.json("resume", "last", "--retry")).toMatchObject(DONE);
    expect(place.refunds()).toEqual([REFUND, REFUND]);
  });

  it("is stopped for good by cancel from another process", async () => {
    const place = await atApproval();
    const { done } = await insideRefund(place);
    expect((await place.kangae("cancel", "last")).code).toBe(0);
    expect([(await done).code, (await place.json("resume", "last")).status]).toEqual([130, "cancelled"]);
  });

  it("goes on after an outage, repeating nothing that had settled", async () => {
    const server = await served((request, index) => (index === 5 ? { error: { status: 503 } } : officeModel(request)));
    const { kangae, json, executions } = office();
    expect(await kangae("run", TASK, ...server.flags)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/To go on from here: kangae resume run_/),
    });
    await kangae("resume", "last");
    const result = await json("resume", "last", "--answer", "JP-7", "--yes");
    expect(result).toMatchObject({ ...DONE, usage: { modelCalls: server.requests.length - 1 } });
    expect(executions()).toHaveLength(4);
  });
});

it("a resume acts in the run's own folder with that folder's .env, and its replay needs no variable", async () => {
  const config = `import { appendFileSync } from "node:fs";
    const pay = { name: "pay", description: "", input: {}, needsApproval: true, execute: () => appendFileSync("ledger", process.env.BANK + (process.env.EXTRA ?? "")) };
    export default { agents: { a: { tools: [pay], models: { planner: { use: "openai:big", apiKey: "\${BANK}" } } } } };`;
  const { start, dir } = terminal({
    "a/kangae.config.mjs": config,
    "a/.env": "BANK=test",
    "b/.env": "BANK=live\nEXTRA=!",
  });
  const { flags } = await served([toolCall("pay"), "Paid."]);
  await start(["run", "go", ...flags], { cwd: join(dir, "a") }).done;
  await start(["resume", "last", "--approve"], { cwd: join(dir, "b") }).done;
  expect(readFileSync(join(dir, "a/ledger"), "utf8")).toBe("test");
  writeFileSync(join(dir, "a/.env"), "");
  expect(await start(["replay", "last"]).done).toMatchObject({ code: 0, stdout: "Paid.\n" });
});

describe("looking back", () => {
  async function finished() {
    const place = await atApproval();
    await place.kangae("resume", "last", "--approve");
    return place;
  }

  it("lists, shows and deletes", async () => {
    const { kangae, json, runId } = await finished();
    expect((await kangae("runs")).stdout).toMatch(new RegExp(`${runId} .* completed +plan-execute +${TASK}`));
    expect((await json("runs", "--status", "failed")).runs).toEqual([]);
    const { stdout } = await kangae("show", runId);
    expect(stdout).toMatch(/^│ 1\. Model: plan · \d+ in, \d+ out · [\d.]+ m?s$/m);
    expect(stdout).toMatch(
      /^│ step#2\[3\]\n│ │ \d+\. Model.*\n│ │ \d+\. Action: refund .*\n│ │ +Observation: receipt R-1\n│ │ Question q2: Allow refund\? → {"approve":true}/m,
    );
    expect((await kangae("show", runId, "--step", "1")).stdout).toContain(`── user\n${TASK}`);
    expect((await json("show", runId)).entries.at(-1)).toMatchObject({ type: "run-end", status: "completed" });
    expect([(await kangae("delete", runId)).code, (await json("runs")).runs]).toEqual([0, []]);
  });

  it("names the forks that keep a copy of what is deleted", async () => {
    const { kangae, json } = terminal();
    const { flags } = await served(() => "Hello.");
    const { runId } = await json("run", "Hi", ...flags);
    const fork = await json("fork", runId);
    const forkOfFork = await json("fork", fork.runId);
    expect((await kangae("delete", runId)).stderr).toContain(`copy of its text: ${fork.runId}, ${forkOfFork.runId}.`);
  });

  it("does not delete a conversation when asked for one turn of it", async () => {
    const { flags } = await served(() => "ok");
    const { kangae, json } = terminal();
    for (const task of ["a", "b"]) await kangae("run", task, "--thread", "t", ...flags);
    expect([(await kangae("delete", "last")).code, (await json("runs")).runs.length]).toEqual([2, 2]);
    await kangae("delete", "last", "--whole-thread");
    expect((await json("runs")).runs).toEqual([]);
  });

  it("replays with the server gone, from the store or from a file, and notices a changed agent", async () => {
    const { kangae, json, server, executions, dir } = await finished();
    await server.close();
    expect(await json("replay", "last")).toMatchObject(DONE);
    const elsewhere = office();
    writeFileSync(join(elsewhere.dir, "run.jsonl"), (await kangae("export", "last")).stdout);
    expect(await elsewhere.json("replay", "run.jsonl")).toMatchObject(DONE);
    expect([executions().length, elsewhere.executions()]).toEqual([4, []]);
    writeFileSync(
      join(dir, "kangae.config.mjs"),
      'export default { agents: { office: { strategy: "plan-execute" } } }',
    );
    expect(await json("replay", "last")).toMatchObject({ code: 1, status: "diverged" });
  });

  it("forks from a step on to another model, and asks again before refunding again", async () => {
    const { json, runId, executions } = await finished();
    const other = await served(officeModel, "anthropic");
    const fork = await json("fork", runId, "--step", "13", ...other.flags);
    expect(fork).toMatchObject({ code: 3, questions: [{ tool: "refund" }] });
    expect([fork.runId === runId, other.requests.length, executions().length]).toEqual([false, 1, 4]);
    expect(await json("resume", fork.runId, "--approve")).toMatchObject(DONE);
  });

  it("names a store that is not one, and leaves it alone", async () => {
    const { kangae, dir } = terminal();
    mkdirSync(join(dir, "home"));
    writeFileSync(join(dir, "home", "runs.db"), "not a database, ".repeat(100));
    expect(await kangae("runs")).toMatchObject({ code: 1, stderr: expect.stringMatching(/^kangae: .*runs\.db.*\n$/) });
  });
});
