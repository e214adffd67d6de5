import { join, resolve } from "node:path";
import { kangaeError, type Tool } from "@kangae/core";
import { homeDir } from "./home.js";
import { createFrom, namesModule } from "./modules.js";
import { nameAndOptions, type Options, splitName, withVariables } from "./named.js";
import type { Named } from "./types.js";

export const DEFAULT_TOOLS = ["calculator", "clock"];

export interface ToolWiring {
  /** What relative paths are relative to. */
  dir: string;
  onNotice(message: string): void;
}

interface ToolFamily {
  description: string;
  /** The option that `name:VALUE` sets. A path is made absolute, and without a `fallback` it must be given. */
  main?: { option: string; hint: string; isPath?: boolean; fallback?: string };
  create(options: Options, wiring: ToolWiring): Promise<Tool | Tool[]>;
}

/** Each is imported only when it is chosen, and checks its own options. */
const FAMILIES: Record<string, ToolFamily> = {
  calculator: {
    description: "Exact arithmetic",
    create: async (options) => (await import("@kangae/tools/calculator")).calculator(options),
  },
  clock: {
    description: "The date and time",
    main: { option: "timeZone", hint: "ZONE" },
    create: async (options) => (await import("@kangae/tools/clock")).clock(options),
  },
  ask_user: {
    description: "Asks you for a missing value",
    create: async (options) => (await import("@kangae/tools/ask-user")).askUser(options),
  },
  search_docs: {
    description: "Searches a folder of text, Markdown, PDF, Word, Excel, PowerPoint, CSV and HTML files",
    main: { option: "dir", hint: "DIR", isPath: true },
    create: async ({ indexDir = join(homeDir(), "indexes"), ...options }, { dir, onNotice }) =>
      (await import("@kangae/tools/docs")).searchDocs({
        onWarning: onNotice,
        ...options,
        indexDir: absolute(indexDir, dir),
        exclude: withPrivateFolder(options.exclude, dir),
      }),
  },
  files: {
    description: "Reads and searches files under a folder, and with approval writes them",
    main: { option: "root", hint: "DIR", isPath: true, fallback: "." },
    create: async (options, { dir, onNotice }) =>
      (await import("@kangae/tools/files")).files({
        onWarning: onNotice,
        ...options,
        exclude: withPrivateFolder(options.exclude, dir),
      }),
  },
  shell: {
    description: "Runs commands, with approval. It is not a sandbox",
    main: { option: "cwd", hint: "DIR", isPath: true, fallback: "." },
    create: async (options) => (await import("@kangae/tools/shell")).shell(options),
  },
  code: {
    description: "Runs JavaScript with no access to the machine",
    create: async (options) => (await import("@kangae/tools/code")).code(options),
  },
  web_search: {
    description: "Searches the web through SearXNG, Brave or Tavily",
    main: { option: "provider", hint: "PROVIDER" },
    create: async (options) => (await import("@kangae/tools/web")).webSearch(options),
  },
  web_fetch: {
    description: "Reads a public web page as Markdown",
    create: async (options, { onNotice }) =>
      (await import("@kangae/tools/web")).webFetch({ onWarning: onNotice, ...options }),
  },
  wikipedia: {
    description: "Search and Lookup on Wikipedia",
    main: { option: "language", hint: "LANGUAGE" },
    create: async (options) => (await import("@kangae/tools/wikipedia")).wikipedia(options),
  },
  sql: {
    description: "Read-only queries on SQLite, PostgreSQL, CSV files or workbooks",
    main: { option: "source", hint: "SOURCE", isPath: true },
    create: async (options, { onNotice }) =>
      (await import("@kangae/tools/sql")).sql({ onWarning: onNotice, ...options }),
  },
  openapi: {
    description: "The operations of an OpenAPI document; all but GET need approval",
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
  if (!family && !namesModule(name)) throw unknownName(name);
  // Any tool can be put behind approval from a config file. None can be taken out from behind it.
  const { needsApproval, ...own } = given;
  if (needsApproval !== undefined && needsApproval !== true)
    throw unknown(`needsApproval of tool "${name}" can only be true.`);

  const main = family?.main;
  if (value !== undefined && !main) throw unknown(`Tool "${name}" takes nothing after a colon.`);
  const options = withVariables(main && value ? { ...own, [main.option]: value } : own);
  if (main?.isPath) {
    const path = options[main.option] ?? main.fallback;
    if (path === undefined) throw unknown(`Tool "${name}" needs its ${main.option}: write ${name}:${main.hint}.`);
    options[main.option] = absolute(path, wiring.dir);
  }
  const tools = family ? [await family.create(options, wiring)].flat() : await loadOutside(name, wiring.dir, options);
  return needsApproval ? tools.map((tool) => ({ ...tool, needsApproval })) : tools;
}

/** An outside module's default export is a tool, a list of tools, or a function from options to either. */
async function loadOutside(specifier: string, dir: string, options: Options): Promise<Tool[]> {
  const made = await createFrom(specifier, dir, "tool", options);
  if (!made) throw unknownName(specifier);
  const tools = [made.value].flat();
  if (tools.every((tool) => typeof Object(tool).name === "string")) return tools as Tool[];
  throw unknown(`"${specifier}" holds no tools: its default export must be tools, or a function that returns them.`);
}

/** The journal is private, and closing any handle on its file would drop this process's SQLite locks. */
function withPrivateFolder(exclude: unknown = [], dir: string): Options {
  return Array.isArray(exclude) ? [...absolute(exclude, dir), homeDir()] : exclude;
}

/** What is not a path is left as it is, for the tool to refuse. */
function absolute(path: unknown, dir: string): Options {
  if (Array.isArray(path)) return path.map((item) => absolute(item, dir));
  return typeof path === "string" && !/^\w+:\/\//.test(path) ? resolve(dir, path) : path;
}

function unknownName(name: string): Error {
  const names = Object.keys(FAMILIES).join(", ");
  return unknown(`Unknown tool "${name}". Choose from ${names}, mcp:SERVER, agent:NAME or the path of a module.`);
}

function unknown(message: string): Error {
  return kangaeError("unknown_tool", message);
}
