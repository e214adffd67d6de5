import { join, resolve } from "node:path";
import { kangaeError, type Tool } from "@kangae/core";
import { homeDir } from "./home.js";
import { checkOptionNames, nameAndOptions, type Options, splitName, withVariables } from "./named.js";
import type { Named } from "./types.js";

export const DEFAULT_TOOLS = ["calculator", "clock"];

export interface ToolWiring {
  /** What relative paths are relative to. */
  dir: string;
  onNotice(message: string): void;
}

interface ToolFamily {
  description: string;
  options: readonly string[];
  /** The option that `name:VALUE` sets. A path is made absolute, and without a `fallback` it must be given. */
  main?: { option: string; hint: string; isPath?: boolean; fallback?: string };
  create(options: Options, wiring: ToolWiring): Promise<Tool | Tool[]>;
}

/** Each is imported only when it is chosen. */
const FAMILIES: Record<string, ToolFamily> = {
  calculator: {
    description: "Exact arithmetic",
    options: [],
    create: async () => (await import("@kangae/tools/calculator")).calculator(),
  },
  clock: {
    description: "The date and time",
    options: ["timeZone"],
    main: { option: "timeZone", hint: "ZONE" },
    create: async (options) => (await import("@kangae/tools/clock")).clock(options),
  },
  ask_user: {
    description: "Asks you for a missing value",
    options: [],
    create: async () => (await import("@kangae/tools/ask-user")).askUser(),
  },
  search_docs: {
    description: "Searches a folder of text, Markdown, PDF, Word, Excel, PowerPoint, CSV and HTML files",
    options: ["dir", "indexDir", "maxResults"],
    main: { option: "dir", hint: "DIR", isPath: true },
    create: async ({ indexDir = join(homeDir(), "indexes"), ...options }, { dir, onNotice }) =>
      (await import("@kangae/tools/docs")).searchDocs({
        ...options,
        indexDir: resolve(dir, indexDir),
        exclude: privateFolders(),
        onWarning: onNotice,
      }),
  },
  files: {
    description: "Reads and searches files under a folder, and with approval writes them",
    options: ["root", "readOnly", "showSecrets"],
    main: { option: "root", hint: "DIR", isPath: true, fallback: "." },
    create: async (options, { onNotice }) =>
      (await import("@kangae/tools/files")).files({ ...options, exclude: privateFolders(), onWarning: onNotice }),
  },
  shell: {
    description: "Runs commands, with approval. It is not a sandbox",
    options: ["cwd", "allow", "env", "timeoutMs"],
    main: { option: "cwd", hint: "DIR", isPath: true, fallback: "." },
    create: async (options) => (await import("@kangae/tools/shell")).shell(options),
  },
  code: {
    description: "Runs JavaScript with no access to the machine",
    options: ["timeoutMs", "memoryMb", "tools"],
    create: async (options) => (await import("@kangae/tools/code")).code(options),
  },
  web_search: {
    description: "Searches the web through SearXNG, Brave or Tavily",
    options: ["provider", "baseURL", "keyVariable", "results"],
    main: { option: "provider", hint: "PROVIDER" },
    create: async (options) => (await import("@kangae/tools/web")).webSearch(options),
  },
  web_fetch: {
    description: "Reads a public web page as Markdown",
    options: ["allow", "only", "maxCharacters", "timeoutMs"],
    create: async (options, { onNotice }) =>
      (await import("@kangae/tools/web")).webFetch({ ...options, onWarning: onNotice }),
  },
  wikipedia: {
    description: "Search and Lookup on Wikipedia",
    options: ["language", "contact", "baseURL"],
    main: { option: "language", hint: "LANGUAGE" },
    create: async (options) => (await import("@kangae/tools/wikipedia")).wikipedia(options),
  },
  sql: {
    description: "Read-only queries on SQLite, PostgreSQL, CSV files or workbooks",
    options: ["source", "name", "maxRows", "timeoutMs", "allowSuperuser"],
    main: { option: "source", hint: "SOURCE", isPath: true },
    create: async (options, { onNotice }) =>
      (await import("@kangae/tools/sql")).sql({ ...options, onWarning: onNotice }),
  },
  openapi: {
    description: "The operations of an OpenAPI document; all but GET need approval",
    options: ["document", "baseURL", "operations", "auth", "timeoutMs"],
    main: { option: "document", hint: "DOCUMENT", isPath: true },
    create: async (options) => (await import("@kangae/tools/openapi")).openapi(options),
  },
};

export function listTools(): { name: string; usage: string; description: string; isDefault: boolean }[] {
  return Object.entries(FAMILIES).map(([name, { description, main }]) => {
    const isRequired = main?.isPath && !main.fallback;
    const usage = main ? name + (isRequired ? `:${main.hint}` : `[:${main.hint}]`) : name;
    return { name, usage, description, isDefault: DEFAULT_TOOLS.includes(name) };
  });
}

export async function resolveTool(named: Named, wiring: ToolWiring): Promise<Tool[]> {
  const { name: fullName, options: given } = nameAndOptions(named);
  const [name, value] = splitName(fullName);
  const family = Object.hasOwn(FAMILIES, name) ? FAMILIES[name] : undefined;
  if (!family)
    throw unknown(`Unknown tool "${name}". Choose from ${Object.keys(FAMILIES).join(", ")}, mcp:SERVER or agent:NAME.`);
  // Any tool can be put behind approval from a config file. None can be taken out from behind it.
  const { needsApproval, ...own } = given;
  checkOptionNames(own, family.options, `Tool "${name}"`);
  if (needsApproval !== undefined && needsApproval !== true)
    throw unknown(`needsApproval of tool "${name}" can only be true.`);

  const { main } = family;
  if (value !== undefined && !main) throw unknown(`Tool "${name}" takes nothing after a colon.`);
  const options = withVariables(main && value ? { ...own, [main.option]: value } : own);
  if (main?.isPath) {
    const path = options[main.option] ?? main.fallback;
    if (path === undefined) throw unknown(`Tool "${name}" needs its ${main.option}: write ${name}:${main.hint}.`);
    options[main.option] = absolute(path, wiring.dir);
  }
  const tools = [await family.create(options, wiring)].flat();
  return needsApproval ? tools.map((tool) => ({ ...tool, needsApproval })) : tools;
}

/** The journal is private, and closing any handle on its file would drop this process's SQLite locks. */
function privateFolders(): string[] {
  return [homeDir()];
}

function absolute(path: unknown, dir: string): unknown {
  if (Array.isArray(path)) return path.map((item) => absolute(item, dir));
  return typeof path === "string" && !/^\w+:\/\//.test(path) ? resolve(dir, path) : path;
}

function unknown(message: string): Error {
  return kangaeError("unknown_tool", message);
}
