import { createParser } from "eventsource-parser";
import type { ModelCall } from "../types/model.js";
import { replaceValuesAt } from "../values/json-text.js";
import { providerError, streamInterrupted, unreachable } from "./classify.js";
import type { Endpoint } from "./endpoint.js";

/** Far beyond any model's output limit. It stops a server that never ends from filling memory. */
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const CLOSE_GRACE_MS = 1000;

/**
 * Makes a request through an SDK and passes on the response's events, until `onEvent` returns true or the stream ends,
 * however it ends: the caller knows whether it saw a terminal event. The SDKs' own readers are not used, because they
 * hide pings and comments from the stall timer and differ, by version, in which failures they report.
 * An object under `argumentsKey` is passed on as its text, since parsing a call's arguments here could change them.
 * Resolves to whether the server marked the end of its reply, with `[DONE]` or by sending one whole document.
 */
export async function readEvents<Event>(
  endpoint: Endpoint,
  call: ModelCall,
  send: () => Promise<Response>,
  onEvent: (event: Event) => boolean,
  argumentsKey?: string,
): Promise<boolean> {
  const response = await open(endpoint, call.signal, send);
  const reader = response.body?.getReader();
  if (!reader) return false;
  const cancel = (): void => void reader.cancel().catch(() => {});
  const type = response.headers.get("content-type") ?? "";
  const parser = eventParser(/json|html/.test(type));
  const decoder = new TextDecoder();
  let bytes = 0;

  call.signal.addEventListener("abort", cancel);
  try {
    await endpoint.inspect?.(response);
    for (let done = false; !done; ) {
      call.signal.throwIfAborted();
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      call.signal.throwIfAborted();
      done = value === undefined;
      bytes += value?.length ?? 0;
      if (bytes > MAX_REPLY_BYTES) throw streamInterrupted(endpoint, "it passed 256 MB");
      if (!done) call.onDelta({ type: "alive" });
      for (const data of done ? parser.end() : parser.push(decoder.decode(value, { stream: true }))) {
        const json = argumentsKey ? replaceValuesAt(data, argumentsKey, JSON.stringify) : data;
        if (data === "[DONE]" || onEvent(parseEvent(json, response, endpoint) as Event)) {
          // Letting the response finish keeps its connection for the next call.
          const timer = setTimeout(cancel, CLOSE_GRACE_MS).unref();
          const finished = (): void => clearTimeout(timer);
          reader.read().then(cancel, cancel).then(finished);
          return data === "[DONE]";
        }
      }
    }
    return parser.isDocument();
  } catch (error) {
    cancel();
    throw error;
  } finally {
    call.signal.removeEventListener("abort", cancel);
  }
}

async function open(endpoint: Endpoint, signal: AbortSignal, send: () => Promise<Response>): Promise<Response> {
  if (endpoint.keyProblem) throw endpoint.keyProblem;
  try {
    return await send();
  } catch (thrown) {
    signal.throwIfAborted();
    const { status, headers, error, message } = thrown as Error & {
      status?: number;
      headers?: Headers;
      error?: unknown;
    };
    if (status === undefined) throw unreachable(thrown, endpoint);
    throw providerError({ status, headers, body: error ?? message.replace(/^\d+ /, "") }, endpoint);
  }
}

function parseEvent(data: string, response: Response, endpoint: Endpoint): object {
  let event: { type?: unknown; error?: unknown };
  try {
    event = Object(JSON.parse(data));
  } catch {
    if (data.startsWith("<")) throw providerError({ status: response.status, body: data }, endpoint);
    throw streamInterrupted(endpoint, "part of it was not JSON");
  }
  if (event.error || event.type === "error") throw providerError({ body: event }, endpoint);
  return event;
}

/** Splits server-sent events into their data. A body that turns out to be a single document is one event. */
function eventParser(maybeDocument: boolean): { push(text: string): string[]; end(): string[]; isDocument(): boolean } {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data.trim()) });
  let document = "";
  const isDocument = (): boolean => /^\s*[{<]/.test(document);

  function push(text: string): string[] {
    if (maybeDocument) document += text;
    parser.feed(text);
    return events.splice(0).filter(Boolean);
  }

  // Some servers leave out the blank line after their last event.
  return { push, isDocument, end: () => (isDocument() ? [document.trim()] : push("\n\n")) };
}
