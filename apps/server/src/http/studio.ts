import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { kangaeError } from "@kangae/core";
import { getMimeType } from "hono/utils/mime";
import type { App } from "./context.js";

/** Serves Studio's files. They are listed at the start, so no request's path ever reaches the file system. */
export function addStudio(app: App, basePath: string): void {
  const folder = join(dirname(createRequire(import.meta.url).resolve("@kangae/studio/package.json")), "dist");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = new Map(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [`/${name.replaceAll("\\", "/")}`, new Uint8Array(readFileSync(join(folder, name)))]),
  );

  app.get("*", (c) => {
    // The page's links are relative. A slash would do as well, but some frameworks redirect to take it off again.
    if (new URL(c.req.url).pathname === basePath) return c.redirect(`${basePath}/index.html`);
    const path = c.req.path === "/" ? "/index.html" : c.req.path;
    const file = files.get(path);
    if (!file && path === "/index.html")
      throw kangaeError("not_found", "Studio has not been built. Run npm run build.");
    if (!file) return c.notFound();
    // An asset's name holds a hash of its content.
    if (path.startsWith("/assets/")) c.header("Cache-Control", "public, max-age=31536000, immutable");
    return c.body(file, 200, { "Content-Type": getMimeType(path) ?? "application/octet-stream" });
  });
}
