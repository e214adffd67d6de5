import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { kangaeError } from "@kangae/core";
import { checkedAddresses, type Guard } from "./guard.js";
import { networkError, readBody, USER_AGENT } from "./service.js";

export interface Download {
  /** After redirects. */
  url: URL;
  contentType: string;
  body: Buffer;
}

const MAX_REDIRECTS = 5;
const MAX_MB = 5;
const MAX_DOCUMENT_MB = 50;
const DOCUMENT_TYPE = /^application\/(pdf|octet-stream|vnd\.(ms-|openxmlformats))/i;
const HEADERS = {
  "user-agent": USER_AGENT,
  accept: "text/markdown, text/html;q=0.9, */*;q=0.5",
  "accept-encoding": "gzip, br",
};

/** Follows redirects itself, so that each hop passes the guard. */
export async function download(first: URL, guard: Guard, signal: AbortSignal): Promise<Download> {
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const addresses = await checkedAddresses(url, guard);
    const fail = (error: unknown): never => {
      signal.throwIfAborted();
      throw networkError(url, error);
    };
    const response = await get(url, addresses, signal).catch(fail);
    const { statusCode = 0, headers } = response;
    if (statusCode >= 200 && statusCode < 300) {
      const contentType = headers["content-type"] ?? "";
      const limit = DOCUMENT_TYPE.test(contentType) ? MAX_DOCUMENT_MB : MAX_MB;
      return { url, contentType, body: await readBody(decompressed(response), limit).catch(fail) };
    }
    response.destroy();
    // Node reads header bytes as Latin-1, and servers do send unescaped UTF-8 paths.
    const location = Buffer.from(headers.location ?? "", "latin1").toString("utf8");
    if (statusCode >= 400 || !location || !URL.canParse(location, url.href)) {
      throw kangaeError("http_error", `${url} answered ${statusCode} ${http.STATUS_CODES[statusCode] ?? ""}.`);
    }
    url = new URL(location, url);
  }
  throw kangaeError("too_many_redirects", `${first} redirects more than ${MAX_REDIRECTS} times.`);
}

async function get(url: URL, addresses: readonly string[], signal: AbortSignal): Promise<IncomingMessage> {
  // A second look-up could give a different answer from the one that was checked.
  const pinned = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_host, _options, done): void => process.nextTick(done, null, pinned);
  const options = { lookup, autoSelectFamily: true, agent: false, headers: HEADERS, signal };
  const request = (url.protocol === "https:" ? https : http).get(url, options);
  // A failure after the headers also surfaces on the response, where it is handled.
  request.on("error", () => {});
  const [response] = await once(request, "response");
  return response;
}

function decompressed(response: IncomingMessage): IncomingMessage | Transform {
  const encoding = response.headers["content-encoding"] ?? "";
  if (!/^(x-gzip|gzip|deflate|br)$/i.test(encoding)) return response;
  return pipeline(response, /br/i.test(encoding) ? createBrotliDecompress() : createUnzip(), () => {});
}
