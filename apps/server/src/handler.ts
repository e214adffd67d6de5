import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { kangaeError, type Limits, type Store } from "@kangae/core";
import { atMost } from "./at-most.js";
import { createApp } from "./http/app.js";
import { errorResponse } from "./http/errors.js";
import { createStreams } from "./http/streams.js";
import type { Authenticate } from "./identity.js";
import { createLog } from "./log.js";
import { clusterBackend, joinCluster } from "./runs/cluster.js";
import { createRuns } from "./runs/service.js";
import { singleBackend } from "./runs/single.js";
import { readSettings, type WorkerOptions } from "./settings.js";

export interface HandlerOptions<Context> extends WorkerOptions {
  authenticate: Authenticate<Context>;
  /** Where runs are kept. It stays yours to close. With a config file, the default is the command line's store. */
  store?: Store;
  /** In place of `store`: keeps runs in this PostgreSQL database, and leaves executing them to workers. */
  databaseUrl?: string;
  /** The path that the handler is mounted at, such as `/api/kangae`. */
  basePath?: string;
  /** Laid over every agent's limits. */
  limits?: Limits;
}

export interface Handler<Context> {
  /** `context` is passed on to `authenticate`. */
  fetch(request: Request, context?: Context): Promise<Response>;
  /** The same for Express and `node:http`, with `incoming` as the context. */
  listener(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
  /** Refuses new work and drains. Runs that are left go on in the next handler on the same store. */
  close(): Promise<void>;
}

const LAST_WORDS_MS = 2_000;

/** The whole server as a `fetch` handler. It executes runs in the background, so its process must stay alive. */
export async function createHandler<Context = unknown>(options: HandlerOptions<Context>): Promise<Handler<Context>> {
  const { authenticate, databaseUrl } = checked(options);
  const basePath = (options.basePath ?? "").replace(/\/$/, "");
  const settings = readSettings(options.env);
  const log = createLog(options.onLog);
  const backend = databaseUrl
    ? await clusterBackend(await joinCluster(databaseUrl, options, settings, log), log)
    : await singleBackend(options, settings, log);
  const draining = new AbortController();
  const streams = createStreams(backend, settings.maxStreams);
  const runs = createRuns(backend, settings.maxRuns, options.limits);
  const services = { backend, runs, streams, settings, log, basePath, draining: draining.signal };
  const app = createApp(services, authenticate as Authenticate<unknown>);
  backend.recover();
  let closed: Promise<void> | undefined;
  let isStopped = false;

  async function fetch(request: Request, context?: unknown): Promise<Response> {
    if (isStopped) return errorResponse(kangaeError("draining", "The server has shut down. Try again shortly."), log);
    return app.fetch(request, { context });
  }

  const listen = getRequestListener((request, { incoming }) => fetch(request, incoming), {
    // Tools and providers share this process, and must find the standard Request and Response.
    overrideGlobalObjects: false,
    errorHandler: () => errorResponse(kangaeError("invalid_request", "The request's URL or Host is malformed."), log),
  });

  async function drain(): Promise<void> {
    log("info", "draining");
    draining.abort();
    await backend.drain();
    // Streams get time to deliver their ends, and more of it where workers are going on with the runs.
    await atMost(databaseUrl ? settings.drainMs / 3 : LAST_WORDS_MS / 4, streams.idle());
    streams.closeAll();
    await atMost(LAST_WORDS_MS, streams.idle());
    isStopped = true;
    await backend.close();
    log("info", "stopped");
  }

  return {
    fetch,
    listener(
      incoming: IncomingMessage & { originalUrl?: string; body?: unknown },
      outgoing: ServerResponse,
    ): Promise<void> {
      // Express takes the mount's path off the URL, and its body parsers use up the stream.
      if (basePath) incoming.url = incoming.originalUrl ?? incoming.url;
      const { body, readableEnded } = incoming;
      if (readableEnded && body !== undefined) {
        const isRaw = typeof body === "string" || Buffer.isBuffer(body);
        Object.assign(incoming, { rawBody: Buffer.from(isRaw ? body : JSON.stringify(body)) });
      }
      return listen(incoming, outgoing);
    },
    close(): Promise<void> {
      closed ??= drain();
      return closed;
    },
  };
}

function checked<Context>(options: HandlerOptions<Context>): HandlerOptions<Context> {
  const { authenticate, agents, store, databaseUrl, basePath = "" } = options;
  const problems: [boolean, string][] = [
    [
      typeof authenticate !== "function",
      "needs authenticate: a function that gives { owner } for a request, or nothing",
    ],
    [Boolean(agents && !store && !databaseUrl), 'needs a store for its agents, such as sqliteStore("runs.db")'],
    [Boolean(store && databaseUrl), "takes store or databaseUrl, and not both"],
    [!/^(\/[\w.~-]+)*\/?$/.test(basePath), 'takes a plain path as basePath, such as "/api/kangae"'],
  ];
  const [, problem] = problems.find(([isFound]) => isFound) ?? [];
  if (problem) throw kangaeError("invalid_option", `createHandler ${problem}.`);
  return options;
}
