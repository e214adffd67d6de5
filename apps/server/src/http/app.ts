import { OpenAPIHono, z } from "@hono/zod-openapi";
import { kangaeError } from "@kangae/core";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import { addAgUi } from "../compat/ag-ui.js";
import { addOpenAi } from "../compat/openai.js";
import { readJson } from "./body.js";
import { addChangeRoutes } from "./change-routes.js";
import type { App, Env, Services } from "./context.js";
import { errorResponse } from "./errors.js";
import { authenticate, limitRate, sameSite } from "./guards.js";
import { addInspectRoutes } from "./inspect-routes.js";
import { addReadRoutes } from "./read-routes.js";
import { json, route } from "./route.js";
import { addSearchRoutes } from "./search-routes.js";
import { addStudio } from "./studio.js";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const HEADERS = {
  "Content-Security-Policy": POLICY.join("; "),
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-store",
};

export function createApp(services: Services): App {
  const { settings, log, draining, backend } = services;
  const app = new OpenAPIHono<Env>();
  app.onError((error, c) => {
    const response = errorResponse(error, log);
    return c.newResponse(response.body, response);
  });
  app.notFound(() => errorResponse(kangaeError("not_found", "There is no such route. See /openapi.json."), log));

  app.use(async (c, next) => {
    const began = performance.now();
    for (const [name, value] of Object.entries(HEADERS)) c.env.outgoing.setHeader(name, value);
    await next();
    // The route and not the path: a thread's id is the client's own text.
    const fields = { method: c.req.method, route: routePath(c), status: c.res.status };
    if (c.req.path !== "/health") log("info", "request", { ...fields, ms: Math.round(performance.now() - began) });
  });
  app.use(sameSite(settings));
  if (settings.allowedOrigins.length > 0) {
    app.use(cors({ origin: settings.allowedOrigins, exposeHeaders: ["Location", "Retry-After", "Kangae-Run-Id"] }));
  }

  const checkNotDraining = (): void => {
    if (draining.aborted) throw kangaeError("draining", "The server is shutting down. Try again shortly.");
  };
  const healthy = { 200: json("The store answers", z.object({ status: z.literal("ok") })) };
  route(app, { method: "get", path: "/health", summary: "Check the server", responses: healthy }, async (c) => {
    checkNotDraining();
    await backend.store.getRun("health").catch(() => {
      throw kangaeError("store_unavailable", "The store does not answer.");
    });
    return c.json({ status: "ok" });
  });

  app.use("/v1/*", authenticate(settings), limitRate(settings));
  app.post("/v1/*", async (c, next) => {
    c.set("body", await readJson(c.env.incoming, settings.maxBodyBytes));
    if (!c.req.path.endsWith("/cancel")) checkNotDraining();
    await next();
  });
  addReadRoutes(app, services);
  addChangeRoutes(app, services);
  addInspectRoutes(app, services);
  addSearchRoutes(app, services);
  addOpenAi(app, services);
  addAgUi(app, services);

  app.openAPIRegistry.registerComponent("securitySchemes", "apiKey", { type: "http", scheme: "bearer" });
  const security = settings.apiKeys.length > 0 ? [{ apiKey: [] }] : [];
  const document = app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Kangae", version: "1" }, security });
  app.get("/openapi.json", (c) => c.json<object>(document));
  addStudio(app);
  return app;
}
