import { OpenAPIHono, z } from "@hono/zod-openapi";
import { kangaeError } from "@kangae/core";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import { getPath } from "hono/utils/url";
import { addAgUi } from "../compat/ag-ui.js";
import { addOpenAi } from "../compat/openai.js";
import { addUseChat } from "../compat/use-chat.js";
import { type Authenticate, checkIdentity } from "../identity.js";
import { codeOf } from "../log.js";
import { readJson } from "./body.js";
import { addChangeRoutes } from "./change-routes.js";
import type { App, Env, Services } from "./context.js";
import { errorResponse } from "./errors.js";
import { limitRate, sameSite } from "./guards.js";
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

export function createApp(services: Services, authenticate: Authenticate<unknown>): App {
  const { settings, log, draining, backend, basePath } = services;
  const app = new OpenAPIHono<Env>({
    getPath(request: Request): string {
      const path = getPath(request);
      // Some frameworks have taken the base off already.
      return `${path}/`.startsWith(`${basePath}/`) ? path.slice(basePath.length) || "/" : path;
    },
  });
  app.onError((error, c) => {
    const response = errorResponse(error, log);
    return c.newResponse(response.body, response);
  });
  const noRoute = `There is no such route. See ${basePath}/openapi.json.`;
  app.notFound((c) => {
    const mend =
      c.req.path.indexOf("/v1/") > 0 ? " If the handler is mounted under a path, give it that as basePath." : "";
    return errorResponse(kangaeError("not_found", noRoute + mend), log);
  });

  app.use(async (c, next) => {
    const began = performance.now();
    await next();
    c.var.release?.();
    for (const [name, value] of Object.entries(HEADERS)) if (!c.res.headers.has(name)) c.res.headers.set(name, value);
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
    try {
      // A claim is a write, which a full disk refuses while it still answers reads. No thread can have this id.
      await backend.store.getRun("health");
      const release = await backend.store.claim("\thealth");
      await release?.();
    } catch (error) {
      throw codeOf(error) === "store_full" ? error : kangaeError("store_unavailable", "The store does not answer.");
    }
    return c.json({ status: "ok" });
  });

  app.use("/v1/*", async (c, next) => {
    const identity = checkIdentity(await authenticate(c.req.raw, c.env.context));
    c.set("identity", identity);
    c.set("owner", identity.owner);
    await next();
  });
  app.use("/v1/*", limitRate(settings));
  app.post("/v1/*", async (c, next) => {
    c.set("body", await readJson(c.req.raw, settings.maxBodyBytes));
    if (!c.req.path.endsWith("/cancel")) checkNotDraining();
    await next();
  });
  addReadRoutes(app, services);
  addChangeRoutes(app, services);
  addInspectRoutes(app, services);
  addSearchRoutes(app, services);
  addOpenAi(app, services);
  addAgUi(app, services);
  addUseChat(app, services);

  app.openAPIRegistry.registerComponent("securitySchemes", "apiKey", { type: "http", scheme: "bearer" });
  const document = app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Kangae", version: "1" },
    servers: [{ url: basePath || "/" }],
    security: [{ apiKey: [] }],
  });
  app.get("/openapi.json", (c) => c.json<object>(document));
  addStudio(app, basePath);
  return app;
}
