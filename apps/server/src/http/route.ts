import { type RouteConfig, z } from "@hono/zod-openapi";
import { kangaeError } from "@kangae/core";
import { clip } from "@kangae/core/helpers";
import type { App, Call } from "./context.js";
import { ErrorBody, Id } from "./schemas.js";

interface Route<Body, Query> {
  method: "get" | "post" | "delete";
  /** With at most `{id}` and `{step}` as parameters. */
  path: string;
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query> & z.ZodObject;
  headers?: z.ZodObject;
  responses: RouteConfig["responses"];
}

/** Adds a route and its entry in the OpenAPI document. The handler gets input that has been checked. */
export function route<Body, Query>(
  app: App,
  { body, query, headers, responses, ...spec }: Route<Body, Query>,
  handle: (c: Call, input: { id: string; body: Body; query: Query }) => Response | Promise<Response>,
): void {
  const names = [...spec.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const params = z.object(Object.fromEntries(names.map((name) => [name, Id])));
  app.openAPIRegistry.registerPath({
    ...spec,
    request: { params, query, headers, body: body && { content: { "application/json": { schema: body } } } },
    responses: { ...responses, default: json("An error", ErrorBody) },
  });
  app.on(spec.method, spec.path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
    check(params, c.req.param(), "path");
    if (headers) check(headers, c.req.header(), "headers");
    return handle(c, {
      id: c.req.param("id") ?? "",
      query: (query && check(query, c.req.query(), "query")) as Query,
      body: (body && check(body, c.var.body, "body")) as Body,
    });
  });
}

export function json(description: string, schema: z.ZodType): RouteConfig["responses"][string] {
  return { description, content: { "application/json": { schema } } };
}

export function eventStream(description: string): RouteConfig["responses"][string] {
  return { description, content: { "text/event-stream": { schema: z.string() } } };
}

function check<Value>(schema: z.ZodType<Value>, given: unknown, part: string): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${[part, ...path].join(".")}: ${message}`);
  throw kangaeError("invalid_request", `${clip(problems.join("; "), 1000)}. See /openapi.json.`);
}
