import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { getSignedCookie, setSignedCookie } from "hono/cookie";
import { supportDesk } from "./support.mjs";

const { SESSION_SECRET: secret = crypto.randomUUID(), DATA: data = "data", PORT: port = 3000 } = process.env;
const userOf = (context) => getSignedCookie(context, secret, "user");
const desk = await supportDesk({ data, userOf });

const app = new Hono();
// It takes the visitor's word for who they are. Your app's own login goes here.
app.post("/login", async (c) => {
  const { name } = await c.req.parseBody();
  await setSignedCookie(c, "user", String(name), secret, { httpOnly: true, sameSite: "Lax" });
  return c.redirect("/");
});
app.get("/me", async (c) => c.json({ user: await userOf(c) }));
app.all("/api/kangae/*", (c) => desk.fetch(c.req.raw, c));
app.use(serveStatic({ root: "page/dist" }));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(port), overrideGlobalObjects: false }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
);
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => desk.close().then(() => process.exit()));
