import { once } from "node:events";
import { existsSync } from "node:fs";
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import type { Command } from "./config.js";
import { withExactContent } from "./exact.js";
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "./limits.js";
import { type ProcessGroup, startGroup } from "./process-group.js";

export interface StdioTransport extends Transport {
  /** The SDK recognises a stdio transport by the presence of these two. */
  pid: null;
  stderr: null;
  /** What is known about why the server stopped, with the end of its log. */
  postMortem(): string;
}

const LOG_CHARACTERS = 2000;

/** The SDK's own transport cannot start a process group. */
export function stdioTransport(command: Command): StdioTransport {
  const linesIn = lineReader();
  let group: ProcessGroup | undefined;
  let closing: Promise<void> | undefined;
  let ending = "";
  let log = "";

  function receive(chunk: Buffer): void {
    let lines: string[];
    try {
      lines = linesIn(chunk);
    } catch {
      ending = TOO_LARGE;
      void transport.close();
      return;
    }
    for (const line of lines) {
      try {
        const message = deserializeMessage(withExactContent(line));
        transport.onmessage?.(message);
      } catch (error) {
        // Many servers print stray lines to stdout. Those must not end the connection.
        if (!(error instanceof SyntaxError)) transport.onerror?.(error as Error);
      }
    }
  }

  async function close(): Promise<void> {
    await group?.stop();
    group?.child.stdout.destroy();
    group?.child.stderr.destroy();
    transport.onclose?.();
  }

  const transport: StdioTransport = {
    pid: null,
    stderr: null,
    async start(): Promise<void> {
      if (!existsSync(command.cwd)) throw new Error(`Its folder ${command.cwd} does not exist. Check "cwd".`);
      group = startGroup({ ...command, env: { ...getDefaultEnvironment(), ...command.env } });
      const { child } = group;
      child.on("error", (error) => transport.onerror?.(error));
      child.stdin.on("error", (error) => transport.onerror?.(error));
      child.stdout.on("data", receive);
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        log = (log + text).slice(-LOG_CHARACTERS);
      });
      child.once("exit", (status, signal) => {
        if (!closing) ending = `The server ended with ${signal ?? `status ${status}`}.`;
        void group?.stop();
      });
      // Unlike "exit", this comes after the last reply has been read.
      child.once("close", () => void transport.close());
      await once(child, "spawn").catch((error: NodeJS.ErrnoException) => {
        throw new Error(`The program "${command.command}" could not be started (${error.code}). Check "command".`);
      });
    },
    async send(message: JSONRPCMessage): Promise<void> {
      group?.child.stdin.write(serializeMessage(message));
    },
    close: (): Promise<void> => (closing ??= close()),
    postMortem: (): string => [ending, log.trim() && `Its log ends:\n${log.trim()}`].filter(Boolean).join(" "),
  };
  return transport;
}

/** Returns a function that takes the next bytes and gives the lines that they complete. It throws if one is too long. */
function lineReader(): (chunk: Uint8Array) => string[] {
  const decoder = new TextDecoder();
  let unfinished = "";
  let bytes = 0;
  return (chunk) => {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    bytes += Buffer.byteLength(lines[0] ?? "");
    if (bytes > MAX_MESSAGE_BYTES) throw new Error(TOO_LARGE);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) bytes = Buffer.byteLength(unfinished);
    return lines.map((line) => line.replace(/\r$/, ""));
  };
}
