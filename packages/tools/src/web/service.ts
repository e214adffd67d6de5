import { kangaeError } from "@kangae/core";

export const USER_AGENT = "Kangae/1";

const NEVER_SENT = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

export interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** One request to a service that the user configured. Redirects are not followed: they could carry a key elsewhere. */
export async function callService(url: URL, init: RequestInit, maxMb = 5): Promise<Reply> {
  try {
    const response = await fetch(url, { ...init, redirect: "manual" });
    const body = response.body ? await readBody(response.body, maxMb) : Buffer.alloc(0);
    return { status: response.status, headers: response.headers, body };
  } catch (error) {
    init.signal?.throwIfAborted();
    throw networkError(url, error);
  }
}

export async function readBody(stream: AsyncIterable<Uint8Array>, maxMb: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxMb * 1024 * 1024) throw kangaeError("too_large", `The response is larger than ${maxMb} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Names only the host and the kind of failure: the original message may quote a header or a query with a key. */
export function networkError(url: URL, error: unknown): Error {
  const { code, cause, name } = error as { code?: string; cause?: { code?: string }; name: string };
  const kind = cause?.code ?? code ?? name;
  const failure =
    code === "too_large"
      ? (error as Error)
      : kangaeError("network_error", `The request to ${url.host} failed (${kind}).`);
  return Object.assign(failure, { uncertain: !NEVER_SENT.includes(kind) });
}

export function parseJson<Value>(reply: Reply, service: string): Value {
  try {
    const value = JSON.parse(reply.body.toString("utf8"));
    if (typeof value === "object" && value !== null) return value;
  } catch {
    // Reported below.
  }
  throw kangaeError("bad_response", `${service} did not answer with a JSON object. Check its address.`);
}
