import { anthropic } from "@kangae/anthropic";
import { auto, verify } from "@kangae/auto";
import { listStrategies, listTools, openProject } from "@kangae/config";
import { contextManager } from "@kangae/context";
import { memoryStore } from "@kangae/core";
import { cot, selfConsistency } from "@kangae/cot";
import { inEnvironment } from "@kangae/environment";
import { local } from "@kangae/local";
import { ollama, openai } from "@kangae/openai";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { reflexion } from "@kangae/reflexion";
import { scriptedModel } from "@kangae/testing";
import { calculator } from "@kangae/tools/calculator";
import { files } from "@kangae/tools/files";
import { shell } from "@kangae/tools/shell";
import { webSearch } from "@kangae/tools/web";
import { treeOfThoughts } from "@kangae/tree-of-thoughts";
import { expect, it, vi } from "vitest";

const world = { reset: () => ({ observation: "" }), step: () => ({ observation: "", reward: 0, done: true }) };

async function select(agent) {
  const config = { agents: { main: { model: scriptedModel([]), ...agent } } };
  return (await openProject({ cwd: import.meta.dirname, config, store: memoryStore() })).select();
}

const strategy = (use, create) => ({ create, agent: (options) => ({ strategy: { use, ...options } }) });
const model = (use, create) => ({ create, agent: (options) => ({ model: { use, ...options } }) });
const tool = (use, create) => ({ create, agent: (options) => ({ tools: [{ use, ...options }] }) });
const KINDS = {
  react: strategy("react", react),
  cot: strategy("cot", cot),
  vote: strategy("self-consistency", (options) => selfConsistency(undefined, options)),
  plan: strategy("plan-execute", planExecute),
  tree: strategy("tree-of-thoughts", treeOfThoughts),
  reflexion: strategy("reflexion", (options) => reflexion(undefined, options)),
  verify: strategy("verify", (options) => verify(undefined, options)),
  auto: strategy("auto", auto),
  openai: model("openai:m", (options) => openai("m", options)),
  anthropic: model("anthropic:m", (options) => anthropic("m", options)),
  ollama: model("ollama:m", (options) => ollama("m", options)),
  local: model("local:a/b", (options) => local("a/b", options)),
  calculator: tool("calculator", calculator),
  files: tool("files", (options) => files({ root: ".", ...options })),
  shell: tool("shell", shell),
  search: tool("web_search", webSearch),
  context: { create: contextManager, agent: (context) => ({ context }) },
  environment: {
    create: (options) => inEnvironment(world, undefined, options),
    agent: (options) => ({ environment: { use: world, ...options } }),
  },
};

it.each([
  ["react", { prompt: {} }, 'react has no option "prompt". Its options are prompts.'],
  ["react", { prompts: { sytem: "" } }, 'react has no option "prompts.sytem". "prompts" takes system,'],
  ["cot", { constructor: 1 }, 'cot has no option "constructor"'],
  ["vote", { samples: "5" }, 'self-consistency: "samples" must be a whole number from 1, not "5".'],
  ["plan", { review: "no" }, 'plan-execute: "review" must be true or false, not "no".'],
  ["plan", { prompts: { planner: "Plan." } }, '"prompts.planner" must be a function, not text.'],
  ["tree", { verdicts: { sure: 1 } }, 'tree-of-thoughts needs the option "verdicts.likely": a number.'],
  ["reflexion", { trials: null }, '"trials" must be a whole number from 1, not null.'],
  ["verify", { retries: Number.NaN }, '"retries" must be a whole number from 0, not NaN.'],
  ["auto", { routes: { cot: { nxt: [] } } }, 'route "cot" has no option "nxt"'],
  ["openai", { baseUrl: "" }, 'openai has no option "baseUrl". Its options are baseURL,'],
  ["openai", { apiKey: 12345 }, 'openai: "apiKey" must be text or a function, not a number.'],
  ["anthropic", { headers: "x-key: hush" }, 'anthropic: "headers" must be an object, not text.'],
  ["ollama", { capabilities: { tool: false } }, 'ollama has no option "capabilities.tool"'],
  ["local", { thread: 2 }, 'local has no option "thread"'],
  ["calculator", { digits: 2 }, 'calculator has no option "digits". It takes none.'],
  ["files", { readonly: true }, 'files has no option "readonly"'],
  ["files", { exclude: "hr" }, 'files: "exclude" must be a list of strings, not text.'],
  ["shell", { allow: ["ls", 1] }, '"allow" must be a list of strings, not a list that holds text and a number.'],
  ["search", { results: 21 }, '"results" must be a whole number from 1 to 20, not 21.'],
  ["context", { window: 1 }, 'context has no option "window"'],
  ["environment", { steps: 1 }, 'environment has no option "steps"'],
])("%s refuses %j in the same words from code and from a config", async (kind, options, words) => {
  const { create, agent } = KINDS[kind];
  const fromCode = await (async () => create(options))().catch((error) => error);
  expect(fromCode).toMatchObject({ code: "invalid_option", message: expect.stringContaining(words) });
  await expect(select(agent(options))).rejects.toMatchObject({ code: "invalid_option", message: fromCode.message });
});

it.each([
  ...listStrategies().map(({ name }) => [name, { strategy: { use: name, misspelt: 1 } }]),
  ...listTools().map(({ name, usage }) => [
    name,
    { tools: [{ use: usage.startsWith(`${name}:`) ? `${name}:.` : name, misspelt: 1 }] },
  ]),
])("the built-in %s checks its options", async (_name, agent) => {
  await expect(select(agent)).rejects.toThrow('has no option "misspelt"');
});

it("a config's exclusions are relative to it, and a window may come from a variable", async () => {
  vi.stubEnv("TEST_WINDOW", "9000");
  const { model } = await select({ model: { use: "openai:m", contextWindow: `\${TEST_WINDOW}` } });
  expect(model.capabilities.contextWindow).toBe(9000);
  await expect(select({ tools: [{ use: "files", exclude: ["."] }] })).rejects.toThrow("which tools may not open");
});
