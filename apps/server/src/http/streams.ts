import { kangaeError, type RunEvent } from "@kangae/core";
import type { Backend } from "../runs/backend.js";
import { type Watch, watchRun } from "../runs/watch.js";
import type { Call, Streams } from "./context.js";

export function createStreams(backend: Backend, maxStreams: number): Streams {
  const places = new Set<{ watch?: Watch; over: Promise<void> }>();
  let isClosed = false;
  return {
    reserve(c: Call): (runId: string, after?: number) => Watch {
      if (places.size >= maxStreams) {
        throw kangaeError("too_many_streams", `The limit of ${maxStreams} open streams is reached. Try again shortly.`);
      }
      let release = (): void => {};
      const place: { watch?: Watch; over: Promise<void> } = {
        over: new Promise((resolve) => {
          release = resolve;
        }),
      };
      c.set("release", () => release());
      const { signal } = c.req.raw;
      if (signal.aborted) release();
      signal.addEventListener("abort", () => release(), { once: true });
      places.add(place);
      place.over.then(() => places.delete(place));
      return (runId, after) => {
        const watch = watchRun(backend, runId, after);
        place.watch = watch;
        place.over.then(watch.close);
        if (isClosed) watch.close();
        return watch;
      };
    },
    async idle(): Promise<void> {
      await Promise.all([...places].map(({ over }) => over));
    },
    closeAll(): void {
      isClosed = true;
      for (const { watch } of places) watch?.close();
    },
  };
}

/** How one API writes a run as server-sent events. */
export interface Format {
  opening: string;
  write(events: RunEvent[]): string;
  /** The last words, once the watch has ended, perhaps with an error. */
  closing(error?: unknown): string;
}

export function message(data: unknown, id?: number): string {
  return `${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}

/** Asks the watch for more only when the socket has taken what came before. */
export function streamResponse(c: Call, watch: Watch, format: Format): Response {
  async function* texts(): AsyncGenerator<string> {
    yield format.opening;
    try {
      for (let events = await watch.next(); events; events = await watch.next()) {
        // The comment keeps proxies from closing a quiet connection.
        yield events.length > 0 ? format.write(events) : ": waiting\n\n";
      }
      yield format.closing();
    } catch (error) {
      yield format.closing(error);
    }
  }
  const source = texts();
  // The place now lasts as long as the body, which nobody will read if the request was a HEAD.
  const { release } = c.var;
  if (c.req.method !== "HEAD") c.set("release", undefined);
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
        let next = await source.next();
        while (next.value === "") next = await source.next();
        if (!next.done) return controller.enqueue(Buffer.from(next.value));
        release?.();
        controller.close();
      },
      cancel: release,
    },
    { highWaterMark: 0 },
  );
  return c.body(body, 200, { "Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no" });
}
