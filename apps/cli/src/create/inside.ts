import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { usageError } from "../exit.js";
import { DESCRIPTION, jsonFile, manifestOf, type Scaffold, strategySources } from "./strategy-package.js";

const REGISTRY = "packages/config/src/strategies.ts";

/** The root of the Kangae repository that holds `dir`, if one does. */
export function repositoryAround(dir: string): string | undefined {
  if (existsSync(join(dir, REGISTRY)) && existsSync(join(dir, ".config/workspace.mjs"))) return dir;
  return dirname(dir) === dir ? undefined : repositoryAround(dirname(dir));
}

/** A workspace package, added to the built-in strategies so that `-s NAME` finds it. */
export async function scaffoldInside(root: string, name: string, given: string): Promise<Scaffold> {
  const packageName = `@kangae/${name}`;
  if (given !== name && given !== packageName) {
    throw usageError(`A package in this repository is named ${packageName}. Write: kangae create strategy ${name}`);
  }
  const { workspacePackages } = await import(pathToFileURL(join(root, ".config/workspace.mjs")).href);
  const packages: { dir: string; manifest: { name: string } }[] = workspacePackages();
  const taken = packages.find(({ manifest }) => manifest.name === packageName);
  if (taken) throw usageError(`${packageName} already exists, in ${taken.dir}. Choose another name.`);

  const dir = join(root, "packages/strategies", name);
  const configManifest = join(root, "packages/config/package.json");
  const files = {
    ...strategySources(name, packageName),
    "package.json": jsonFile({
      ...manifestOf(packageName),
      license: "MIT",
      scripts: { build: "tsc", typecheck: "tsc --noEmit" },
      dependencies: { "@kangae/core": "workspace:^", "@kangae/react": "workspace:^" },
    }),
    "tsconfig.json": '{ "extends": "../../../.config/tsconfig.base.json" }\n',
    [join(root, REGISTRY)]: withEntry(readFileSync(join(root, REGISTRY), "utf8"), name, packageName),
    [configManifest]: withDependency(readFileSync(configManifest, "utf8"), packageName),
  };
  return { dir, files, next: [`npm test -- packages/strategies/${name}`, `npm start -- -s ${name} "A task"`] };
}

function withEntry(registry: string, name: string, packageName: string): string {
  const table = /^export const STRATEGIES\b.*?(?=^};)/ms;
  if (!table.test(registry)) throw usageError(`${REGISTRY} has no STRATEGIES table to add to. Restore it.`);
  const entry = `  ${name.includes("-") ? `"${name}"` : name}: {
    description: "${DESCRIPTION}",
    nests: true,
    create: async (options, child) => (await import("${packageName}")).createStrategy({ ...options, child }),
  },
`;
  return registry.replace(table, (rows) => rows + entry);
}

function withDependency(text: string, packageName: string): string {
  const manifest = JSON.parse(text);
  const dependencies = Object.entries({ ...manifest.dependencies, [packageName]: "workspace:^" });
  return jsonFile({ ...manifest, dependencies: Object.fromEntries(dependencies.sort(([a], [b]) => (a < b ? -1 : 1))) });
}
