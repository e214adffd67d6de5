import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { kangaeError } from "@kangae/core";
import { clip } from "@kangae/core/helpers";
import { memoise } from "@kangae/core/provider";
import {
  type CallToolResult,
  Client,
  fromJsonSchema,
  type JsonSchemaType,
  ProtocolError,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import type { Server } from "./config.js";
import { httpTransport } from "./http.js";
import { stdioTransport } from "./stdio.js";

/** One live connection to one server. */
export interface Session {
  tools: Tool[];
  /** False once the server has exited or has forgotten us. */
  isOpen(): boolean;
  call(tool: Tool, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
  close(): Promise<void>;
}

interface Start {
  signal: AbortSignal;
  timeout: number;
}

export async function openSession(server: Server, start: Start): Promise<Session> {
  if ("url" in server.target) return open(server, "auto", start);
  // Some older stdio servers exit or fall silent at the 2026 probe, while a newer one refuses `initialize` politely.
  return open(server, "legacy", start).catch((error: { code?: string }) => {
    if (error.code !== "mcp_refused") throw error;
    return open(server, "auto", start);
  });
}

async function open(server: Server, mode: "legacy" | "auto", start: Start): Promise<Session> {
  start.signal.throwIfAborted();
  const transport = "url" in server.target ? httpTransport(server.target) : stdioTransport(server.target);
  // The SDK logs to the console by default, and stdout may be carrying an answer or a protocol.
  const client = new Client({ name: "kangae", version: "1" }, { versionNegotiation: { mode }, logger: {} });
  let isOpen = true;
  client.onclose = (): void => {
    isOpen = false;
  };

  async function close(): Promise<void> {
    if ("terminateSession" in transport) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(2000, undefined, { ref: false })]);
    }
    await transport.close();
  }

  /** The cause is left off: it may hold a header or a URL with a secret in it. */
  function failure(code: string, what: string, error: unknown): Error {
    const ending = "postMortem" in transport && !(error instanceof ProtocolError) ? transport.postMortem() : "";
    const message = `MCP server "${server.name}" ${what}: ${describe(error)}\n${ending}`;
    return kangaeError(code, clip(stripVTControlCharacters(server.redact(message)), 4000, "").trim());
  }

  async function call(tool: Tool, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    try {
      const options = { signal, timeout: server.timeoutMs, toolDefinition: checkable(tool) };
      return await client.callTool({ name: tool.name, arguments: input }, options);
    } catch (error) {
      signal.throwIfAborted();
      // 404 is how a server says that a session has expired. Many say 400 instead.
      if (error instanceof SdkHttpError && transport.sessionId && [400, 404].includes(error.data.status)) {
        isOpen = false;
        throw Object.assign(failure("mcp_call_failed", "has lost the session, so call again", error), {
          uncertain: false,
        });
      }
      // Such an error also stands for a result that does not fit its schema, which comes after the tool has run.
      if (error instanceof ProtocolError) throw failure("mcp_call_failed", "failed", error);
      const uncertain = !(error instanceof SdkHttpError && error.data.status < 500);
      throw Object.assign(failure("mcp_call_failed", uncertain ? "gave no result" : "failed", error), { uncertain });
    }
  }

  // The version probe ignores the signal, but ends when its transport does.
  const abandon = (): void => void transport.close();
  start.signal.addEventListener("abort", abandon);
  try {
    await client.connect(transport, start);
    const tools = client.getServerCapabilities()?.tools ? (await client.listTools(undefined, start)).tools : [];
    return { tools, isOpen: (): boolean => isOpen, call, close };
  } catch (error) {
    await close();
    start.signal.throwIfAborted();
    throw failure(error instanceof ProtocolError ? "mcp_refused" : "mcp_unavailable", "did not connect", error);
  } finally {
    start.signal.removeEventListener("abort", abandon);
  }
}

/** The SDK refuses to call a tool whose output schema it cannot compile, as with a pattern written for Python. */
const checkable = memoise((tool: Tool): Tool => {
  try {
    if (tool.outputSchema) fromJsonSchema(tool.outputSchema as JsonSchemaType);
    return tool;
  } catch {
    return { ...tool, outputSchema: undefined };
  }
});

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const status = error instanceof SdkHttpError ? error.data.status : undefined;
  if (status === 401 || status === 403) return `HTTP ${status}. Check the credentials in "headers".`;
  const cause = error.cause instanceof Error ? describe(error.cause) : "";
  return error.message.includes(cause) ? error.message : `${error.message} (${cause})`;
}
