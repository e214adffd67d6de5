import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "@hono/zod-openapi";
import { kangaeError, readThread, searchTerms } from "@kangae/core";
import { listThreads } from "../runs/threads.js";
import type { App, Services } from "./context.js";
import { json, route } from "./route.js";
import { Id, ListQuery, RunSummary } from "./schemas.js";
import { summaryOf } from "./views.js";

const MAX_TERMS = 10;
const MAX_MARKED = 10_000;

const ThreadQuery = ListQuery.omit({ threadId: true }).extend({
  text: z
    .string()
    .max(200)
    .refine((text) => searchTerms(text).length <= MAX_TERMS, `Must have at most ${MAX_TERMS} words`)
    .optional()
    .describe("Words that must all occur in the first 500 characters of a turn's task or answer"),
  agent: Id.optional(),
  strategy: Id.optional(),
  mark: RunSummary.shape.mark,
});

const ThreadPage = z.object({
  threads: z.array(RunSummary.extend({ title: z.string().describe("The first turn's task"), turns: z.number() })),
  next: z.string().optional(),
});

export function addSearchRoutes(app: App, { backend: { store } }: Services): void {
  route(
    app,
    {
      method: "get",
      path: "/v1/threads",
      summary: "List and search conversations",
      query: ThreadQuery,
      responses: { 200: json("The newest turn of each that fits, newest first", ThreadPage) },
    },
    async (c, { query: { text = "", limit, ...filters } }) => {
      const query = { ...filters, terms: searchTerms(text), owner: c.var.owner, limit: limit + 1 };
      const found = await listThreads(store, query);
      const threads = found.slice(0, limit).map(summaryOf);
      return c.json({ threads, next: found.length > limit ? threads.at(-1)?.runId : undefined });
    },
  );

  route(
    app,
    {
      method: "get",
      path: "/v1/cases",
      summary: "Download the runs that were marked good or corrected, as cases for kangae eval and kangae learn",
      query: ThreadQuery.pick({ agent: true }),
      responses: { 200: { description: "A line for each", content: { "application/jsonl": { schema: z.string() } } } },
    },
    async (c, { query: { agent } }) => {
      const { caseFromRun, formatCase } = await import("@kangae/learn");
      const { owner } = c.var;
      const threadIds = new Set<string>();
      for (const mark of ["good", "bad"] as const) {
        const marked = await listThreads(store, { owner, agent, mark, limit: MAX_MARKED + 1 });
        for (const { threadId } of marked) threadIds.add(threadId);
      }
      if (threadIds.size > MAX_MARKED) {
        throw kangaeError("invalid_request", `Over ${MAX_MARKED} threads are marked. Use kangae export --cases.`);
      }
      const lines: string[] = [];
      for (const threadId of threadIds) {
        // SQLite answers at once, so other requests would not get a turn until the end.
        await nextTurn();
        for (const trace of await readThread(store, threadId, { owner })) {
          const marked = (agent ?? trace.record.agent) === trace.record.agent && caseFromRun(trace);
          if (marked) lines.push(`${formatCase(marked)}\n`);
        }
      }
      return c.body(lines.sort().join(""), 200, { "Content-Type": "application/jsonl; charset=utf-8" });
    },
  );
}
