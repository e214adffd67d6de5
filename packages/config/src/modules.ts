import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { checkOptions, kangaeError } from "@kangae/core";
import type { Jiti } from "jiti";

/** Node 20 cannot import TypeScript, nor resolve a package from a folder other than the importer's. */
async function loaderIn(dir: string): Promise<Jiti> {
  const { createJiti } = await import("jiti");
  return createJiti(join(dir, "index.js"), { fsCache: false, interopDefault: false });
}

/** The file behind a path or the name of a package installed in `dir`, if there is one. */
export async function findModule(specifier: string, dir: string): Promise<string | undefined> {
  // A URL could carry its own code, and a name can come from a stored run.
  if (/^[a-z][\w+.-]+:/i.test(specifier)) return undefined;
  const manifest = resolve(dir, specifier, "package.json");
  if (/^[./\\]|^\w:/.test(specifier) && existsSync(manifest)) {
    const { name, exports, main = "index.js" } = JSON.parse(readFileSync(manifest, "utf8"));
    const inside = await loaderIn(resolve(dir, specifier));
    // A package with `exports` can name itself, which leaves reading them to the resolver.
    return inside.esmResolve(exports ? name : `./${main}`, { try: true });
  }
  const found = (await loaderIn(dir)).esmResolve(specifier, { try: true });
  return found?.startsWith("node:") ? undefined : found;
}

export async function importDefault(file: string): Promise<unknown> {
  const url = file.startsWith("file:") ? file : pathToFileURL(file).href;
  const loaded = file.endsWith(".mjs") ? await import(url) : await (await loaderIn(process.cwd())).import(url);
  return (loaded as { default?: unknown }).default;
}

/** A path or a scoped package. A misspelt model or tool has no slash before its colon, so it loads nothing. */
export function namesModule(name: string): boolean {
  return /^[^:]*\//.test(name);
}

/** A module's default export or, if that is a function, what it makes of the options. Nothing if there is no module. */
export async function createFrom(
  specifier: string,
  dir: string,
  kind: "strategy" | "model" | "tool",
  options: object,
  ...leading: unknown[]
): Promise<{ value: unknown } | undefined> {
  const file = await findModule(specifier, dir);
  if (!file) return undefined;
  try {
    const exported = await importDefault(file);
    if (typeof exported === "function") return { value: await exported(...leading, options) };
    if (exported) checkOptions(specifier, options, {});
    return { value: exported };
  } catch (error) {
    const { code, message = error } = Object(error);
    if (code === "invalid_option") throw error;
    throw kangaeError(
      `unknown_${kind}`,
      `The ${kind} "${specifier}" cannot be loaded: ${String(message).split("\n")[0]}`,
    );
  }
}
