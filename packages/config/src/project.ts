import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { contextManager } from "@kangae/context";
import {
  type Agent,
  type AgentOptions,
  createAgent,
  kangaeError,
  type Model,
  type Store,
  type Strategy,
  type Tool,
} from "@kangae/core";
import type { McpConnection } from "@kangae/mcp";
import { agentForFile, loadScript } from "./agent-script.js";
import { agentTools, type ToolSources } from "./agent-tools.js";
import { loadEnvironment } from "./environment.js";
import { checkConfig, findConfigFile, readConfigFile } from "./file.js";
import { defaultStore } from "./home.js";
import { resolveHooks } from "./hooks.js";
import { absentModel, defaultModel, replySettings, resolveModel } from "./models.js";
import { isNamed } from "./named.js";
import { playbookLoader } from "./playbooks.js";
import { asksForReview, resolveStrategy } from "./resolve-strategy.js";
import { DEFAULT_STRATEGY } from "./strategies.js";
import type { AgentConfig, Config, Named } from "./types.js";

/** Which agent to build, and what to change about it. Plain JSON, so that a run can keep it and be resumed from it. */
export type Selection = {
  agent?: string;
  strategy?: string;
  model?: string;
  baseURL?: string;
  /** Replaces the agent's tools. An empty list leaves it none. */
  tools?: string[];
  docs?: string;
  /** A playbook file, in place of the agent's. `false` gives it none. */
  playbook?: string | false;
  /** The module of an environment. */
  env?: string;
  contextWindow?: number;
  reviewPlan?: boolean;
  verify?: boolean;
};

export interface Selected {
  agent: Agent;
  /** What the agent was made from. */
  options: AgentOptions;
  description?: string;
  model: Model;
  strategy: Strategy;
  tools: readonly Tool[];
  /** Whether the agent has a schema for its answer. */
  hasOutput: boolean;
  /** Whether its config or the selection has a person review its plans. */
  reviewsPlans: boolean;
  /** Builds this agent again later, whatever the defaults have become. */
  selection: Selection;
  /** Why this model, when neither the selection nor the config named one. */
  modelReason?: string;
  environmentFile?: string;
  /** For an Agent Script agent: its opening message, and the files that it was made from. */
  script?: { welcome?: string; files: string[] };
}

export interface ProjectOptions {
  cwd: string;
  /** Default: `kangae.config.ts`, `.mjs` or `.json` in `cwd`, if there is one. `false` reads none, and an object stands for one. */
  config?: string | false | Config;
  /** For agents that name none. Default: the SQLite store under `KANGAE_HOME`. */
  store?: Store;
  /** For replays: no model that is given by name is set up, so none needs a key or a variable. */
  offline?: boolean;
  /** A stored run holds what its playbook gave it, so one that cannot be read is then a notice and not an error. */
  isResuming?: boolean;
  /** Gives a model to use in place of each. `settings` is what decides its replies besides its id and the request. */
  wrapModel?(model: Model, settings: unknown): Model;
  /** Default: a line on stderr. */
  onNotice?(message: string): void;
}

/** A config file, or the lack of one, with the models and connections that its agents share. */
export interface Project {
  configFile?: string;
  agentNames: string[];
  store: Store;
  select(selection?: Selection): Promise<Selected>;
  /** Ends MCP connections, sends waiting spans, and closes the store if the project opened it. */
  close(): Promise<void>;
}

