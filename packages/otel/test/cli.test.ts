import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { mockServer } from "@kangae/testing/mocks";
import { expect, onTestFinished, test } from "vitest";
import { startCollector } from "./collector.js";

const CLI = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));

async function setUp() {
  const collector = await startCollector();
  const mock = await mockServer("chat", ["Hello"]);
  const home = await mkdtemp(join(tmpdir(), "kangae-otel-"));
  onTestFinished(async () => {
    await mock.close();
    await rm(home, { recursive: true });
  });
  const env = {
    KANGAE_HOME: home,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/v1/traces`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_BSP_SCHEDULE_DELAY: "600000",
  };
  return { collector, flags: ["-m", "openai:small", "--base-url", mock.baseURL], options: { env, cwd: home } };
}

test("the command sends its spans before it exits", async () => {
  const { collector, flags, options } = await setUp();
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, "run", "Say hello", ...flags], options);

  expect(stdout).toBe("Hello\n");
  expect(collector.spans().map(({ name }) => name)).toEqual(["chat small", "invoke_agent agent"]);
  expect(collector.resource()["service.name"]).toBe("kangae");
});

test("the server sends its spans as it drains", async () => {
  const { collector, flags, options } = await setUp();
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--no-auth", ...flags], options);
  onTestFinished(() => void server.kill("SIGKILL"));
  const [printed] = await once(server.stdout, "data");
  await fetch(`${/http:\S+\d/.exec(String(printed))?.[0]}/v1/runs`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ input: "Say hello", wait: true }),
  });
  expect(collector.requests).toEqual([]);
  server.kill("SIGTERM");
  await once(server, "exit");

  expect(collector.spans().map(({ name }) => name)).toEqual(["chat small", "invoke_agent agent"]);
});
