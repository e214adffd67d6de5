import { parseArgs } from "node:util";
import { loadEnvFile } from "@kangae/config";
import { runUntilSignal, startServer, startWorker } from "./index.js";

const USAGE = `Usage: kangae-server [worker] [--port N] [--host ADDRESS] [--no-auth] [--config FILE] [--agent NAME]
                     [--strategy NAME] [--model PROVIDER:ID] [--base-url URL] [--context-window N]`;

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: text,
      host: text,
      "no-auth": { type: "boolean" },
      config: text,
      agent: text,
      strategy: { ...text, short: "s" },
      model: { ...text, short: "m" },
      "base-url": text,
      "context-window": text,
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const role = positionals.join(" ");
  if (role !== "" && role !== "worker") throw new Error(USAGE);

  loadEnvFile(process.cwd());
  const { config, host, agent, strategy, model, "base-url": baseURL } = values;
  if (/[@?]/.test(baseURL ?? "")) {
    throw new Error("--base-url is stored with each run, so it may hold no password or query. Use a config file.");
  }
  const selection = { agent, strategy, model, baseURL, contextWindow: numberOf("context-window", values) };
  if (role === "worker") return runUntilSignal(await startWorker({ config, selection }));
  const server = await startServer({
    config,
    selection,
    host,
    port: numberOf("port", values),
    noAuth: values["no-auth"],
  });
  const closed = runUntilSignal(server);
  console.log(server.studioUrl);
  await closed;
}

function numberOf(flag: string, values: Record<string, unknown>): number | undefined {
  if (values[flag] === undefined) return undefined;
  if (/^\d+$/.test(String(values[flag]))) return Number(values[flag]);
  throw new Error(`--${flag} must be a whole number.`);
}

// A reader of the log that has gone is no reason to stop serving.
process.stderr.on("error", () => {});

await main().catch((error) => {
  console.error(error?.message ?? error);
  process.exitCode = 1;
});
// A tool that outlasted the drain must not keep the process alive.
process.exit();
