import type { AgentScriptOptions, MappedTarget, SalesforceOptions, Target } from "@kangae/agent-script";
import type { ContextOptions } from "@kangae/context";
import type { AgentOptions, ContextManager, Model, Playbook, Strategy, Tool } from "@kangae/core";
import type { Environment, EnvironmentOptions } from "@kangae/environment";
import type { McpServerConfig } from "@kangae/mcp";

/** A name, or `{ use: name }` with the options of the thing that it names. */
export type Named = string | { use: string; [option: string]: unknown };

/** The options of `createAgent`, where models, the strategy and tools may be given by name. */
export interface AgentConfig
  extends Omit<AgentOptions, "model" | "models" | "strategy" | "tools" | "context" | "playbook"> {
  /** What the agent is for, as `kangae mcp` tells its client. */
  description?: string;
  model?: Named | Model;
  models?: Record<string, Named | Model>;
  strategy?: Named | Strategy;
  /** A world to act in, or its module. It goes inside `reflexion`, `verify` and `self-consistency`, and around the rest. */
  environment?: EnvironmentGiven | ({ use: EnvironmentGiven } & EnvironmentOptions);
  /** An Agent Script file to run, in place of a strategy. */
  script?: string | ScriptConfig;
  tools?: readonly (Named | Tool)[];
  /** A playbook, or its file. */
  playbook?: string | Playbook;
  /** On by default. */
  context?: false | ContextOptions | ContextManager;
}

type EnvironmentGiven = string | Environment | (() => Environment | Promise<Environment>);

export interface ScriptConfig extends Pick<AgentScriptOptions, "variables" | "prompts"> {
  file: string;
  /** What performs each target. A string names one of the agent's tools. */
  targets?: Record<string, string | Target | (Omit<MappedTarget, "tool"> & { tool: string })>;
  /** A JSON file of fixed outputs, for targets that `targets` lacks. */
  fixtures?: string;
  /** Sends the remaining `flow://` and `apex://` targets to an org. `true` takes its settings from the environment. */
  salesforce?: boolean | SalesforceOptions;
}

export interface Config {
  agents?: Record<string, AgentConfig>;
  mcpServers?: Record<string, McpServerConfig>;
}
