import { z } from "@hono/zod-openapi";
import type { Selection } from "@kangae/config";
import { kangaeError, type RunTrace, readRun } from "@kangae/core";
import { readTimeline } from "@kangae/timeline";
import { codeOf } from "../log.js";
import { type Origin, originOf } from "../runs/origin.js";
import type { App, Services } from "./context.js";
import { json, route } from "./route.js";
import { Id, Run, RunSummary } from "./schemas.js";
import { runOf, summaryOf } from "./views.js";

const MAX_RUNS = 50;

const Standing = z.object({
  isLatest: z.boolean().describe("No later turn has followed it"),
  isOwn: z.boolean().describe("This server executes it while it is running"),
  canExecute: z.boolean().describe("This server has its agent, and can answer, resume and fork it"),
});

const Detail = Run.extend({
  ...Standing.shape,
  forkedAt: z.number().optional().describe("The step of `forkOf` from which it went its own way"),
  choice: z.object({ agent: z.string(), strategy: z.string().optional() }).describe("Of the thread's newest turn"),
});

const Questions = z.object({
  runs: z.array(RunSummary.extend({ ...Standing.shape, asks: z.array(z.looseObject({})) })),
});

const RunIds = z
  .string()
  .refine((text) => text.split(",").length <= MAX_RUNS, `Must name at most ${MAX_RUNS} runs`)
  .refine((text) => text.split(",").every((id) => Id.safeParse(id).success), "Must be run ids, with commas between");

/** What a page needs to offer only the controls that can work. */
export function addInspectRoutes(app: App, { backend: { store, catalog, deployment }, runs }: Services): void {
  async function latestBeside({ record }: RunTrace): Promise<string> {
    const [latest = record] = await store.listRuns({ threadId: record.threadId, limit: 1 });
    return latest.runId;
  }

  async function standingOf(trace: RunTrace, latestId: string): Promise<z.infer<typeof Standing>> {
    return {
      isLatest: latestId === trace.record.runId,
      isOwn: originOf(trace, deployment) !== undefined,
      canExecute: await runs.canExecute(trace),
    };
  }

  function choiceOf({ record: { agent }, meta }: RunTrace): z.infer<typeof Detail>["choice"] {
    const { server, cli } = (meta ?? {}) as { server?: Origin; cli?: { selection?: Selection } };
    const strategy = server ? server.strategy : cli?.selection?.strategy;
    const own = catalog.agents.find((selected) => selected.agent.name === agent);
    return { agent, strategy: strategy === own?.selection.strategy ? undefined : strategy };
  }

  route(
    app,
    {
      method: "get",
      path: "/v1/runs/{id}/detail",
      summary: "Read a run, and what can be done with it",
      responses: { 200: json("The run", Detail) },
    },
    async (c, { id }) => {
      await runs.find(c.var.owner, id);
      const trace = await readRun(store, id);
      const latestId = await latestBeside(trace);
      const choice = choiceOf(latestId === id ? trace : await readRun(store, latestId));
      return c.json<object>({
        ...runOf(trace),
        ...(await standingOf(trace, latestId)),
        forkedAt: trace.forkOf?.step,
        choice,
      });
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/questions",
      summary: "Read the questions of some runs, with their answers and who gave them",
      query: z.object({ runs: RunIds }),
      responses: { 200: json("Without the runs that do not exist", Questions) },
    },
    async (c, { query }) => {
      const found: object[] = [];
      for (const id of new Set(query.runs.split(","))) {
        const trace = await runs
          .find(c.var.owner, id)
          .then(() => readRun(store, id))
          .catch(noneIfMissing);
        if (!trace) continue;
        const standing = await standingOf(trace, await latestBeside(trace));
        found.push({ ...summaryOf(trace.record), ...standing, asks: readTimeline(trace.events).asks });
      }
      return c.json({ runs: found });
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/runs/{id}/steps/{step}/whole",
      summary: "Read a tool's result of which the model got only a preview",
      responses: { 200: json("Its text", z.object({ text: z.string() })) },
    },
    async (c, { id }) => {
      await runs.find(c.var.owner, id);
      const trace = await readRun(store, id);
      const step = c.req.param("step");
      const call = trace.events.find((event) => event.type === "tool-call" && String(event.step) === step);
      const text = call?.type === "tool-call" ? trace.whole(call.id) : undefined;
      if (text === undefined) throw kangaeError("step_not_found", `Step ${step} has no result that was set aside.`);
      return c.json({ text });
    },
  );
}

function noneIfMissing(error: unknown): undefined {
  if (codeOf(error) !== "run_not_found") throw error;
}
