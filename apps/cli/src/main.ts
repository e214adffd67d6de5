#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { COMMANDS } from "./commands/index.js";
import { EXIT, exitCodeOf, usageError } from "./exit.js";
import { commandHelp, mainHelp, parseFlags } from "./flags.js";
import { isFromCheckout } from "./invocation.js";
import { printJson, printLine, printProblem, printStatus } from "./view/output.js";

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") {
    printLine(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
    return EXIT.completed;
  }
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    printLine(mainHelp(COMMANDS));
    return name === undefined ? EXIT.usage : EXIT.completed;
  }
  const listed = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!listed) {
    throw usageError(
      `Unknown command "${name}". For a task, write: kangae run "task". See kangae --help for the rest.`,
    );
  }

  const { command } = await listed.load();
  const { flags, positionals, wantsHelp } = parseFlags(name, command, args);
  if (wantsHelp) {
    printLine(commandHelp(name, listed.summary, command));
    return EXIT.completed;
  }
  // npm runs a script in the package's folder, but the person's paths are relative to where they stand.
  if (isFromCheckout() && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  (await import("@kangae/config")).loadEnvFile(process.cwd(), printStatus);
  return command.run(flags, positionals);
}

function report(error: unknown): number {
  const { code = "internal_error", message = String(error) } = Object(error);
  // A script's errors point into its lines, so they keep their layout.
  if (code === "invalid_script") printStatus(`kangae: ${message}`);
  else printProblem(message);
  if (process.env.KANGAE_DEBUG) console.error(error);
  if (process.argv.includes("--json")) printJson({ status: "failed", error: { code, message } });
  return exitCodeOf(code);
}

for (const stream of [process.stdout, process.stderr]) {
  // A reader that has gone, such as `head`, is no reason to abandon a run half way.
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

const exitCode = await main(process.argv.slice(2)).catch(report);
// A tool that ignored its signal must not keep the process alive, and exiting early would cut piped output short.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(exitCode);
