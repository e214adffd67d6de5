import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { openProject } from "@kangae/config";
import { memoryStore } from "@kangae/core";
import { mockServer } from "@kangae/testing/mocks";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

async function project(files, config = undefined) {
  const cwd = mkdtempSync(join(tmpdir(), "kangae-config-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  for (const name of ["KANGAE_MODEL", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"]) vi.stubEnv(name, "");
  for (const name of ["KANGAE_HOME", "KANGAE_MODELS"]) vi.stubEnv(name, join(cwd, ".home"));
  return openProject({ cwd, config, store: memoryStore() });
}

const withAgent = (main, files = {}) => project({ "kangae.config.json": { agents: { main } }, ...files });
const toolNames = async (opened, selection) => (await opened.select(selection)).tools.map(({ name }) => name);
const saying = (word) =>
  `({ child, to = "" }) => ({ name: "say", run: async () => ({ answer: "${word}" + to + (child?.name ?? "") }) })`;

describe("the model", () => {
  it("is the flag's, else the config's, else KANGAE_MODEL's, else a keyed provider's, else the local one", async () => {
    const configured = await withAgent({ model: "ollama:config" });
    const bare = await project({});
    const chosen = async (opened, selection) => {
      const { model } = await opened.select(selection);
      return `${model.provider}:${model.id}`;
    };
    expect(await chosen(bare)).toMatch(/^local:Qwen/);
    vi.stubEnv("OPENAI_API_KEY", "key");
    expect(await chosen(bare)).toMatch(/^openai:/);
    vi.stubEnv("KANGAE_MODEL", "ollama:qwen3:8b");
    expect([await chosen(bare), await chosen(configured)]).toEqual(["ollama:qwen3:8b", "ollama:config"]);
    expect(await chosen(configured, { model: "anthropic:flag" })).toBe("anthropic:flag");
  });

  it("of a role is refused, leaving no stray rejection to end the process", async () => {
    const opened = await withAgent({ model: "ollama:main", models: { planner: "nowhere:big" }, strategy: "nothing" });
    await expect(opened.select()).rejects.toMatchObject({ code: "unknown_model" });
  });

  it("takes secrets from variables, and names one that is missing", async () => {
    const server = await mockServer("chat", ["Hello."], { apiKey: "s3cret" });
    onTestFinished(() => server.close());
    const opened = await withAgent({ model: { use: "openai:m", baseURL: server.baseURL, apiKey: `\${SHOP_KEY}` } });
    await expect(opened.select()).rejects.toThrow("SHOP_KEY is not set");
    vi.stubEnv("SHOP_KEY", "s3cret");
    expect((await (await opened.select()).agent.run("hi")).answer).toBe("Hello.");
  });
});

describe("a config file", () => {
  const json = JSON.stringify({ agents: { 経理: {} } }, null, 2);

  it.each([
    ["kangae.config.ts", 'const name: string = "経理";\nexport default { agents: { [name]: {} } };'],
    ["kangae.config.mjs", `export default ${json}`],
    ["kangae.config.json", `\ufeff${json.replaceAll("\n", "\r\n")}`],
    ["kangae.config.json", Buffer.from(`\ufeff${json}`, "utf16le")],
  ])("is found as %s, and its lone agent is the default", async (name, content) => {
    expect((await (await project({ [name]: content })).select()).agent.name).toBe("経理");
  });

  it.each([
    [{ tools: [{ use: "shell", needsApproval: false }] }, /can only be true/],
    [{ tools: ["sql"] }, /write sql:SOURCE/],
    [{ tools: ["agent:main"] }, /in a circle: main → main/],
    [{ tools: ["mcp:crm"] }, /no MCP server "crm"/],
    [{ strategy: "react/react" }, /takes no other strategy/],
    [{ strategy: "data:text/javascript,1" }, /Unknown strategy/],
  ])("is refused with %j", async (agent, message) => {
    await expect((await withAgent(agent)).select()).rejects.toThrow(message);
  });
});

describe("tools", () => {
  it("are the calculator and the clock unless something says otherwise", async () => {
    const opened = await project({ "notes/a.md": "a" });
    expect(await toolNames(opened)).toEqual(["calculator", "clock"]);
    expect(await toolNames(opened, { tools: [], docs: "notes" })).toEqual(["search_docs"]);
  });

  it("named by a flag keep their options, with paths relative to the config file", async () => {
    const agents = { main: { tools: ["clock", { use: "files", root: "data", readOnly: true }] } };
    const opened = await project({ "sub/k.json": { agents }, "sub/data/a.txt": "a" }, "sub/k.json");
    expect(await toolNames(opened, { tools: ["files"] })).toEqual([
      "read_file",
      "list_files",
      "find_files",
      "grep_files",
    ]);
  });

  it("can be put behind approval, and can be other agents", async () => {
    const agents = { default: { tools: [{ use: "web_fetch", needsApproval: true }, "agent:clerk"] }, clerk: {} };
    const { tools } = await (await project({ "kangae.config.json": { agents } })).select();
    expect(tools).toMatchObject([{ name: "web_fetch", needsApproval: true }, { name: "clerk" }]);
  });
});

describe("an outside strategy", () => {
  const esm = (name) => ({ name, type: "module", exports: { ".": { import: "./lib.js" } } });
  const files = {
    "node_modules/@acme/say/package.json": esm("@acme/say"),
    "node_modules/@acme/say/lib.js": `export default ${saying("installed ")}`,
    "mine/package.json": esm("mine"),
    "mine/lib.js": `export default ${saying("folder ")}`,
    "say.ts": `export default ${saying("file ")}`,
  };

  it.each([
    ["@acme/say", "installed "],
    ["@acme/say/plan-execute/react-text", "installed plan-execute"],
    ["./mine", "folder "],
    [{ use: "./say.ts", to: "you ", child: "react" }, "file you react"],
  ])("loads as %j", async (strategy, answer) => {
    const { agent } = await (await withAgent({ strategy }, files)).select();
    expect((await agent.run("go")).answer).toBe(answer);
  });
});
