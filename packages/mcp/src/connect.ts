import { type ActionTool, kangaeError, type Tool, type ToolContext, type ToolEffect } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import type { Tool as ListedTool } from "@modelcontextprotocol/client";
import { invalid, type McpServerConfig, readServer, type Server } from "./config.js";
import { safeName } from "./names.js";
import { toolValue } from "./result.js";
import type { Session } from "./session.js";

export interface McpOptions {
  /** Where servers start, and what a relative `cwd` is relative to. Default: the current folder. */
  cwd?: string;
  /** Where `${NAME}` is looked up. Default `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** How long a server may take over each step of connecting. Default 60,000. */
  connectTimeoutMs?: number;
  /** Abandons connecting. */
  signal?: AbortSignal;
}

export interface McpConnection {
  tools: Tool[];
  /** Ends every session, and every process that was started. */
  close(): Promise<void>;
}

/** Connects to all the servers, or to none: if one fails, the others are closed again. */
export async function connectMcp(
  mcpServers: Record<string, McpServerConfig>,
  options: McpOptions = {},
): Promise<McpConnection> {
  if (!isObject(mcpServers)) throw kangaeError("invalid_config", '"mcpServers" must be an object of servers by name.');
  const { cwd = process.cwd(), env = process.env, connectTimeoutMs = 60_000, signal } = options;
  const links = Object.entries(mcpServers)
    .filter(([, config]) => config?.disabled !== true)
    .map(([name, config]) => link(readServer(name, config, { cwd, env }), connectTimeoutMs));

  async function close(): Promise<void> {
    await Promise.all(links.map((each) => each.close()));
  }

  signal?.throwIfAborted();
  signal?.addEventListener("abort", close);
  try {
    return { tools: (await Promise.all(links.map(toolsOf))).flat(), close };
  } catch (error) {
    await close();
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", close);
  }
}

/** A server across its sessions: one that has crashed is started again by the next call. */
interface Link {
  server: Server;
  session(): Promise<Session>;
  close(): Promise<void>;
}

function link(server: Server, timeout: number): Link {
  const closed = new AbortController();
  let latest: Promise<Session | undefined> = Promise.resolve(undefined);

  async function revive(previous: Session | undefined): Promise<Session> {
    if (previous?.isOpen() && !closed.signal.aborted) return previous;
    await previous?.close();
    const { openSession } = await import("./session.js");
    return openSession(server, { signal: closed.signal, timeout });
  }

  return {
    server,
    session(): Promise<Session> {
      const next = latest.then(revive);
      latest = next.catch(() => undefined);
      return next;
    },
    async close(): Promise<void> {
      closed.abort(kangaeError("mcp_closed", `The connection to MCP server "${server.name}" has been closed.`));
      await (await latest)?.close();
    },
  };
}

async function toolsOf(link: Link): Promise<Tool[]> {
  const { name, tools: wanted, trusted } = link.server;
  const listed = new Map((await link.session()).tools.map((tool) => [tool.name, tool]));
  const named = [...(wanted ?? []), ...(Array.isArray(trusted) ? trusted : [])];
  const unknown = named.find((tool) => !listed.has(tool));
  if (unknown !== undefined)
    throw invalid(name, `it has no tool "${unknown}". It has: ${[...listed.keys()].join(", ")}.`);

  return [...listed.values()]
    .filter((tool) => wanted?.includes(tool.name) ?? tool.execution?.taskSupport !== "required")
    .map((tool) => toTool(link, tool));
}

function toTool({ server, session }: Link, listed: ListedTool): ActionTool<Record<string, unknown>> {
  const trusted = Array.isArray(server.trusted) ? server.trusted.includes(listed.name) : server.trusted === true;
  return {
    name: safeName(server.name, listed.name),
    description: server.redact(listed.description || listed.title || listed.name),
    // OpenAI refuses an object schema without `properties`. An empty one admits exactly the same values.
    input: { properties: {}, ...listed.inputSchema },
    effect: trusted ? claimedEffect(listed) : "write",
    needsApproval: !trusted,
    timeoutMs: server.timeoutMs,
    async execute(input: Record<string, unknown>, { signal }: ToolContext): Promise<unknown> {
      return toolValue(await (await session()).call(listed, input, signal), server.redact);
    },
  };
}

function claimedEffect({ annotations }: ListedTool): ToolEffect {
  if (annotations?.readOnlyHint) return "read";
  return annotations?.idempotentHint ? "idempotent" : "write";
}
