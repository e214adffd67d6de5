import { defaultLimits, mergeLimits } from "./engine/limits.js";
import type { Guard, PreparedTool } from "./engine/scope-parts.js";
import { kangaeError } from "./errors.js";
import { listHooks } from "./hooks/list.js";
import { memoryStore } from "./memory-store.js";
import { checkPlaybook } from "./playbook/guide.js";
import { prepareTools, runsPrograms } from "./tools/prepare.js";
import type { AgentOptions } from "./types/agent.js";
import type { Store } from "./types/store.js";
import { compileOutputSchema } from "./values/output.js";

const OPTIONS: readonly (keyof AgentOptions)[] = [
  "name",
  "instructions",
  "requestVars",
  "model",
  "models",
  "strategy",
  "tools",
  "output",
  "hooks",
  "playbook",
  "context",
  "store",
  "readDocument",
  "limits",
  "retry",
  "repeatLimit",
];
const RETRY_OPTIONS = ["attempts", "baseDelayMs", "maxDelayMs", "stallMs"];

/** An agent's options, checked and with their defaults. */
export interface Definition extends Omit<AgentOptions, "tools" | "hooks"> {
  guard: Guard;
  name: string;
  tools: ReadonlyMap<string, PreparedTool>;
  store: Store;
  repeatLimit: number;
}

export function defineAgent(options: AgentOptions): Definition {
  const unknown = Object.keys(options ?? {}).find((key) => !OPTIONS.includes(key as keyof AgentOptions));
  if (unknown) throw invalid(`There is no agent option "${unknown}". The options are ${OPTIONS.join(", ")}.`);
  const {
    name = "agent",
    instructions = "",
    requestVars = [],
    model,
    models = {},
    strategy,
    repeatLimit = 2,
    retry = {},
  } = options ?? {};

  for (const [key, candidate] of [["model", model] as const, ...Object.entries(models)]) {
    if (typeof candidate?.stream !== "function")
      throw invalid(`"${key}" must be a model, such as openai("gpt-6-luna").`);
  }
  if (typeof strategy?.run !== "function" || typeof strategy.name !== "string" || !strategy.name) {
    throw invalid('"strategy" must be a strategy, such as react(): an object with a name and a run function.');
  }
  if (typeof instructions !== "string" && typeof instructions !== "function") {
    throw invalid('"instructions" must be a string, or a function that returns one.');
  }
  if (!Array.isArray(requestVars) || requestVars.some((key) => typeof key !== "string")) {
    throw invalid('"requestVars" must be a list of keys, such as ["locale"].');
  }
  if (typeof repeatLimit !== "number" || !(repeatLimit >= 1)) throw invalid('"repeatLimit" must be 1 or more.');
  if (options.readDocument && typeof options.readDocument !== "function")
    throw invalid('"readDocument" must be a function.');
  if (options.context && typeof options.context !== "function") throw invalid('"context" must be a contextManager().');
  for (const [key, value] of Object.entries(retry)) {
    if (!RETRY_OPTIONS.includes(key)) throw invalid(`"retry" takes ${RETRY_OPTIONS.join(", ")}, not "${key}".`);
    if (value !== undefined && !(value >= 0)) throw invalid(`"retry.${key}" must be a number, 0 or more.`);
  }
  if (options.playbook !== undefined) checkPlaybook(options.playbook);
  if (options.output) compileOutputSchema(options.output);

  const tools = prepareTools(options.tools ?? []);
  return {
    ...options,
    name,
    guard: { agent: name, hooks: listHooks(options.hooks) },
    repeatLimit,
    tools,
    store: options.store ?? memoryStore(),
    limits: mergeLimits(defaultLimits(runsPrograms(options.tools ?? [])), options.limits),
  };
}

function invalid(message: string): Error {
  return kangaeError("invalid_option", message);
}
