import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { root, workspacePackages } from "./workspace.mjs";

// Tests import any workspace package by name and get its source, so they need no build and no dev dependency on it.
const alias = workspacePackages().flatMap(({ dir, manifest }) =>
  Object.entries<{ default?: string }>(manifest.exports ?? {})
    .filter(([, target]) => target.default)
    .map(([subpath, target]) => ({
      find: new RegExp(`^${manifest.name}${subpath.slice(1)}$`),
      replacement: join(root, dir, String(target.default).replace("./dist/", "src/").replace(/\.js$/, ".ts")),
    })),
);

// CI sets this to the folder of another major version of the SDK.
const otherSdk = process.env.KANGAE_TEST_OPENAI_SDK;
if (otherSdk) {
  alias.push({ find: /^openai$/, replacement: join(otherSdk, "index.mjs") });
  alias.push({ find: /^openai\/client$/, replacement: join(otherSdk, "client.mjs") });
}
// And this to the node_modules that holds another major version of the AI SDK.
const otherAiSdk = process.env.KANGAE_TEST_AI_SDK;
if (otherAiSdk) alias.push({ find: /^(ai|@ai-sdk\/[\w-]+)$/, replacement: join(otherAiSdk, "$1/dist/index.js") });

const tests = (suffix: string) => [`{packages,apps,docs,.ci}/**/*${suffix}.test.ts`];
const suite = (name: string, test: object) => ({ root, resolve: { alias }, test: { name, ...test } });

export default defineConfig({
  root,
  test: {
    projects: [
      suite("unit", {
        include: tests(""),
        exclude: ["**/node_modules/**", "**/dist/**", ...tests(".{corpus,services,install,model}")],
        testTimeout: 120_000,
        hookTimeout: 120_000,
      }),
      suite("corpus", { include: tests(".corpus"), testTimeout: 300_000 }),
      suite("services", { include: tests(".services"), testTimeout: 300_000, hookTimeout: 300_000 }),
      suite("install", { include: tests(".install"), testTimeout: 900_000, hookTimeout: 900_000 }),
      // One file at a time: two models that share cores each run many times slower.
      suite("model", { include: tests(".model"), testTimeout: 900_000, hookTimeout: 900_000, fileParallelism: false }),
    ],
  },
});
