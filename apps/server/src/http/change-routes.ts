import { z } from "@hono/zod-openapi";
import { type Answers, giveFeedback, kangaeError, readRun } from "@kangae/core";
import { untilStopped } from "../runs/service.js";
import type { App, Call, Services } from "./context.js";
import { json, route } from "./route.js";
import { AnswersBody, FeedbackBody, ForkBody, Id, ResumeBody, Run, StartBody } from "./schemas.js";
import { runOf } from "./views.js";

const responses = { 200: json("The run, which has stopped", Run), 202: json("The run, which is running", Run) };
const deleted = { 204: { description: "Deleted" } };

export function addChangeRoutes(app: App, { backend, runs, streams }: Services): void {
  const { store } = backend;

  /** `begin` sets a run going and gives its id. */
  async function respond(c: Call, wait: boolean | undefined, begin: () => Promise<string>): Promise<Response> {
    const watch = wait ? streams.reserve(c) : undefined;
    const runId = await begin();
    if (watch) await untilStopped(watch(runId));
    const run = runOf(await readRun(store, runId));
    return c.json(run, run.status === "running" ? 202 : 200, { Location: `/v1/runs/${runId}` });
  }

  function goOn(c: Call, runId: string, answers: Answers, wait: boolean | undefined): Promise<Response> {
    return respond(c, wait, () => runs.answer(c.var.owner, runId, answers).then(() => runId));
  }

  const headers = z.object({ "idempotency-key": Id.optional() });
  route(
    app,
    { method: "post", path: "/v1/runs", summary: "Start a run", body: StartBody, headers, responses },
    (c, { body: { input, threadId, wait, ...asked } }) =>
      respond(c, wait, async () => {
        const choice = await runs.choose(c.var.owner, threadId, asked);
        const run = { input, threadId, choice, idempotencyKey: c.req.header("idempotency-key") };
        return (await runs.start(c.var.owner, run)).runId;
      }),
  );

  route(
    app,
    { method: "post", path: "/v1/runs/{id}/answers", summary: "Answer questions", body: AnswersBody, responses },
    (c, { id, body }) => goOn(c, id, body.answers as Answers, body.wait),
  );

  route(
    app,
    { method: "post", path: "/v1/runs/{id}/resume", summary: "Go on after a failure", body: ResumeBody, responses },
    (c, { id, body }) => goOn(c, id, {}, body.wait),
  );

  route(
    app,
    { method: "post", path: "/v1/runs/{id}/fork", summary: "Run again from a step", body: ForkBody, responses },
    (c, { id, body }) => respond(c, body.wait, () => runs.fork(c.var.owner, id, body.step)),
  );

  route(
    app,
    { method: "post", path: "/v1/runs/{id}/cancel", summary: "End a run for good", responses: { 200: responses[200] } },
    (c, { id }) => respond(c, false, () => runs.cancel(c.var.owner, id).then(() => id)),
  );

  route(
    app,
    {
      method: "post",
      path: "/v1/runs/{id}/feedback",
      summary: "Mark or correct an answer",
      body: FeedbackBody,
      responses: { 200: responses[200] },
    },
    (c, { id, body }) =>
      respond(c, false, async () => {
        await runs.find(c.var.owner, id);
        await giveFeedback(store, id, body);
        return id;
      }),
  );

  route(
    app,
    {
      method: "delete",
      path: "/v1/runs/{id}",
      summary: "Delete a run that has a thread to itself",
      responses: deleted,
    },
    async (c, { id }) => {
      const { threadId } = await runs.find(c.var.owner, id);
      if ((await runs.findThread(c.var.owner, threadId)).length > 1) {
        const message = `${id} is one turn of a conversation, whose turns share one log. Delete the whole thread.`;
        throw kangaeError("thread_has_other_runs", message);
      }
      await runs.deleteThread(c.var.owner, threadId);
      return c.body(null, 204);
    },
  );

  route(
    app,
    { method: "delete", path: "/v1/threads/{id}", summary: "Delete a thread and its runs", responses: deleted },
    async (c, { id }) => {
      await runs.deleteThread(c.var.owner, id);
      return c.body(null, 204);
    },
  );
}