export async function openProject(options: ProjectOptions): Promise<Project> {
  const { cwd, onNotice = (message: string): void => console.error(message) } = options;
  const { config: source } = options;
  const configFile = source === undefined || typeof source === "string" ? findConfigFile(cwd, source) : undefined;
  const inCode = typeof source === "object" ? checkConfig(source, "the config") : {};
  const { agents = {}, mcpServers = {} }: Config = configFile ? await readConfigFile(configFile, onNotice) : inCode;
  const configDir = configFile ? dirname(configFile) : cwd;
  const wantsTraces = process.env.OTEL_EXPORTER_OTLP_ENDPOINT || process.env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  const telemetry = wantsTraces ? await (await import("@kangae/otel")).startTelemetry({ onNotice }) : undefined;
  const ownStore = options.store ? undefined : defaultStore();
  const store = (options.store ?? ownStore) as Store;
  const connections = new Map<string, Promise<McpConnection>>();
  const models = new Map<string, Promise<Model>>();
  const noticed = new Set<string>();
  const playbookFor = playbookLoader(options.isResuming ? noticeOnce : undefined);

  /** An agent may be built many times, and its script's warnings need saying once. */
  function noticeOnce(message: string): void {
    if (!noticed.has(message)) onNotice(message);
    noticed.add(message);
  }

  async function mcpTools(name: string): Promise<Tool[]> {
    const server = Object.hasOwn(mcpServers, name) ? mcpServers[name] : undefined;
    if (!server)
      throw kangaeError("unknown_tool", `There is no MCP server "${name}". Add it to mcpServers in a config file.`);
    const connect = async (): Promise<McpConnection> =>
      (await import("@kangae/mcp")).connectMcp({ [name]: server }, { cwd: configDir });
    return (await once(connections, name, connect)).tools;
  }

  /** A model that the config made itself does not show its options, so the file and its place there stand for them. */
  function settingsOf(given: Named | Model): unknown {
    if (isNamed(given)) return replySettings(given);
    const made = Object.values(agents).flatMap(({ model, models = {} }) => [model, ...Object.values(models)]);
    return [configFile && readFileSync(configFile, "utf8"), made.indexOf(given)];
  }

  /** Shared, because a local model that is made twice is loaded twice. */
  function modelFor(given: Named | Model, dir: string, { baseURL, contextWindow }: Selection = {}): Promise<Model> {
    if (options.offline && isNamed(given)) return Promise.resolve(absentModel);
    async function create(): Promise<Model> {
      const model = await resolveModel(given, dir, { baseURL, contextWindow });
      return options.wrapModel?.(model, [settingsOf(given), baseURL, contextWindow]) ?? model;
    }
    return isNamed(given) ? once(models, JSON.stringify([given, dir, baseURL, contextWindow]), create) : create();
  }

  async function select(selection: Selection, callers: readonly string[]): Promise<Selected> {
    const fromFile = agentForFile(selection.agent, agents, { cwd, configDir });
    const name = fromFile?.name ?? agentName(agents, selection.agent, configFile);
    const entry: AgentConfig = fromFile?.config ?? ((name !== undefined && agents[name]) || {});
    const { description, script: scriptConfig, environment: environmentConfig, ...config } = entry;
    if (scriptConfig !== undefined && (selection.strategy ?? config.strategy)) {
      throw kangaeError("invalid_config", `Agent "${name}" runs a script, so it takes no strategy. Remove that.`);
    }
    const environment = await loadEnvironment(environmentConfig, selection.env, { cwd, configDir });
    if (scriptConfig !== undefined && environment) {
      throw kangaeError("invalid_config", `Agent "${name}" runs a script, so it takes no environment. Remove that.`);
    }
    const fallback = selection.model || config.model ? undefined : defaultModel();
    const modelName = selection.model ?? fallback?.name;
    const model = await modelFor(modelName ?? (config.model as Named), modelName ? cwd : configDir, selection);
    const roles = await Promise.all(
      Object.entries(config.models ?? {}).map(async ([role, given]) => [role, await modelFor(given, configDir)]),
    );

    const named = await resolveStrategy(selection.strategy ?? config.strategy ?? DEFAULT_STRATEGY, {
      dir: selection.strategy ? cwd : configDir,
      reviewPlan: selection.reviewPlan,
      keepsReview: selection.strategy !== undefined && asksForReview(config.strategy),
      inEnvironment: environment?.around,
    });
    const sources: ToolSources = {
      configDir,
      cwd,
      mcpServerNames: Object.keys(mcpServers),
      mcpTools,
      agentTool: (other, description) => agentTool(other, description, selection, [...callers, name ?? ""]),
      onNotice,
    };
    // Nobody asked for the default tools, so a strategy that calls none is not given them, and not warned about.
    // Nor is one that acts in an environment.
    const needsNone = named.usesTools === false || named.isRewarded;
    const listed = config.tools ?? (needsNone && scriptConfig === undefined ? [] : undefined);
    const tools = await agentTools(listed, selection, sources);
    const wiring = { configDir, cwd, tools, areToolsReplaced: selection.tools !== undefined, onNotice: noticeOnce };
    const script = scriptConfig === undefined ? undefined : await loadScript(scriptConfig, wiring);
    const chosen = script?.strategy ?? named;
    const strategy = selection.verify ? await resolveStrategy({ use: "verify", child: chosen }, { dir: cwd }) : chosen;
    const agentOptions: AgentOptions = {
      name,
      store,
      readDocument: async (...given) => (await import("@kangae/tools/documents")).readDocument(...given),
      ...config,
      model,
      models: Object.fromEntries(roles),
      strategy,
      tools,
      hooks: await resolveHooks(config.hooks, configDir),
      context: contextFor(config.context, selection.contextWindow),
      playbook: await playbookFor(selection.playbook ?? config.playbook, selection.playbook ? cwd : configDir),
    };
    const agent = createAgent(agentOptions);
    return {
      agent: telemetry?.trace(agent) ?? agent,
      options: agentOptions,
      description,
      model,
      strategy,
      tools,
      hasOutput: config.output !== undefined,
      reviewsPlans: Boolean(selection.reviewPlan) || asksForReview(config.strategy),
      selection: { ...selection, agent: name, model: modelName },
      modelReason: fallback?.reason,
      environmentFile: environment?.file,
      script: script && { welcome: script.strategy.welcome, files: script.files },
    };
  }

  async function agentTool(
    name: string,
    description: string | undefined,
    { model, baseURL, contextWindow }: Selection,
    callers: readonly string[],
  ): Promise<Tool> {
    if (callers.includes(name)) {
      throw kangaeError("invalid_config", `Agents use each other in a circle: ${[...callers, name].join(" → ")}.`);
    }
    const inherited = agents[name]?.model ? {} : { model, baseURL, contextWindow };
    const { agent } = await select({ agent: name, ...inherited }, callers);
    return agent.asTool({ name, description: description ?? `Hands a task to the ${name} agent.` });
  }

  return {
    configFile,
    agentNames: Object.keys(agents),
    store,
    select: (selection = {}) => select(selection, []),
    async close(): Promise<void> {
      await Promise.allSettled([...connections.values()].map(async (connection) => (await connection).close()));
      await telemetry?.close();
      await ownStore?.close();
    },
  };
}

