import type { Selection } from "@kangae/config";
import type { Limits } from "@kangae/core";
import { usageError } from "./exit.js";
import { type Flags, numberFlag } from "./flags.js";

export const CONFIG_FLAGS = {
  config: { value: "FILE", help: "Default: kangae.config.ts, .mjs or .json in this folder" },
  agent: { value: "NAME", help: "An agent of the config file, or a FILE.agent" },
} as const;

export const MODEL_FLAGS = {
  model: { short: "m", value: "PROVIDER:ID", help: "openai:ID, anthropic:ID, ollama:ID or local:ID-or-path" },
  "base-url": { value: "URL", help: "The model's server, when it is not the provider's own" },
  "context-window": { value: "N", help: "The model's window, in tokens" },
} as const;

export const AGENT_FLAGS = {
  strategy: { short: "s", value: "NAME", help: "Default react. Nest them as reflexion/plan-execute" },
  ...MODEL_FLAGS,
  tools: { value: "A,B", help: "Default calculator,clock. `none` for no tools" },
  docs: { value: "DIR", help: "Lets the agent search this folder" },
  env: { value: "FILE", help: "An environment for the agent to act in" },
  playbook: { value: "FILE", help: "What the agent has learned, from kangae learn. `none` for no playbook" },
  verify: { help: "Checks the answer, and feeds a failed check back" },
  "review-plan": { help: "Asks you to approve or edit each plan" },
  ...CONFIG_FLAGS,
} as const;

export const LIMIT_FLAGS = {
  "max-steps": { value: "N", help: "The most model calls. Default 100" },
  "max-cost": { value: "USD", help: "The most to spend" },
  "max-tokens": { value: "N", help: "The most tokens, in and out together" },
  "max-seconds": { value: "N", help: "The longest time to run" },
} as const;

export const OUTPUT_FLAGS = {
  yes: { short: "y", help: "Approves tool calls and plans, except a repeat of a write that is in doubt" },
  json: { help: "Prints the result as one JSON object" },
  quiet: { short: "q", help: "Shows no progress" },
} as const;

/** Holds only what was given, so that it can be laid over another selection. */
export function selectionFrom(flags: Flags<typeof AGENT_FLAGS>): Selection {
  const selection: Selection = {
    agent: flags.agent,
    strategy: flags.strategy,
    model: flags.model,
    baseURL: withoutSecret("--base-url", flags["base-url"]),
    tools: toolNames(withoutSecret("--tools", flags.tools)),
    docs: flags.docs,
    env: flags.env,
    playbook: flags.playbook === "none" ? false : flags.playbook,
    contextWindow: numberFlag("context-window", flags["context-window"], { min: 256 }),
    reviewPlan: flags["review-plan"],
    verify: flags.verify,
  };
  return Object.fromEntries(Object.entries(selection).filter(([, value]) => value !== undefined));
}

export function limitsFrom(flags: Flags<typeof LIMIT_FLAGS>): Limits {
  return {
    modelCalls: numberFlag("max-steps", flags["max-steps"]),
    usd: numberFlag("max-cost", flags["max-cost"]?.replace(/^\$/, ""), { whole: false, min: 0 }),
    tokens: numberFlag("max-tokens", flags["max-tokens"]),
    seconds: numberFlag("max-seconds", flags["max-seconds"]),
  };
}

function toolNames(list: string | undefined): string[] | undefined {
  if (list === "none") return [];
  return list?.split(/[,、，]/).flatMap((name) => name.trim() || []);
}

/** Flags are kept with the run, so that it can be resumed. */
function withoutSecret(flag: string, value: string | undefined): string | undefined {
  const literal = value?.replace(/\$\{\w+\}/g, "") ?? "";
  if (!/:\/\/[^/\s]*:[^/\s@]+@|[?&][\w-]*(key|token|password|secret|sig)[\w-]*=[^&,]/i.test(literal)) return value;
  throw usageError(
    `${flag} holds a password or key, and flags are stored with the run. Put it in a variable, and write '\${NAME}' in single quotes in its place.`,
  );
}
