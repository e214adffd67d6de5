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
 */
export async function readEvents<Event>(
  endpoint: Endpoint,
  call: ModelCall,
  send: () => Promise<Response>,
  onEvent: (event: Event) => boolean,
  argumentsKey?: string,
): Promise<void> {
  const response = await open(endpoint, call.signal, send);
  const reader = response.body?.getReader();
  if (!reader) return;
  const cancel = (): void => void reader.cancel().catch(() => {});
  const type = response.headers.get("content-type") ?? "";
  const parser = eventParser(/json|html/.test(type));
  const decoder = new TextDecoder();
  let bytes = 0;

  call.signal.addEventListener("abort", cancel);
  try {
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
          return;
        }
      }
    }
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
function eventParser(maybeDocument: boolean): { push(text: string): string[]; end(): string[] } {
  let unfinishedLine = "";
  let data: string[] = [];
  let document = maybeDocument ? "" : undefined;

  function push(text: string): string[] {
    if (document !== undefined) document += text;
    const lines = text.split("\n");
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? "";
    const events: string[] = [];
    for (const line of lines) {
      if (line.startsWith("data:")) data.push(line.slice("data:".length));
      if (line !== "" && line !== "\r") continue;
      events.push(data.join("\n").trim());
      data = [];
    }
    return events.filter(Boolean);
  }

  function end(): string[] {
    const whole = document?.trim() ?? "";
    return /^[{<]/.test(whole) ? [whole] : push("\n\n");
  }

  return { push, end };
}