function once<Value>(cache: Map<string, Promise<Value>>, key: string, create: () => Promise<Value>): Promise<Value> {
  const value = cache.get(key) ?? create();
  cache.set(key, value);
  // A server that was down may be up by the next try.
  value.catch(() => cache.delete(key));
  return value;
}

/** Nothing stands for the built-in agent, which is what there is when no config names any. */
function agentName(
  agents: Record<string, AgentConfig>,
  wanted: string | undefined,
  file: string | undefined,
): string | undefined {
  const names = Object.keys(agents);
  if (wanted !== undefined) {
    if (names.includes(wanted)) return wanted;
    const known = file
      ? `${file} has: ${names.join(", ") || "none"}.`
      : "No config file was found; name one with --config.";
    throw kangaeError("unknown_agent", `There is no agent "${wanted}". ${known}`);
  }
  if (names.length <= 1) return names[0];
  if (names.includes("default")) return "default";
  throw kangaeError("unknown_agent", `${file} has several agents. Choose one with --agent: ${names.join(", ")}.`);
}

function contextFor(
  given: AgentConfig["context"],
  contextWindow: number | undefined,
): ReturnType<typeof contextManager> | undefined {
  if (given === false) return undefined;
  if (typeof given === "function") return given;
  return contextManager({ ...given, ...(contextWindow && { contextWindow }) });
}
