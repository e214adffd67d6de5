import { z } from "@hono/zod-openapi";
import { listStrategies } from "@kangae/config";
import { kangaeError, type RunEvent, readRun, readThread } from "@kangae/core";
import { checkIsOperator } from "../identity.js";
import { errorFields } from "../log.js";
import type { App, Services } from "./context.js";
import { eventStream, json, route } from "./route.js";
import { AgentList, ListQuery, Position, Run, RunSummary } from "./schemas.js";
import { message, streamResponse } from "./streams.js";
import { runOf, summaryOf } from "./views.js";

const RunPage = z.object({ runs: z.array(RunSummary), next: z.string().optional() });
const Thread = z.object({ threadId: z.string(), runs: z.array(Run) });
const Me = z.object({ owner: z.string().optional(), actor: z.string().optional(), isOperator: z.boolean() });
const Sent = z.object({ model: z.string(), request: z.looseObject({}) });

export function addReadRoutes(app: App, { backend: { store, catalog }, runs, streams, log }: Services): void {
  const agents: z.infer<typeof AgentList>["agents"] = catalog.agents.map(
    ({ agent, strategy, model, tools, ...own }) => ({
      name: agent.name,
      strategy: strategy.name,
      takes: own.script ? "none" : own.reviewsPlans ? "plans" : "any",
      model: `${model.provider}:${model.id}`,
      tools: tools.map(({ name, description }) => ({ name, description })),
    }),
  );
  route(
    app,
    {
      method: "get",
      path: "/v1/agents",
      summary: "List agents and strategies",
      responses: { 200: json("The default agent is first", AgentList) },
    },
    (c) => c.json({ agents, strategies: listStrategies() }),
  );

  route(
    app,
    { method: "get", path: "/v1/me", summary: "Say who is asking", responses: { 200: json("The caller", Me) } },
    (c) => c.json(Me.parse(c.var.identity)),
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/runs",
      summary: "List runs",
      query: ListQuery,
      responses: { 200: json("Newest first", RunPage) },
    },
    async (c, { query }) => {
      const found = await store.listRuns({ ...query, owner: c.var.owner, limit: query.limit + 1 });
      const page = found.slice(0, query.limit);
      return c.json({ runs: page.map(summaryOf), next: found.length > page.length ? page.at(-1)?.runId : undefined });
    },
  );

  route(
    app,
    { method: "get", path: "/v1/runs/{id}", summary: "Read a run", responses: { 200: json("The run", Run) } },
    async (c, { id }) => {
      await runs.find(c.var.owner, id);
      return c.json(runOf(await readRun(store, id)));
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/runs/{id}/events",
      summary: "Follow a run",
      query: z.object({ after: Position.optional() }),
      headers: z.object({ "last-event-id": Position.optional() }),
      responses: { 200: eventStream("Events"), 204: { description: "The run has stopped, and has no more events" } },
    },
    async (c, { id, query }) => {
      const { status } = await runs.find(c.var.owner, id);
      const after = Number(c.req.header("last-event-id") || query.after || -1);
      if (status !== "running" && after >= 0) {
        const last = (await readRun(store, id)).events.at(-1);
        // 204 is what tells an EventSource to stop reconnecting.
        if (last?.type === "result" && last.seq <= after) return c.body(null, 204);
      }
      return streamResponse(c, streams.reserve(c)(id, after), {
        opening: "retry: 1000\n\n",
        write: (events: RunEvent[]) =>
          events.map((event) => message(event, "seq" in event ? event.seq : undefined)).join(""),
        closing(error?: unknown): string {
          if (error) log("warn", "stream_failed", { runId: id, ...errorFields(error) });
          return "";
        },
      });
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/runs/{id}/steps/{step}/sent",
      summary: "Read exactly what a model call was sent",
      responses: { 200: json("The model and its request", Sent) },
    },
    async (c, { id }) => {
      await runs.find(c.var.owner, id);
      checkIsOperator(c.var.identity, "read what a model was sent");
      const trace = await readRun(store, id);
      const step = c.req.param("step");
      const call = trace.events.find((event) => event.type === "model-call" && String(event.step) === step);
      if (call?.type !== "model-call")
        throw kangaeError("step_not_found", `This run has no model call as step ${step}.`);
      return c.json<object>({ ...trace.sent(call.id) });
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/threads/{id}",
      summary: "Read a conversation",
      responses: { 200: json("Its runs, oldest first", Thread) },
    },
    async (c, { id }) => {
      await runs.findThread(c.var.owner, id);
      return c.json({ threadId: id, runs: (await readThread(store, id)).map(runOf) });
    },
  );
}
