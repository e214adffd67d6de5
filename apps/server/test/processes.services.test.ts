import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { client } from "./support.js";

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const MAIN = pathOf("../dist/main.js");
if (!existsSync(MAIN)) throw new Error("These tests run the built server. Run: npm run build");
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 120_000, interval: 100 });

async function ownPostgres() {
  const shell = spawn("bash", [pathOf("fixtures/own-postgres.sh")], { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(shell, "exit");
  onTestFinished(async () => void (await Promise.all([shell.stdin.end(), exited])));
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  const url = (await lines.next()).value;
  if (!url) throw new Error("PostgreSQL could not be started. Try: source .ci/postgres.sh");
  async function tell(command: "stop" | "start") {
    shell.stdin.write(`${command}\n`);
    await lines.next();
  }
  return { url, tell };
}

function site(DATABASE_URL = "") {
  const home = mkdtempSync(join(tmpdir(), "kangae-processes-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));

  async function launch(...args: string[]) {
    const child = spawn(process.execPath, [MAIN, ...args, "--config", pathOf("fixtures/ledger.config.mjs")], {
      cwd: home,
      env: { KANGAE_HOME: home, DATABASE_URL, KANGAE_DRAIN_SECONDS: "600" },
    });
    const exited = once(child, "exit");
    onTestFinished(async () => void (await Promise.all([child.kill("SIGKILL"), exited])));
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
    });
    await eventually(() => expect(log).toMatch(/"listening"|"working"/));
    return { child, exited, log: () => log, ...client(/"url":"(.*?)"/.exec(log)?.[1] ?? "") };
  }

  const passed = (point: string) => readFileSync(join(home, point), "utf8").trim().split("\n").sort();
  return {
    serve: () => launch("--port", "0", "--no-auth"),
    work: () => launch("worker"),
    passed,
    mend: () => writeFileSync(join(home, "mended"), ""),
    reached: (point: string, task: string) => eventually(() => expect(passed(point)).toContain(task)),
    hold: (point: string) => writeFileSync(join(home, `hold-${point}`), ""),
    release: (point: string) => rmSync(join(home, `hold-${point}`)),
  };
}

test("one process: after kill -9 a run goes on at the next start, and SIGTERM waits for a write", async () => {
  const { serve, hold, release, reached, passed } = site();
  hold("reply");
  const first = await serve();
  const killed = await first.start({ input: "a" });
  await reached("reply", "a");
  first.child.kill("SIGKILL");
  await first.exited;
  release("reply");
  const second = await serve();
  expect(await second.stopped(killed.runId)).toMatchObject({ status: "completed" });

  hold("write");
  const waiting = second.start({ input: "b", wait: true });
  await reached("write", "b");
  second.child.kill("SIGTERM");
  await eventually(() => expect(second.log()).toContain("draining"));
  release("write");
  expect(await waiting).toMatchObject({ status: "completed" });
  expect(await second.exited).toEqual([0, null]);
  expect(passed("write")).toEqual(["a", "b"]);
});

test("runs are taken over from a killed worker and a frozen one, which repeats nothing when it thaws", async () => {
  const { serve, work, hold, release, reached, passed } = site((await ownPostgres()).url);
  const [server, killed] = await Promise.all([serve(), work()]);
  hold("write");
  const inWrite = await server.start({ input: "a" });
  await reached("write", "a");
  killed.child.kill("SIGKILL");
  await killed.exited;
  release("write");

  const frozen = await work();
  hold("plan");
  const beforeWrite = await server.start({ input: "b" });
  await reached("plan", "b");
  frozen.child.kill("SIGSTOP");
  await work();
  release("plan");
  expect(await server.stopped(beforeWrite.runId)).toMatchObject({ status: "completed" });
  expect((await server.stopped(inWrite.runId)).questions).toMatchObject([{ kind: "unknown-outcome" }]);

  frozen.child.kill("SIGCONT");
  await eventually(() =>
    expect(frozen.log()).toMatch(new RegExp(`"run_(taken|handed)_over","runId":"${beforeWrite.runId}"`)),
  );
  expect(passed("write")).toEqual(["a", "b"]);
});

test("with a killed worker and a run that crashes the others, only that run is stopped, and no write is repeated", async () => {
  const { serve, work, hold, release, reached, passed, mend } = site((await ownPostgres()).url);
  const [server, killed] = await Promise.all([serve(), work()]);
  hold("reply");
  const tasks = ["a", "b", "c", "d", "e"];
  const good = await Promise.all(tasks.map((input) => server.start({ input })));
  for (const task of tasks) await reached("reply", task);
  const bad = await server.start({ input: "crash" });
  killed.child.kill("SIGKILL");

  // The good runs wait for their model through the first crashes, so they are suspects too.
  const stopped = server.stopped(bad.runId);
  let crashes = 0;
  while (Array.isArray(await Promise.race([(await work()).exited, stopped]))) {
    if (++crashes === 4) release("reply");
  }
  expect(await stopped).toMatchObject({ status: "failed", error: { code: "keeps_crashing" } });
  for (const { runId } of good) expect(await server.stopped(runId)).toMatchObject({ status: "completed" });
  expect(passed("reply").length).toBeGreaterThan(2 * tasks.length);
  expect(passed("write")).toEqual(tasks);

  mend();
  expect((await server.post(`/v1/runs/${bad.runId}/resume`, { wait: true })).body).toMatchObject({
    status: "completed",
  });
  expect(passed("write")).toEqual([...tasks, "crash"].sort());
}, 600_000);

test("a write that ends while the database is down is recorded after the restart, on the same stream", async () => {
  const database = await ownPostgres();
  const { serve, work, hold, release, reached, passed } = site(database.url);
  const [server] = await Promise.all([serve(), work()]);
  hold("write");
  const waiting = server.start({ input: "a", wait: true });
  await reached("write", "a");
  await database.tell("stop");
  release("write");
  expect(await server.post("/v1/runs", { input: "refused" })).toMatchObject({ status: 503 });
  await database.tell("start");

  expect(await waiting).toMatchObject({ status: "completed" });
  expect(await server.start({ input: "b", wait: true })).toMatchObject({ status: "completed" });
  expect(passed("write")).toEqual(["a", "b"]);
});
