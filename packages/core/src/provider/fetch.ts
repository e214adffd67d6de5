import { Duplex } from "node:stream";

/** Where Node's `fetch` and the `undici` package keep the connections that they share. The 1 is the interface's version. */
const DISPATCHER = Symbol.for("undici.globalDispatcher.1");
const REDIRECTS = [301, 302, 303, 307, 308];
const CODINGS = ["gzip", "x-gzip", "deflate", "br"];
const BODILESS = [204, 205, 304];

interface Dispatcher {
  dispatch(request: object, handler: Handler): void;
}

interface Handler {
  onConnect(abort: (reason?: unknown) => void): void;
  onHeaders(status: number, namesAndValues: Buffer[]): boolean;
  onData(chunk: Buffer): boolean;
  onComplete(): void;
  onError(error: unknown): void;
}

/**
 * `fetch` for an SDK's JSON requests, written here because it takes a third of the CPU time: 0.4 ms against 1.3 for a
 * 10 kB request and 20 events on loopback, on Node 20. It skips the browser rules that `fetch` applies, and sends through
 * the dispatcher that `fetch` would use, so proxies, certificates and timeouts apply as they do there.
 * A replaced global `fetch`, any other kind of request, and a redirect are all left to `fetch`.
 */
export async function leanFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { method, headers, body, signal, ...others } = init;
  const dispatcher: Dispatcher | undefined = Reflect.get(globalThis, DISPATCHER);
  const isPlain = typeof url === "string" && typeof body === "string" && Object.keys(others).length === 0;
  const hasUsualHeaders = headers instanceof Headers && !headers.has("accept-encoding");
  if (!dispatcher || !isPlain || !hasUsualHeaders || !isNodeFetch()) return fetch(url, init);

  signal?.throwIfAborted();
  const { origin, pathname, search } = new URL(url);
  const sent = { "accept-encoding": "identity", ...Object.fromEntries(headers) };
  const response = await send(dispatcher, { origin, path: pathname + search, method, headers: sent, body }, signal);
  if (!REDIRECTS.includes(response.status)) return decompressed(response);
  await response.body?.cancel();
  return fetch(url, init);
}

/** Errs towards no, which costs only speed. */
function isNodeFetch(): boolean {
  return Function.prototype.toString.call(fetch).includes("internal/deps/undici");
}

function send(dispatcher: Dispatcher, request: object, signal: AbortSignal | null | undefined): Promise<Response> {
  return new Promise((resolve, reject) => {
    let abortRequest: ((reason?: unknown) => void) | undefined;
    let body: ReadableStreamDefaultController<Uint8Array> | undefined;
    let arrived: Buffer[] = [];
    let isOver = false;

    /** A stream's cost is by the chunk, so all the events of one read from the socket are passed on together. */
    function passOn(): void {
      if (!isOver && arrived.length > 0) body?.enqueue(Buffer.concat(arrived));
      arrived = [];
    }

    function end(): void {
      isOver = true;
      signal?.removeEventListener("abort", onAbort);
    }

    function fail(error: unknown): void {
      if (isOver) return;
      end();
      reject(error);
      body?.error(error);
      abortRequest?.(error);
    }

    function onAbort(): void {
      fail(signal?.reason);
    }

    function openBody(): ReadableStream<Uint8Array> {
      return new ReadableStream({
        start(controller): void {
          body = controller;
        },
        cancel: (reason) => fail(reason ?? new Error("The response was cancelled.")),
      });
    }

    signal?.addEventListener("abort", onAbort);
    dispatcher.dispatch(request, {
      onConnect(abort): void {
        if (isOver) abort(signal?.reason);
        else abortRequest = abort;
      },
      onHeaders(status, namesAndValues): boolean {
        if (status < 200 || isOver) return true;
        const stream = BODILESS.includes(status) ? null : openBody();
        resolve(new Response(stream, { status, headers: pairs(namesAndValues) }));
        return true;
      },
      onData(chunk): boolean {
        if (arrived.push(chunk) === 1) queueMicrotask(passOn);
        return true;
      },
      onComplete(): void {
        if (isOver) return;
        passOn();
        end();
        body?.close();
      },
      onError(cause): void {
        passOn();
        fail(new TypeError(body ? "terminated" : "fetch failed", { cause }));
      },
    });
  });
}

function pairs(namesAndValues: Buffer[]): [string, string][] {
  const texts = namesAndValues.map((bytes) => bytes.toString("latin1"));
  return texts.flatMap((name, index) => (index % 2 === 0 ? [[name, texts[index + 1] ?? ""]] : []));
}

/** For a server that compresses unasked. */
async function decompressed(response: Response): Promise<Response> {
  const coding = response.headers.get("content-encoding")?.toLowerCase() ?? "";
  if (!CODINGS.includes(coding) || !response.body) return response;
  const zlib = await import("node:zlib");
  const decoder = coding === "br" ? zlib.createBrotliDecompress() : zlib.createUnzip();
  return new Response(response.body.pipeThrough(Duplex.toWeb(decoder)), response);
}
