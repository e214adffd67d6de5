import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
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
    if (isStrategy(dir) && specifier.startsWith("@kangae/core/")) return [`${specifier} is not for strategies`];
    return name in declared ? [] : [`${name} is not a dependency`];
  });
}

describe("the import rules", () => {
  it.each(packages)("hold in $dir", (pack) => {
    const src = join(root, pack.dir, "src");
    const files = readdirSync(src, { recursive: true }).filter((file) => /\.(m?[jt]s|tsx)$/.test(file));
    const broken = files.flatMap((file) =>
      violations(pack, join(src, file), readFileSync(join(src, file), "utf8")).map((problem) => `${file}: ${problem}`),
    );
    const ours = Object.keys(pack.manifest.dependencies ?? {}).filter((name) => name.startsWith("@kangae/"));
    expect([...broken, ...ours.filter((name) => !mayImport(pack.dir, name))]).toEqual([]);
  });

  it("catch each kind of breach", () => {
    const react = packages.find(({ manifest }) => manifest.name === "@kangae/react");
    const source =
      'import {\n  a,\n} from "@kangae/sqlite";\nexport * from "../../../core/src/agent.js";\nawait import("zod");';
    expect(violations(react, join(root, react.dir, "src/a.ts"), source)).toHaveLength(3);
  });
});
