import { z } from "@hono/zod-openapi";
import { searchTerms } from "@kangae/core";
import { listThreads } from "../runs/threads.js";
import type { App, Services } from "./context.js";
import { json, route } from "./route.js";
import { Id, ListQuery, RunSummary } from "./schemas.js";
import { summaryOf } from "./views.js";

const MAX_TERMS = 10;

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
}
