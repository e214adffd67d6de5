import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { kangaeError } from "@kangae/core";
import { atMost } from "./at-most.js";
import { createHandler } from "./handler.js";
import { byApiKey, byLoopback, byToken, isLoopback, ownToken } from "./keys.js";
import { codeOf, createLog } from "./log.js";
import { readApiKeys, readDatabaseUrl, type ServerOptions } from "./settings.js";

export interface RunningServer {
  url: string;
  /** What clients must send as their key, on a server that has no API keys. */
  token?: string;
  /** Opens Studio, with the token if there is one. */
  studioUrl: string;
  /** Refuses new work, drains, and closes the store. */
  close(): Promise<void>;
}

const DEFAULT_PORT = 4747;
const SHORT_KEY = 16;
const FLUSH_MS = 2_000;
/** Longer than load balancers keep an idle connection, so that they never reuse one as it is being closed. */
const KEEP_ALIVE_MS = 75_000;
const BACKLOG = 4096;

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { port = DEFAULT_PORT, noAuth } = options;
  const host = (options.host || "127.0.0.1").replace(/^\[(.*)\]$/, "$1");
  const keys = readApiKeys(options.env);
  const databaseUrl = readDatabaseUrl(options.env);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw kangaeError("invalid_setting", "The port must be a whole number from 0 to 65535.");
  }
  if (noAuth && keys.length > 0) {
    throw kangaeError("invalid_setting", "--no-auth contradicts KANGAE_API_KEYS. Remove one of them.");
  }
  if (!isLoopback(host) && keys.length === 0) {
    const mend = "Set KANGAE_API_KEYS to one or more long random keys, separated by commas.";
    throw kangaeError("invalid_setting", `Other machines could reach ${host}, so it needs API keys. ${mend}`);
  }
  const log = createLog(options.onLog);
  if (keys.some(({ key }) => key.length < SHORT_KEY)) {
    log("warn", "short_api_key", { message: `A key of under ${SHORT_KEY} characters can be guessed.` });
  }
  const token = noAuth || keys.length > 0 ? undefined : ownToken();
  const authenticate = token ? byToken(token) : noAuth ? byLoopback : byApiKey(keys);

  // The port comes first, so that a server which cannot have it takes up no runs.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const url = await listen(server, host, port);
  const opening = createHandler({ ...options, databaseUrl, authenticate });
  server.on("request", (incoming, outgoing) =>
    opening.then(
      ({ listener }) => listener(incoming, outgoing),
      () => {},
    ),
  );
  const handler = await opening.catch((error) => {
    server.close().closeAllConnections();
    throw error;
  });
  log("info", "listening", { url, runsOn: databaseUrl ? "kangae worker" : "this process" });

  async function drain(): Promise<void> {
    await handler.close();
    await atMost(FLUSH_MS, once(server.close(), "close"));
    server.closeAllConnections();
  }
  let closed: Promise<void> | undefined;
  return {
    url,
    token,
    // A browser sends no fragment, so the token reaches no log.
    studioUrl: token ? `${url}/#token=${token}` : url,
    close(): Promise<void> {
      closed ??= drain();
      return closed;
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  } catch (error) {
    const code = codeOf(error);
    const cause = code === "EADDRINUSE" ? "another program is using it" : code;
    throw kangaeError("listen_failed", `Cannot listen on ${host} port ${port} (${cause}). Change --port or --host.`);
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
