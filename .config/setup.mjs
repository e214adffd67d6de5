// Installs and builds, each only when its inputs have changed. Plain JavaScript, because it runs before any install.
// Everything it prints goes to stderr, so that `npm start` keeps stdout for the answer.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, workspacePackages } from "./workspace.mjs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Kangae needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const dirs = workspacePackages().map(({ dir }) => dir);

// `npm install --global` passes its settings down, and pnpm would take them for its own.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|force)$/i.test(name));
const env = { ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: "1", npm_config_update_notifier: "false" };

function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
    env,
    shell: process.platform === "win32",
  });
  if (status !== 0) process.exit(status ?? 1);
}

function turbo(task) {
  pnpm("exec", "turbo", "run", task, "--output-logs=errors-only");
}

function digest(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

function whenChanged(name, files, outputs, work) {
  const stamp = join(root, "node_modules", `.kangae-${name}`);
  const complete = outputs.every((output) => existsSync(join(root, output)));
  if (complete && existsSync(stamp) && readFileSync(stamp, "utf8") === digest(files)) return;
  work();
  writeFileSync(stamp, digest(files));
}

const manifests = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...dirs.map((d) => `${d}/package.json`)];
const sources = dirs.flatMap((dir) => [
  ...readdirSync(join(root, dir))
    .filter((file) => /^tsconfig\.json$|\.config\./.test(file))
    .map((file) => join(dir, file)),
  ...readdirSync(join(root, dir, "src"), { recursive: true })
    .filter((file) => /\.\w+$/.test(file))
    .map((file) => join(dir, "src", file)),
]);

whenChanged("installed", manifests, [], () =>
  pnpm("install", "--reporter=append-only", "--config.confirm-modules-purge=false"),
);
whenChanged(
  "built",
  [...manifests, ".config/tsconfig.base.json", ...sources],
  dirs.map((dir) => `${dir}/dist`),
  () => turbo("build"),
);

const extras = {
  typecheck: () => turbo("typecheck"),
  /** One tarball for each package, for installing into other projects. */
  pack() {
    const destination = resolve(process.argv[3] ?? join(root, "packs"));
    pnpm(
      "--recursive",
      "--filter",
      "!@kangae/bench",
      "--filter",
      "!./docs/**",
      "pack",
      "--pack-destination",
      destination,
      "--reporter=silent",
    );
    console.error(`The packages are in ${destination}.`);
  },
  /**
   * What `npm install git+...` installs: the command with its locked dependencies inside it. It is built on the machine
   * that will run it, so the native modules are the right ones, and nothing needs bundling.
   */
  standalone() {
    rmSync(join(root, "dist"), { recursive: true, force: true });
    // npm packs no symbolic links, and hangs on hard ones.
    const flat = ["node-linker=hoisted", "inject-workspace-packages=true", "package-import-method=copy"].map(
      (setting) => `--config.${setting}`,
    );
    pnpm("--filter", "kangae", "deploy", "--prod", ...flat, "--reporter=append-only", "dist");
  },
};
extras[process.argv[2]]?.();
