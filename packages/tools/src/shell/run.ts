import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { collectOutput } from "./output.js";

interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal: AbortSignal;
}

const WINDOWS = process.platform === "win32";
const GRACE_MS = 1000;
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a command in a process group of its own, and leaves nothing in that group running. */
export async function runCommand(
  command: string,
  options: RunOptions,
): Promise<{ output: string; failure?: string; wasStopped: boolean }> {
  const { cwd, env, timeoutMs, signal } = options;
  signal.throwIfAborted();
  const child = spawn(command, { cwd, env, shell: true, detached: !WINDOWS, stdio: ["ignore", "pipe", "pipe"] });
  const output = collectOutput();
  child.stdout.on("data", output.add);
  child.stderr.on("data", output.add);
  const closed = new Promise((resolve) => child.once("close", resolve));
  await once(child, "spawn");
  const pid = child.pid as number;
  const dismissWatchdog = killIfWeDie(pid);

  const failure = await new Promise<string | undefined>((resolve) => {
    const timer = setTimeout(
      settle,
      Math.min(timeoutMs, LONGEST_TIMER_MS),
      `The command was stopped after ${timeoutMs / 1000} s. Its output so far:`,
    );
    const cancel = (): void => settle("Cancelled.");
    function settle(reason: string | undefined): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      resolve(reason);
    }
    signal.addEventListener("abort", cancel);
    if (signal.aborted) cancel();
    child.once("exit", (status, by) => settle(status === 0 ? undefined : `Exit status ${status ?? by}.`));
  });

  const wasStopped = child.exitCode === null;
  // SIGTERM first lets a program such as git remove its lock file.
  killGroup(pid, "SIGTERM");
  // A daemon that left the group may hold the pipes for ever.
  await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  killGroup(pid, "SIGKILL");
  dismissWatchdog();
  child.stdout.destroy();
  child.stderr.destroy();
  signal.throwIfAborted();
  return { output: output.text(), failure, wasStopped };
}

/** A separate group misses Ctrl-C and would survive our crash, so a small shell waits for its pipe from us to break. */
function killIfWeDie(pid: number): () => void {
  if (WINDOWS) return (): void => {};
  const script = `read -r dismissed || kill -s KILL -- -${pid}`;
  const watchdog = spawn("/bin/sh", ["-c", script], { detached: true, env: {}, stdio: ["pipe", "ignore", "ignore"] });
  for (const emitter of [watchdog, watchdog.stdin]) emitter.on("error", () => {});
  return (): void => void watchdog.stdin.end("\n");
}

function killGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    if (WINDOWS) spawnSync("taskkill", ["/t", "/f", "/pid", `${pid}`]);
    else process.kill(-pid, signal);
  } catch {
    // Nothing was left in it.
  }
}
