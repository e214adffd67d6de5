import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { fromAiSdk } from "@kangae/ai-sdk";
import { createAgent, tool, userMessage } from "@kangae/core";
import { resolveModelFile } from "@kangae/local";
import { react } from "@kangae/react";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { compatible } from "../../providers/ai-sdk/test/providers.js";
import { ask, providerCases, weather } from "./providers-cases.js";
import { APIS, hello, modelOn } from "./providers-setup.js";

const WINDOW = 2048;
const apiKey = "loopback-key";
let server: ChildProcess | undefined;
let origin: string;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

beforeAll(async () => {
  const file = await resolveModelFile("HuggingFaceTB/SmolLM2-1.7B-Instruct");
  const port = await freePort();
  const settings = {
    "--model": file,
    "--host": "127.0.0.1",
    "--port": port,
    "--api-key": apiKey,
    "--ctx-size": WINDOW,
    "--parallel": 1,
    "--temp": 0,
    "--threads": process.env.KANGAE_THREADS || availableParallelism(),
    "--chat-template-file": fileURLToPath(new URL("fixtures/providers-template.jinja", import.meta.url)),
  };
  const program = process.env.KANGAE_LLAMA_SERVER || "llama-server";
  server = spawn(program, ["--jinja", ...Object.entries(settings).flat().map(String)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  server.stderr?.on("data", (chunk) => {
    log = (log + chunk).slice(-4000);
  });
  await once(server, "spawn").catch(() => {
    throw new Error(`Could not start ${program}. Put llama.cpp's llama-server on PATH, or set KANGAE_LLAMA_SERVER.`);
  });
  while (!log.includes("listening on") || !(await fetch(`http://127.0.0.1:${port}/health`)).ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server stopped:\n${log}`);
    await sleep(200);
  }
  origin = `http://127.0.0.1:${port}`;
});

afterAll(async () => {
  if (server?.kill()) await once(server, "exit");
});

describe.each(APIS)("%s on llama-server", (api) => {
  const model = (key = apiKey) =>
    modelOn(api, { baseURL: api === "anthropic" ? origin : `${origin}/v1`, apiKey: key }, "smollm2");

  test("completes a tool-using run", async () => {
    const cities: string[] = [];
    const lookUp = tool({
      name: weather.name,
      description: weather.description,
      input: weather.inputSchema,
      effect: "read",
      execute: ({ city }) => {
        cities.push(city);
        return "31 degrees";
      },
    });
    const agent = createAgent({ model: model(), strategy: react(), tools: [lookUp], limits: { modelCalls: 4 } });
    const result = await agent.run("What is the temperature in Osaka? Use the weather tool.");
    expect(result).toMatchObject({
      status: "completed",
      stopReason: "answered",
      answer: expect.stringContaining("31"),
    });
    expect(cities).toEqual(["Osaka"]);
    expect(result.usage.inputTokens).toBeGreaterThan(100);
  });

  test.each(providerCases)("$name", ({ check }) => check(model()));

  test("recognises the server's own errors", async () => {
    const long = { messages: [userMessage("long ".repeat(WINDOW))] };
    await expect(ask(model(), long)).rejects.toMatchObject({ code: "context_overflow", contextWindow: WINDOW });
    await expect(ask(model("wrong-key"), hello)).rejects.toMatchObject({ code: "auth_failed" });
  });
});

describe("the AI SDK's openai-compatible provider on llama-server", () => {
  const model = () => fromAiSdk(compatible(`${origin}/v1`, apiKey));

  test("completes a tool-using run with a typed answer", async () => {
    const cities: string[] = [];
    const execute = ({ city }) => cities.push(city) && "31 degrees";
    const agent = createAgent({
      model: model(),
      strategy: react(),
      tools: [tool({ ...weather, input: weather.inputSchema, effect: "read", execute })],
      output: z.object({ degrees: z.number() }),
      limits: { modelCalls: 5 },
    });
    const result = await agent.run("What is the temperature in Osaka? Use the weather tool.");
    expect(result).toMatchObject({ status: "completed", stopReason: "answered", output: { degrees: 31 } });
    expect(cities).toEqual(["Osaka"]);
  });

  test.each(providerCases)("$name", ({ check }) => check(model()));
});
