import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Endpoint } from "./config.js";
import { exactDocument, exactEvents } from "./exact.js";
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "./limits.js";

export function httpTransport({ url, headers }: Endpoint): StreamableHTTPClientTransport {
  return new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: boundedFetch });
}

/** The SDK would buffer a reply of any size. */
async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok || !response.body) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      bytes += chunk.length;
      if (bytes > MAX_MESSAGE_BYTES) controller.error(new Error(TOO_LARGE));
      else controller.enqueue(chunk);
    },
  });
  const isStream = /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
  const body = response.body.pipeThrough(counter).pipeThrough(isStream ? exactEvents() : exactDocument());
  return new Response(body, response);
}
