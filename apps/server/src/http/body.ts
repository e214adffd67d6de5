import { kangaeError } from "@kangae/core";

const MAX_DEPTH = 64;
/** Parsed, a few megabytes of `{},` would take hundreds. */
const MAX_VALUES = 250_000;
const [QUOTE, BACKSLASH, COMMA, ...BRACKETS] = Buffer.from('"\\,[{]}');

/** The request's JSON. No body at all counts as an empty object. */
export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const bytes = await readBytes(request, maxBytes);
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw kangaeError("unsupported_media_type", "Send the body as JSON, with Content-Type: application/json.");
  }
  checkShape(bytes);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw kangaeError("invalid_request", "The body is not valid JSON in UTF-8.");
  }
}

async function readBytes(request: Request, maxBytes: number): Promise<Buffer> {
  if (request.bodyUsed) {
    throw kangaeError("invalid_config", "The request's body was read before the handler got it. Read a clone instead.");
  }
  const pieces: Uint8Array[] = [];
  const declared = Number(request.headers.get("content-length") ?? 0);
  let size = 0;
  try {
    // Leaving the loop must not close the socket, which the refusal has yet to go through.
    for await (const piece of declared > maxBytes ? [] : (request.body?.values({ preventCancel: true }) ?? [])) {
      size += piece.length;
      if (size > maxBytes) break;
      pieces.push(piece);
    }
  } catch {
    throw kangaeError("invalid_request", "The connection ended before the whole body had arrived.");
  }
  if (Math.max(size, declared) <= maxBytes) return Buffer.concat(pieces);
  throw kangaeError("body_too_large", `The body is over the limit of ${maxBytes} bytes.`);
}

/** Counts brackets and commas outside strings, so that a body is refused before anything is built from it. */
function checkShape(bytes: Buffer): void {
  let [depth, values, isInString] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isInString = !isInString;
    if (isInString) continue;
    const bracket = BRACKETS.indexOf(byte);
    if (bracket >= 0) depth += bracket < 2 ? 1 : -1;
    if (depth > MAX_DEPTH)
      throw kangaeError("invalid_request", `The body is nested more than ${MAX_DEPTH} levels deep.`);
    if ((byte === COMMA || bracket >= 2) && ++values > MAX_VALUES) {
      throw kangaeError("body_too_large", `The body has more than ${MAX_VALUES} values.`);
    }
  }
}
