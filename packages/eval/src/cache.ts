import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  kangaeError,
  type Model,
  type ModelCall,
  type ModelDelta,
  type ModelReply,
  type ModelRequest,
} from "@kangae/core";
import { errorInfo } from "@kangae/core/helpers";
import { sum } from "./values.js";

const FORMAT = 1;
const FILE_NAME = /^[\da-f]{64}\.json$/;

export interface ReplyCache {
  /** The model, answering from the cache where it can. `settings` is whatever else decides its replies, such as a URL. */
  wrap(model: Model, settings?: unknown): Model;
  /** Replies that came from the cache, replies that came from a model, and those of the latter that could not be written. */
  readonly counts: { cached: number; live: number; unsaved: number };
}

/** With no `reply`, the stream was cut after these deltas, as the engine does at an invented observation. */
interface Entry {
  deltas: ModelDelta[];
  reply?: ModelReply;
}

/** Keeps model replies in a folder, a file for each. On opening, the oldest beyond `maxBytes` are removed. Default 1 GiB. */
export function replyCache(dir: string, { maxBytes = 2 ** 30 }: { maxBytes?: number } = {}): ReplyCache {
  const counts = { cached: 0, live: 0, unsaved: 0 };
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    prune(dir, maxBytes);
  } catch (error) {
    throw kangaeError("cache_failed", `The cache at ${dir} cannot be used: ${errorInfo(error, "").message}`, error);
  }

  /** Synchronous, because the engine does not wait for a stream that it has cut. A failure must not lose a paid reply. */
  function save(file: string, entry: Entry): void {
    counts.live++;
    const draft = `${file}.${randomUUID()}`;
    try {
      writeFileSync(draft, JSON.stringify(entry), { mode: 0o600 });
      renameSync(draft, file);
    } catch {
      counts.unsaved++;
      rmSync(draft, { force: true });
    }
  }

  async function record(file: string, model: Model, request: ModelRequest, call: ModelCall): Promise<ModelReply> {
    const deltas: ModelDelta[] = [];
    function onDelta(delta: ModelDelta): void {
      if (call.signal.aborted) return;
      if (delta.type !== "alive") deltas.push(delta);
      call.onDelta(delta);
      if (call.signal.aborted) save(file, { deltas });
    }
    const reply = await model.stream(request, { ...call, onDelta });
    if (!call.signal.aborted) save(file, { deltas, reply });
    return reply;
  }

  function replay(file: string, { deltas, reply }: Entry, call: ModelCall): ModelReply {
    for (const delta of deltas) if (!call.signal.aborted) call.onDelta(delta);
    if (reply || call.signal.aborted) counts.cached++;
    call.signal.throwIfAborted();
    if (reply) return reply;
    rmSync(file, { force: true });
    throw kangaeError("stream_interrupted", "The cached reply was cut short, and more of it is wanted now.");
  }

  function wrap(model: Model, settings?: unknown): Model {
    async function stream(request: ModelRequest, call: ModelCall): Promise<ModelReply> {
      const { provider, id, catalogueUrl, capabilities } = model;
      // The samples of a vote send one request and must get different replies, so their place in the run counts too.
      const place = request.temperature === 0 ? null : call.id;
      const key = JSON.stringify([
        FORMAT,
        provider,
        id,
        catalogueUrl,
        capabilities,
        settings,
        place,
        portable(request),
      ]);
      const file = join(dir, `${createHash("sha256").update(key).digest("hex")}.json`);
      const entry = load(file);
      return entry ? replay(file, entry, call) : record(file, model, request, call);
    }
    // A model's id and capabilities may change when it is prepared, so they are not copied.
    return new Proxy(model, {
      get(target: Model, name: keyof Model): unknown {
        const value = target[name];
        return name === "stream" ? stream : typeof value === "function" ? value.bind(target) : value;
      },
    });
  }

  return { wrap, counts };
}

/** The ids that the engine gives to calls differ from run to run, so each is replaced by its number. */
function portable(request: ModelRequest): unknown {
  const numbers = new Map<string, number>();
  function numberOf(id: string): number | undefined {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return numbers.get(id);
  }
  const messages = request.messages.map((message) => {
    if (message.role === "tool") return { ...message, callId: numberOf(message.callId) };
    const content = message.content.map((part) =>
      part.type === "tool-call" ? { ...part, id: numberOf(part.id) } : part,
    );
    return { ...message, content };
  });
  return { ...request, messages };
}

/** A file that is missing or damaged is a miss. */
function load(file: string): Entry | undefined {
  try {
    const entry = JSON.parse(readFileSync(file, "utf8"));
    return Array.isArray(entry.deltas) ? entry : undefined;
  } catch {
    return undefined;
  }
}

function prune(dir: string, maxBytes: number): void {
  const files = readdirSync(dir)
    .filter((name) => FILE_NAME.test(name))
    .flatMap((name) => {
      const stats = statSync(join(dir, name), { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, at: stats.mtimeMs } : [];
    });
  let bytes = sum(files.map(({ size }) => size));
  for (const { name, size } of files.sort((a, b) => a.at - b.at)) {
    if (bytes <= maxBytes) return;
    rmSync(join(dir, name), { force: true });
    bytes -= size;
  }
}
