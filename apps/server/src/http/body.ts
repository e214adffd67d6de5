import { kangaeError } from "@kangae/core";

const MAX_DEPTH = 64;

/** The request's JSON. No body at all counts as an empty object. */
export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const bytes = await readBytes(request, maxBytes);
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw kangaeError("unsupported_media_type", "Send the body as JSON, with Content-Type: application/json.");
  }
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw kangaeError("invalid_request", "The body is not valid JSON in UTF-8.");
  }
  if (isDeeperThan(MAX_DEPTH, value)) {
    throw kangaeError("invalid_request", `The body is nested more than ${MAX_DEPTH} levels deep.`);
  }
  return value;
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

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
