import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type ActionTool, checkOptions, kangaeError, option, type ToolContext } from "@kangae/core";
import { argumentsSchema } from "../shared/options.js";
import { allowList } from "./allow.js";
import { runCommand } from "./run.js";

export interface ShellOptions {
  /** Where commands start. They can leave it. Default: the current folder. */
  cwd?: string;
  /** Commands that run without approval, such as `git status`. Each admits further literal arguments. */
  allow?: readonly string[];
  /** Names of environment variables that commands may see, beyond PATH, HOME, the locale and the like. */
  env?: readonly string[];
  /** Default 120,000. */
  timeoutMs?: number;
}

/** A list of what is harmless, since no pattern recognises every secret. */
const HARMLESS_VARIABLE =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_[A-Z]+|TZ|TMPDIR|TEMP|TMP|COMSPEC|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|USERNAME|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES)$/i;

/** The `shell` tool: runs a command with all the rights of this process. It is not a sandbox. */
export function shell(options: ShellOptions = {}): ActionTool<{ command: string }> {
  checkOptions("shell", options, {
    cwd: option.text,
    allow: option.texts,
    env: option.texts,
    timeoutMs: option.integer(1),
  });
  const cwd = resolve(options.cwd ?? ".");
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw kangaeError("invalid_option", `The shell's cwd, ${cwd}, is not a folder.`);
  }
  const isAllowed = allowList(options.allow ?? []);
  const passed = options.env ?? [];
  const timeoutMs = options.timeoutMs ?? 120_000;

  return {
    name: "shell",
    description:
      `Run a ${process.platform === "win32" ? "cmd.exe" : "POSIX sh"} command and get its output. ` +
      "Each call starts afresh in the working folder, reads no input, and ends its background processes.",
    input: argumentsSchema({ command: { type: "string", minLength: 1, maxLength: 30_000 } }),
    effect: "write",
    needsApproval: ({ command }: { command: string }): boolean => !isAllowed(command),
    // Our own timer comes first, so that the model sees what the command had printed.
    timeoutMs: timeoutMs + 10_000,
    async execute({ command }: { command: string }, { signal }: ToolContext): Promise<string> {
      const visible = Object.entries(process.env).filter(
        ([name]) => HARMLESS_VARIABLE.test(name) || passed.includes(name),
      );
      const env = { ...Object.fromEntries(visible), TERM: "dumb", NO_COLOR: "1" };
      const { output, failure, wasStopped } = await runCommand(command, { cwd, env, timeoutMs, signal });
      // A command that ran to its end has said what it did.
      if (failure)
        throw Object.assign(kangaeError("command_failed", `${failure}\n${output}`.trimEnd()), {
          uncertain: wasStopped,
        });
      return output || "The command succeeded and printed nothing.";
    },
  };
}
