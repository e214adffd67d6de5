// The built server, a mock model and Chromium. Plain JavaScript, because the scripts beside it share it with the tests.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { mockServer } from "@kangae/testing/mocks";
import { chromium } from "playwright-core";
import { createScript } from "./script.mjs";

const CLI = fileURLToPath(new URL("../../../cli/dist/main.js", import.meta.url));
const CONFIG = fileURLToPath(new URL("../fixtures/kangae.config.mjs", import.meta.url));

export function launchBrowser() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser"].map((name) => join(dir, name)));
  const executablePath = process.env.KANGAE_CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("This needs Chromium. Put chromium on PATH, or its path in KANGAE_CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** `delayMs` gives the wait before each of the model's replies. */
export async function startServer({ env = {}, noAuth = !env.KANGAE_API_KEYS, delayMs = () => 0 } = {}) {
  const script = createScript();
  const mock = await mockServer("chat", (request) => {
    const reply = script(request);
    return { ...(typeof reply === "string" ? { text: reply } : reply), delayMs: delayMs() };
  });
  const home = mkdtempSync(join(tmpdir(), "kangae-studio-"));
  const place = { cwd: home, env: { KANGAE_HOME: home, MOCK_URL: mock.baseURL, ...env } };
  let server = await serve("0");

  async function serve(port, more = []) {
    const flags = ["--port", port, "--config", CONFIG, ...(noAuth ? ["--no-auth"] : []), ...more];
    const child = spawn(process.execPath, [CLI, "serve", ...flags], place);
    let output = "";
    const url = await new Promise((resolve, reject) => {
      const read = (chunk) => {
        output = (output + chunk).slice(-10_000);
        const [found] = /http:\/\/(?:127\.0\.0\.1|localhost):\d+(?=\D)/.exec(output) ?? [];
        if (found) resolve(found);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("exit", () => reject(new Error(`The server did not start. Run npm run build first.\n${output}`)));
    });
    return { child, url };
  }

  async function kill() {
    if (server.child.kill("SIGKILL")) await once(server.child, "exit");
  }

  const { url } = server;
  return {
    url,
    mock,
    home,
    kill,
    cli: (...args) => promisify(execFile)(process.execPath, [CLI, ...args], place),
    /** `more` are other flags for `kangae serve`. */
    async restart(...more) {
      server = await serve(new URL(url).port, more);
    },
    /** Starts a run as any client would, and gives the address of its page. */
    async run(body) {
      const response = await fetch(`${url}/v1/runs`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ wait: true, ...body }),
      });
      const run = await response.json();
      if (!response.ok) throw new Error(JSON.stringify(run));
      return { ...run, href: `${url}/#/runs/${run.runId}` };
    },
    async close() {
      await kill();
      await mock.close();
      rmSync(home, { recursive: true });
    },
  };
}
