import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connectMcp } from "@kangae/mcp";
import { expect, onTestFinished, test } from "vitest";
import { connect, fixture, isRunning, node, patiently, tempFolder } from "./helpers.js";

test("closing ends a wrapper and the server behind it, which ignores both EOF and SIGTERM", async () => {
  const { call, close } = await connect({ old: node(fixture("wrapper.mjs")) });
  const pids = String(await call("old__pids")).split(" ");
  expect(pids.map(isRunning)).toEqual([true, true]);

  await close();
  await expect.poll(() => pids.map(isRunning), patiently).toEqual([false, false]);
  await expect(call("old__pids")).rejects.toMatchObject({ code: "mcp_closed" });
});

test.each(["exit", "SIGINT", "SIGKILL"] as const)("no server outlives a host that ends by %s", async (ending) => {
  const host = spawn(process.execPath, [fixture("host.mjs")], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void host.kill());
  const [line] = await once(host.stdout, "data");
  const pids = String(line).trim().split(" ");
  expect(pids.map(isRunning)).toEqual([true, true]);

  if (ending === "exit") host.stdin.write("\n");
  else host.kill(ending);
  await expect.poll(() => pids.map(isRunning), patiently).toEqual([false, false]);
});

test("a crash is reported with the server's log but not its secret, and the next call starts it again", async () => {
  const { call } = await connect({ old: { ...node(fixture("stubborn.mjs")), env: { API_TOKEN: "tok-123456" } } });
  await expect(call("old__crash")).rejects.toMatchObject({
    uncertain: true,
    message: expect.stringMatching(/gave no result.*status 7.*Out of disk, using \[secret\]/s),
  });
  expect(await call("old__uptime")).toBe("3 days");
});

test("abandoning a server that never answers ends it", async () => {
  const PID_FILE = join(tempFolder(), "pid");
  const controller = new AbortController();
  const servers = { mute: { ...node(fixture("stubborn.mjs"), "silent"), env: { PID_FILE } } };
  const connecting = connectMcp(servers, { signal: controller.signal });
  await expect.poll(() => existsSync(PID_FILE) && readFileSync(PID_FILE, "utf8"), patiently).toBeTruthy();

  controller.abort(new Error("enough"));
  await expect(connecting).rejects.toThrow("enough");
  expect(isRunning(readFileSync(PID_FILE, "utf8"))).toBe(false);
});

test("a server that never answers times out", async () => {
  const servers = { mute: node(fixture("stubborn.mjs"), "silent") };
  await expect(connectMcp(servers, { connectTimeoutMs: 200 })).rejects.toThrow(/"mute" did not connect.*timed out/);
});

test("when one server fails, those that had started are ended", async () => {
  const PID_FILE = join(tempFolder(), "pid");
  const failOnceOtherRuns =
    "setInterval(() => fs.statSync(process.argv[1], { throwIfNoEntry: false })?.size && process.exit(1), 20)";
  const servers = {
    good: { ...node(fixture("stubborn.mjs")), env: { PID_FILE } },
    bad: node("-e", failOnceOtherRuns, PID_FILE),
  };
  await expect(connectMcp(servers)).rejects.toThrow('"bad"');
  expect(isRunning(readFileSync(PID_FILE, "utf8"))).toBe(false);
});
