import { type AgentOptions, createAgent, exportRun, forkRun, kangaeError, type Tool } from "@kangae/core";
import { startTelemetry, traceAgent } from "@kangae/otel";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { afterEach, expect, test, vi } from "vitest";
import { startCollector } from "./collector.js";

afterEach(() => vi.unstubAllEnvs());

const refund = (changes: object = {}): Tool => ({
  name: "refund",
  description: "Refund an order",
  input: { type: "object", properties: { order: { type: "string" } } },
  execute: () => "PRIVATE 返金済み",
  ...changes,
});

function clerk(options: Partial<AgentOptions> = {}) {
  const model = scriptedModel(
    ({ messages }) =>
      messages.at(-1)?.role === "tool"
        ? "PRIVATE answer"
        : {
            calls: [{ name: "refund", input: { order: "PRIVATE-1042" }, id: "call_1" }],
            usage: { inputTokens: 100, outputTokens: 20, cacheReadTokens: 60 },
          },
    { id: "small:4b", price: { input: 1, output: 10 } },
  );
  return createAgent({
    name: "clerk",
    instructions: "PRIVATE rules",
    model,
    strategy: react(),
    tools: [refund()],
    ...options,
  });
}

async function setUp(env: Record<string, string> = {}, collectorOptions = {}) {
  const collector = await startCollector(collectorOptions);
  const all = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json", ...env };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  const notices: string[] = [];
  const telemetry = await startTelemetry({ onNotice: (message) => notices.push(message) });
  return { collector, notices, telemetry: telemetry as NonNullable<typeof telemetry> };
}

const namesOf = (spans: { name: string }[]) => spans.map(({ name }) => name);
const ONE_RUN = ["chat small:4b", "execute_tool refund", "chat small:4b", "invoke_agent clerk"];

test("a run is one trace of GenAI spans, with no content", async () => {
  const { collector, telemetry } = await setUp({ OTEL_SERVICE_NAME: "shop" });
  const seen: string[] = [];
  const result = await telemetry.trace(clerk()).run("PRIVATE task", { onEvent: ({ type }) => seen.push(type) });
  await telemetry.close();

  const spans = collector.spans();
  const [chat, tool, , run] = spans;
  expect(namesOf(spans)).toEqual(ONE_RUN);
  expect(spans.map((span) => span.parentSpanId)).toEqual([run.spanId, run.spanId, run.spanId, undefined]);
  expect(chat.kind).toBe(3);
  expect(chat.attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "scripted",
    "gen_ai.request.model": "small:4b",
    "gen_ai.usage.input_tokens": 100,
    "gen_ai.usage.output_tokens": 20,
    "gen_ai.usage.cache_read.input_tokens": 60,
    "gen_ai.conversation.id": result.threadId,
    "kangae.cost.usd": expect.closeTo(0.0003, 8),
  });
  expect(tool.attributes).toMatchObject({ "gen_ai.tool.name": "refund", "gen_ai.tool.call.id": "call_1" });
  expect(run.attributes).toMatchObject({ "kangae.run.id": result.runId, "kangae.run.status": "completed" });
  expect(collector.resource()["service.name"]).toBe("shop");
  expect(collector.text()).not.toContain("PRIVATE");
  expect(seen).toContain("tool-result");
});

