import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { root, workspacePackages } from "../.config/workspace.mjs";

const packages = workspacePackages();
const isStrategy = (dir) => dir.startsWith("packages/strategies/");
const strategies = packages.filter(({ dir }) => isStrategy(dir)).map(({ manifest }) => manifest.name);

/** Only `config` and the apps compose. A strategy may build on another, and `learn` on `eval`. */
function mayImport(dir, name) {
  if (dir === "packages/config" || dir.startsWith("apps/")) return true;
  if (dir === "packages/core") return false;
  if (dir === "packages/learn" && name === "@kangae/eval") return true;
  return name === "@kangae/core" || name === "@kangae/formats" || (isStrategy(dir) && strategies.includes(name));
}

/** Static and dynamic imports at the top level of code; one inside a template's text starts with no such line. */
function importsOf(source) {
  const code = source.replace(/^\s*(?:\/\/|\/?\*).*$/gm, "").replace(/`(?:\\.|[^`\\])*`/gs, "``");
  const found = code.matchAll(/^(?:import|export)\b[^;"]*?\bfrom "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm);
  return [...found].map((match) => match[1] ?? match[2] ?? match[3]);
}

function violations({ dir, manifest }, file, source) {
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies };
  // A bundled app ships its imports, so they may be development dependencies.
  if (manifest.scripts.build.startsWith("vite")) Object.assign(declared, manifest.devDependencies);
  return importsOf(source).flatMap((specifier) => {
    if (specifier.startsWith("node:")) return [];
    if (specifier.startsWith(".")) {
      return resolve(dirname(file), specifier).startsWith(join(root, dir) + sep)
        ? []
        : [`${specifier} leaves the package`];
    }
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0];
    if (name.startsWith("@kangae/") && !mayImport(dir, name)) return [`${name} is not allowed`];
    if (isStrategy(dir) && specifier === "@kangae/core/provider") return [`${specifier} is not for strategies`];
    return name in declared ? [] : [`${name} is not a dependency`];
  });
}

function sourcesOf({ dir }) {
  const src = join(root, dir, "src");
  const files = readdirSync(src, { recursive: true }).filter((file) => /\.(m?[jt]s|tsx)$/.test(file));
  return files.map((file) => ({ file, path: join(src, file), source: readFileSync(join(src, file), "utf8") }));
}

/** By module, the modules of its own package that it imports, types included. Names are like `engine/scope`. */
function graphOf(pack) {
  const src = join(root, pack.dir, "src");
  const nameOf = (path) =>
    relative(src, path)
      .replaceAll(sep, "/")
      .replace(/\.\w+$/, "");
  return new Map(
    sourcesOf(pack).map(({ path, source }) => {
      const own = importsOf(source).filter((specifier) => /^\..*\.js$/.test(specifier));
      return [nameOf(path), own.map((specifier) => nameOf(resolve(dirname(path), specifier)))];
    }),
  );
}

function circlesIn(graph) {
  const circles = [];
  const seen = new Set();
  function visit(name, trail) {
    if (trail.includes(name)) circles.push([...trail.slice(trail.indexOf(name)), name].join(" > "));
    if (seen.has(name)) return;
    seen.add(name);
    for (const next of graph.get(name) ?? []) visit(next, [...trail, name]);
  }
  for (const name of [...graph.keys()].sort()) visit(name, []);
  return circles;
}

/** From the bottom up. A module imports from its own entry and earlier ones. `*` stands for the files not named. */
const CORE_LAYERS =
  "types errors values * journal report engine hooks playbook model provider tools options execution runs agent index".split(
    " ",
  );

function upwardImports(graph) {
  const height = (name) => {
    const [top, inner] = name.split("/");
    return CORE_LAYERS.indexOf(inner || CORE_LAYERS.includes(top) ? top : "*");
  };
  return [...graph].flatMap(([name, imports]) =>
    imports.filter((other) => height(other) < 0 || height(other) > height(name)).map((other) => `${name} > ${other}`),
  );
}

describe("the import rules", () => {
  it.each(packages)("hold in $dir", (pack) => {
    const broken = sourcesOf(pack).flatMap(({ file, path, source }) =>
      violations(pack, path, source).map((problem) => `${file}: ${problem}`),
    );
    const ours = Object.keys(pack.manifest.dependencies ?? {}).filter((name) => name.startsWith("@kangae/"));
    expect([...broken, ...ours.filter((name) => !mayImport(pack.dir, name))]).toEqual([]);
  });

  it.each(packages)("leave no circle in $dir", (pack) => {
    const graph = graphOf(pack);
    // A flow tool is given a run, and a run takes tools, so these two types are defined by each other.
    if (pack.dir === "packages/core")
      graph.set(
        "types/tool",
        graph.get("types/tool").filter((name) => name !== "types/strategy"),
      );
    expect(circlesIn(graph)).toEqual([]);
  });

  it("keep the core's folders in one direction", () => {
    expect(upwardImports(graphOf(packages.find(({ dir }) => dir === "packages/core")))).toEqual([]);
  });

  it("catch a circle, and an import from above", () => {
    const graph = new Map([
      ["engine/a", ["tools/b"]],
      ["tools/b", ["engine/a", "messages"]],
    ]);
    expect(circlesIn(graph)).toEqual(["engine/a > tools/b > engine/a"]);
    expect(upwardImports(graph)).toEqual(["engine/a > tools/b"]);
  });

  it("catch each kind of breach", () => {
    const react = packages.find(({ manifest }) => manifest.name === "@kangae/react");
    const source =
      'import {\n  a,\n} from "@kangae/sqlite";\nexport * from "../../../core/src/agent.js";\nawait import("zod");';
    expect(violations(react, join(root, react.dir, "src/a.ts"), source)).toHaveLength(3);
  });
});
