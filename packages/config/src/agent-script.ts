import { existsSync, statSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import type { AgentScript, MappedTarget, Target } from "@kangae/agent-script";
import { kangaeError, type Tool } from "@kangae/core";
import { readText } from "./env.js";
import { parseJson } from "./file.js";
import { checkOptionNames, withVariables } from "./named.js";
import type { AgentConfig, ScriptConfig } from "./types.js";

const OPTIONS = ["file", "targets", "fixtures", "salesforce", "variables", "prompts"];
const MAX_FILE_BYTES = 5_000_000;
const MAX_WARNINGS_SHOWN = 5;

export interface ScriptWiring {
  /** Paths in the config are relative to the first, and are shown relative to the second. */
  configDir: string;
  cwd: string;
  /** The agent's tools. The model is never offered them: they are what targets can be mapped to. */
  tools: readonly Tool[];
  /** `--tools` has replaced them, so a tool that the config names may rightly be missing. */
  areToolsReplaced: boolean;
  onNotice(message: string): void;
}

/**
 * What `--agent FILE.agent` stands for: the configured agent that runs that file, or else an agent with just the
 * script and the `FILE.fixtures.json` beside it. Any other name gives nothing.
 */
export function agentForFile(
  wanted: string | undefined,
  agents: Record<string, AgentConfig>,
  { cwd, configDir }: Pick<ScriptWiring, "cwd" | "configDir">,
): { name: string; config: AgentConfig } | undefined {
  if (!wanted || !/\.agent$/i.test(wanted) || Object.hasOwn(agents, wanted)) return undefined;
  const file = resolve(cwd, wanted);
  const [configured, ...others] = Object.entries(agents).filter(
    ([, { script }]) => script !== undefined && resolve(configDir, settingsOf(script).file) === file,
  );
  if (configured && others.length > 0) {
    const names = [configured, ...others].map(([name]) => name).join(", ");
    throw kangaeError("unknown_agent", `Several agents run ${wanted}. Choose one with --agent: ${names}.`);
  }
  if (configured) return { name: configured[0], config: configured[1] };
  const beside = file.replace(/\.agent$/i, ".fixtures.json");
  const script = { file, fixtures: existsSync(beside) ? beside : undefined };
  return { name: wanted, config: { name: basename(file).replace(/\.agent$/i, ""), script } };
}

/** The script as a strategy, with the files that it was made from. What will not work is told to `onNotice`. */
export async function loadScript(
  given: string | ScriptConfig,
  wiring: ScriptWiring,
): Promise<{ strategy: AgentScript; files: string[] }> {
  const { agentScript, salesforce } = await import("@kangae/agent-script");
  const settings = settingsOf(given);
  const file = resolve(wiring.configDir, settings.file);
  const source = readScriptFile(file);
  const fixturesFile = settings.fixtures === undefined ? undefined : resolve(wiring.configDir, settings.fixtures);
  const fixed = fixturesFile ? await readFixtures(fixturesFile) : {};
  const org = settings.salesforce && salesforce(settings.salesforce === true ? {} : withVariables(settings.salesforce));

  const listed = Object.entries(settings.targets ?? {});
  const targets = Object.fromEntries(listed.flatMap(([name, target]) => targetEntry(name, target, wiring)));
  const isListed = (target: string): boolean => listed.some(([name]) => name === target);
  const faked = Object.entries(fixed).filter(([target]) => !isListed(target));
  function otherTargets(target: string): Tool | undefined {
    if (isListed(target)) return undefined;
    return wiring.tools.find(({ name }) => target.endsWith(`://${name}`)) ?? (org ? org(target) : undefined);
  }

  const shown = relative(wiring.cwd, file);
  const strategy = agentScript(source, {
    file: shown,
    targets: { ...Object.fromEntries(faked), ...targets },
    otherTargets,
    variables: settings.variables,
    prompts: settings.prompts,
  });
  if (fixturesFile && faked.length > 0) {
    const names = faked.map(([target]) => target).join(", ");
    wiring.onNotice(`Fixed outputs from ${relative(wiring.cwd, fixturesFile)} stand in for ${names}.`);
  }
  for (const notice of noticesOf(strategy, shown)) wiring.onNotice(notice);
  return { strategy, files: fixturesFile ? [file, fixturesFile] : [file] };
}

/** The text of a script or its fixtures, in whatever encoding it was saved. */
export function readScriptFile(file: string): string {
  const stats = existsSync(file) ? statSync(file) : undefined;
  if (!stats?.isFile()) throw kangaeError("file_not_found", `There is no file at ${file}.`);
  if (stats.size > MAX_FILE_BYTES) throw invalid(`${file} is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
  return readText(file);
}

function settingsOf(given: string | ScriptConfig): ScriptConfig {
  const settings = typeof given === "string" ? { file: given } : given;
  checkOptionNames(Object(settings), OPTIONS, '"script"');
  if (typeof settings?.file !== "string") throw invalid('"script" must be a path, or { file, targets, ... }.');
  if (typeof (settings.fixtures ?? "") !== "string") throw invalid('"fixtures" must be the path of a JSON file.');
  const wrong = (["targets", "variables", "prompts"] as const).find(
    (key) => typeof (settings[key] ?? {}) !== "object" || Array.isArray(settings[key]),
  );
  if (wrong) throw invalid(`"${wrong}" of "script" must be an object: { NAME: ... }.`);
  return settings;
}

async function readFixtures(file: string): Promise<Record<string, Tool>> {
  const { fixtures } = await import("@kangae/agent-script");
  const text = readScriptFile(file);
  try {
    return fixtures(await parseJson(text));
  } catch (error) {
    throw kangaeError("invalid_fixtures", `${file} cannot be used: ${(error as Error).message}`);
  }
}

function targetEntry(
  name: string,
  given: NonNullable<ScriptConfig["targets"]>[string],
  { tools, areToolsReplaced }: ScriptWiring,
): [string, Target][] {
  const mapping = typeof given === "string" ? { tool: given } : given;
  const toolName = Object(mapping).tool;
  if (toolName !== undefined) checkOptionNames(mapping, ["tool", "inputs", "outputs"], `Target ${name}`);
  if (typeof toolName !== "string") return [[name, mapping as Target]];
  const tool = tools.find((each) => each.name === toolName);
  if (tool) return [[name, { ...(mapping as MappedTarget), tool }]];
  if (areToolsReplaced) return [];
  const names = tools.map((each) => each.name).join(", ") || "none";
  throw kangaeError("unknown_tool", `${name} is mapped to "${toolName}", but the agent's tools are: ${names}.`);
}

function noticesOf({ warnings, unmapped }: AgentScript, file: string): string[] {
  const notices = warnings
    .slice(0, MAX_WARNINGS_SHOWN)
    .map(({ line, message, code }) => `Warning: ${file}:${line}: ${message} [${code}]`);
  const more = warnings.length - MAX_WARNINGS_SHOWN;
  if (more > 0) notices.push(`Warning: ${file} has ${more} more. kangae check lists them all.`);
  if (unmapped.length > 0) {
    const advice = "Map them under script.targets in a config file, or give them fixtures.";
    notices.push(`Warning: nothing performs ${unmapped.join(", ")}, so those actions will fail. ${advice}`);
  }
  return notices;
}

function invalid(message: string): Error {
  return kangaeError("invalid_config", message);
}