test("content is added on request, and long text is cut into valid JSON", async () => {
  const { collector, telemetry } = await setUp({ OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" });
  await telemetry.trace(clerk()).run("長".repeat(9000));
  await telemetry.close();

  const [tool, , { attributes }] = collector.spans();
  expect(tool.attributes["gen_ai.tool.call.arguments"]).toBe('{"order":"PRIVATE-1042"}');
  expect(tool.attributes["gen_ai.tool.call.result"]).toBe("PRIVATE 返金済み");
  expect(attributes["gen_ai.system_instructions"]).toContain("PRIVATE rules");
  expect(JSON.parse(attributes["gen_ai.input.messages"])).toMatchObject([
    { role: "user", parts: [{ type: "text", content: `${"長".repeat(4000)}…` }] },
    { role: "assistant", parts: [{ type: "tool_call", name: "refund" }] },
    { role: "tool", parts: [{ type: "tool_call_response", id: "call_1" }] },
  ]);
  expect(attributes["gen_ai.output.messages"]).toContain("PRIVATE answer");
});

test("a resume repeats no span, and an approved tool's span leaves out the wait", async () => {
  const { collector, telemetry } = await setUp();
  const agent = clerk({ tools: [refund({ needsApproval: true })] });
  const { runId, questions } = await telemetry.trace(agent).run("Refund it");
  await telemetry.trace(agent).resume(runId, { [questions[0].id]: true });
  await telemetry.trace(agent).resume(runId);
  await telemetry.trace(agent).replay(await exportRun(agent.store, runId));
  await telemetry.close();

  const spans = collector.spans();
  const [, first, tool, , second] = spans;
  expect(namesOf(spans)).toEqual(["chat small:4b", "invoke_agent clerk", ...ONE_RUN.slice(1)]);
  expect(first.attributes).toMatchObject({ "kangae.run.status": "suspended", "kangae.run.resumed": false });
  expect(second.attributes).toMatchObject({ "kangae.run.id": runId, "kangae.run.resumed": true });
  expect(tool).toMatchObject({ parentSpanId: second.spanId, startTimeUnixNano: second.startTimeUnixNano });
});

test("a fork has spans only for the steps that it runs itself", async () => {
  const { collector, telemetry } = await setUp();
  const agent = clerk();
  const fork = await forkRun(agent.store, (await agent.run("Refund it")).runId, { step: 3 });
  await telemetry.trace(agent).resume(fork.runId);
  await telemetry.close();
  expect(namesOf(collector.spans())).toEqual(ONE_RUN.slice(2));
});

test("a sub-agent's calls sit under its tool's span, also across a resume", async () => {
  const { collector, telemetry } = await setUp();
  const inner = clerk({ tools: [refund({ needsApproval: true })] }).asTool({ description: "Refunds" });
  const model = scriptedModel([{ calls: [{ name: "clerk", input: { task: "Refund it" } }] }, "Done"]);
  const agent = telemetry.trace(createAgent({ model, strategy: react(), tools: [inner] }));
  const { runId, questions } = await agent.run("Go");
  await agent.resume(runId, { [questions[0].id]: true });
  await telemetry.close();

  const spans = collector.spans();
  const nested = spans.filter(({ name }) => ONE_RUN.includes(name));
  expect(namesOf(nested)).toEqual(ONE_RUN.slice(0, 3));
  for (const { parentSpanId } of nested) {
    expect(spans.find(({ spanId }) => spanId === parentSpanId)?.name).toBe("execute_tool clerk");
  }
});

test("failures are marked by code, and their messages count as content", async () => {
  const { collector, telemetry } = await setUp();
  const model = scriptedModel([{ calls: [{ name: "refund" }] }, kangaeError("model_auth", "PRIVATE reason")]);
  const tools = [refund({ execute: () => Promise.reject(new Error("PRIVATE fault")) })];
  await telemetry.trace(clerk({ model, tools })).run("Refund it");
  await telemetry.close();

  expect(collector.spans().map(({ status, attributes }) => [status.code, attributes["error.type"]])).toEqual([
    [0, undefined],
    [2, "tool_error"],
    [2, "model_auth"],
    [2, "model_auth"],
  ]);
  expect(collector.text()).not.toContain("PRIVATE");
});

test("a run that outlives its reader still gets all its spans", async () => {
  const exporter = new InMemorySpanExporter();
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
  for await (const event of traceAgent(clerk(), { tracer }).stream("Refund it")) if (event.type === "model-call") break;

  await expect.poll(() => namesOf(exporter.getFinishedSpans()), { timeout: 30_000 }).toEqual(ONE_RUN);
  expect(exporter.getFinishedSpans().at(-1).attributes["kangae.run.status"]).toBe("completed");
});

test("protobuf is the default, and headers are passed on", async () => {
  const { collector, telemetry } = await setUp({
    OTEL_EXPORTER_OTLP_PROTOCOL: "",
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=support",
  });
  await telemetry.trace(clerk()).run("Refund it");
  await telemetry.close();
  expect(collector.requests[0].headers).toMatchObject({
    "content-type": "application/x-protobuf",
    "x-team": "support",
  });
  expect(collector.text()).toContain("invoke_agent clerk");
});

test("a collector that refuses is reported once and harms no run", async () => {
  const { collector, notices, telemetry } = await setUp({ OTEL_BSP_MAX_EXPORT_BATCH_SIZE: "1" }, { status: 401 });
  expect((await telemetry.trace(clerk()).run("Refund it")).status).toBe("completed");
  await telemetry.close();
  expect(collector.requests.length).toBeGreaterThan(1);
  expect(notices).toEqual([expect.stringContaining(`${collector.url} (401)`)]);
});

test.each([
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "" }, []],
  [{ OTEL_SDK_DISABLED: "TRUE" }, []],
  [{ OTEL_TRACES_EXPORTER: "none" }, []],
  [{ OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "grpc" }, [expect.stringContaining("http/protobuf or http/json")]],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "not a url" }, [expect.stringContaining("must be a URL")]],
])("nothing starts with %o", async (env, expected) => {
  const { telemetry, notices } = await setUp(env);
  expect(telemetry).toBeUndefined();
  expect(notices).toEqual(expected);
});

test("an application's own tracer gets the spans", async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  await traceAgent(clerk(), { tracer: provider.getTracer("shop") }).run("Refund it");
  expect(namesOf(exporter.getFinishedSpans())).toEqual(ONE_RUN);
});
