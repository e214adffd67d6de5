import { type Agent, kangaeError } from "@kangae/core";
import { type CallToolResult, fromJsonSchema, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { type ActingFor, type AgentCall, callAgent, INPUT_SCHEMA, OUTPUT_SCHEMA } from "./agent-call.js";
import { MAX_MESSAGE_BYTES } from "./limits.js";
import { safeName } from "./names.js";

export interface ServeMcpOptions extends ActingFor {
  /** By agent: what the calling model is told that it is for. */
  descriptions?: Record<string, string | undefined>;
  /** Stops serving. */
  signal?: AbortSignal;
}

/**
 * Serves each agent as one tool over stdio, so nothing else may write to stdout.
 * Resolves once the client has gone and the runs still in progress have been recorded as cancelled.
 */
export async function serveMcp(agents: Record<string, Agent>, options: ServeMcpOptions = {}): Promise<void> {
  if (Object.keys(agents).length === 0) throw kangaeError("invalid_config", "Give at least one agent to serve.");
  if (options.signal?.aborted) return;
  const running = new Set<Promise<unknown>>();

  function createServer(): McpServer {
    const server = new McpServer({ name: "kangae", version: "1" });
    for (const [name, agent] of Object.entries(agents)) {
      const definition = {
        description: options.descriptions?.[name] ?? `Give a task to the "${name}" agent and get its answer.`,
        inputSchema: fromJsonSchema<AgentCall>(INPUT_SCHEMA),
        outputSchema: fromJsonSchema(OUTPUT_SCHEMA),
      };
      server.registerTool(
        safeName(name),
        definition,
        (call: AgentCall, context: ServerContext): Promise<CallToolResult> => {
          const result = callAgent(agent, call, context, options);
          running.add(result);
          return result.finally(() => running.delete(result));
        },
      );
    }
    return server;
  }

  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  const { close } = serveStdio(createServer, { transport });
  options.signal?.addEventListener("abort", close);
  await new Promise<void>((resolve) => {
    // `serveStdio` owns this hook, and uses it to abort the calls in progress.
    const abortCalls = transport.onclose;
    transport.onclose = (): void => {
      abortCalls?.();
      resolve();
    };
  });
  options.signal?.removeEventListener("abort", close);
  await Promise.allSettled(running);
}
