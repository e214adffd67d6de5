import { kangaeError } from "@kangae/core";
import { clipResult } from "../shared/text.js";
import { callService, type Reply } from "../web/service.js";
import { decodeBody, mediaTypeOf } from "../web/text.js";
import type { ApiRequest } from "./request.js";

const MAX_REDIRECTS = 5;
const MAX_CHARACTERS = 200_000;
const MAX_ERROR_CHARACTERS = 4000;
/** Anything shorter would also match ordinary words in a result. */
const SHORTEST_SECRET = 6;

/** Returns the body as text. Parsing JSON would round 64-bit ids. */
export async function send(request: ApiRequest, secrets: string[], signal: AbortSignal): Promise<string> {
  const reply = await exchange(request, signal);
  const { status, headers } = reply;
  const notes = ["location", "link", "retry-after"].flatMap((name) =>
    headers.has(name) ? `${name}: ${headers.get(name)}` : [],
  );
  const body = bodyText(reply);
  const lines = status === 200 && body ? [...notes, body] : [`HTTP ${status}`, ...notes, body];
  let text = lines.join("\n").trimEnd();
  for (const secret of secrets) if (secret.length >= SHORTEST_SECRET) text = text.replaceAll(secret, "[secret]");

  // 303 is how a server says that a write succeeded and its result is elsewhere.
  if (status < 300 || (status === 303 && request.method !== "GET")) return clipResult(text, MAX_CHARACTERS);
  const mend = status === 401 ? '\nThe user must check the "auth" option and its environment variable.' : "";
  // Only a 4xx says that the request was refused. A gateway's 502 may hide one that went through.
  const uncertain = status < 400 || status >= 500;
  throw Object.assign(kangaeError("http_error", clipResult(text, MAX_ERROR_CHARACTERS) + mend), { uncertain });
}

/** Only a GET is redirected, and only within the origin, since the credentials go with it. */
async function exchange({ url, ...init }: ApiRequest, signal: AbortSignal, hop = 0): Promise<Reply> {
  const reply = await callService(url, { ...init, signal });
  const location = reply.status >= 300 && reply.status < 400 ? reply.headers.get("location") : null;
  const next = location && URL.canParse(location, url.href) ? new URL(location, url) : undefined;
  if (init.method !== "GET" || next?.origin !== url.origin || hop === MAX_REDIRECTS) return reply;
  return exchange({ ...init, url: next }, signal, hop + 1);
}

function bodyText({ headers, body }: Reply): string {
  const contentType = headers.get("content-type") ?? "";
  try {
    const text = decodeBody(body, contentType);
    if (!text.includes("\0") && !/^(image|audio|video)\/|pdf|zip/.test(contentType)) return text;
  } catch {
    // Not text. The call itself succeeded, so this must not look like a failure.
  }
  return `[Not shown: ${body.length} bytes of ${mediaTypeOf(contentType) || "binary data"}]`;
}
