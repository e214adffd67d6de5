import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { leanFetch } from "../src/provider/fetch.js";

const DISPATCHER = Symbol.for("undici.globalDispatcher.1");

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function post(url: string, signal?: AbortSignal, headers = {}) {
  return leanFetch(url, { method: "POST", headers: new Headers(headers), body: '"こんにちは"', signal });
}

/** Only the real `fetch` sends `sec-fetch-mode`. */
const echo: RequestListener = async (request, response) => {
  const { url, headers } = request;
  const body = await text(request);
  response.writeHead(201, { "Retry-After": "3" });
  response.end(JSON.stringify({ url, body, key: headers.authorization, viaFetch: "sec-fetch-mode" in headers }));
};

afterEach(() => vi.unstubAllGlobals());

describe("leanFetch", () => {
  it("sends the request itself, and gives back the status, headers and body", async () => {
    const { url } = await serve(echo);
    const response = await post(`${url}/v1?a=1`, undefined, { authorization: "Bearer k" });
    expect([response.status, response.headers.get("retry-after")]).toEqual([201, "3"]);
    expect(await response.json()).toEqual({ url: "/v1?a=1", body: '"こんにちは"', key: "Bearer k", viaFetch: false });
  });

  it("goes through the global dispatcher, where proxies and certificates are set", async () => {
    const [direct, detour] = [await serve((_, response) => response.end("direct")), await serve(echo)];
    const usual = Reflect.get(globalThis, DISPATCHER);
    const dispatch = (request: object, handler: object) => usual.dispatch({ ...request, origin: detour.url }, handler);
    Reflect.set(globalThis, DISPATCHER, { dispatch });
    onTestFinished(() => void Reflect.set(globalThis, DISPATCHER, usual));
    expect(await (await post(direct.url)).json()).toMatchObject({ viaFetch: false });
  });

  it("steps aside for a replaced global fetch, even one that is only wrapped in a Proxy", async () => {
    const { url } = await serve(echo);
    vi.stubGlobal("fetch", new Proxy(fetch, {}));
    expect(await (await post(url)).json()).toMatchObject({ viaFetch: true });
    vi.stubGlobal("fetch", async () => new Response("patched"));
    expect(await (await post(url)).text()).toBe("patched");
  });

  it("steps aside when the user asks for compression", async () => {
    const { url } = await serve(echo);
    expect(await (await post(url, undefined, { "accept-encoding": "gzip" })).json()).toMatchObject({ viaFetch: true });
  });

  it("follows a redirect, and keeps the key from another origin", async () => {
    const target = await serve(echo);
    const { url } = await serve((_, response) => response.writeHead(307, { location: `${target.url}/new` }).end());
    const response = await post(url, undefined, { authorization: "Bearer k" });
    expect(await response.json()).toEqual({ url: "/new", body: '"こんにちは"', viaFetch: true });
  });

  it.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
    ["none", (plain: string) => plain],
  ])("reads a body that is labelled %s", async (coding, compress) => {
    const { url } = await serve((_, response) =>
      response.writeHead(429, { "content-encoding": coding }).end(compress("混雑しています")),
    );
    const response = await post(url);
    expect([response.status, await response.text()]).toEqual([429, "混雑しています"]);
  });

  it("skips an interim response, and accepts one with no body", async () => {
    const { url } = await serve((_, response) => {
      response.writeEarlyHints({ link: "</a>; rel=preload" });
      response.writeHead(204).end();
    });
    expect((await post(url)).status).toBe(204);
  });

  it("sends nothing once aborted", async () => {
    const listener = vi.fn(echo);
    const { url } = await serve(listener);
    await expect(post(url, AbortSignal.abort("too late"))).rejects.toBe("too late");
    const controller = new AbortController();
    const connecting = post(url, controller.signal);
    controller.abort("while connecting");
    await expect(connecting).rejects.toBe("while connecting");
    await (await post(url)).text();
    expect(listener).toHaveBeenCalledTimes(1);
  });

  it("hangs up when aborted before the response", async () => {
    const { server, url } = await serve(() => {});
    const controller = new AbortController();
    const waiting = post(url, controller.signal);
    const [, response] = await once(server, "request");
    controller.abort("enough");
    await Promise.all([expect(waiting).rejects.toBe("enough"), once(response, "close")]);
  });

  describe.each(["identity", "gzip"])("part-way through a body in %s", (coding) => {
    async function begin() {
      const { server, url } = await serve((_, response) => {
        response.writeHead(200, { "content-encoding": coding }).write(coding === "gzip" ? gzipSync("one") : "one");
      });
      const controller = new AbortController();
      const [{ body }, [, served]] = await Promise.all([post(url, controller.signal), once(server, "request")]);
      const reader = (body as ReadableStream).getReader();
      expect(Buffer.from((await reader.read()).value).toString()).toBe("one");
      return { controller, reader, served };
    }

    it("hangs up when aborted", async () => {
      const { controller, reader, served } = await begin();
      controller.abort();
      await Promise.all([expect(reader.read()).rejects.toThrow(), once(served, "close")]);
    });

    it("hangs up when the reader leaves", async () => {
      const { reader, served } = await begin();
      await Promise.all([reader.cancel(), once(served, "close")]);
      expect(served.writableFinished).toBe(false);
    });

    it("fails, rather than ends, when the connection breaks", async () => {
      const { reader, served } = await begin();
      served.destroy();
      await expect(reader.read()).rejects.toThrow();
    });
  });

  it("names the cause when the server hangs up without a response", async () => {
    const { url } = await serve((request) => request.destroy());
    await expect(post(url)).rejects.toMatchObject({ message: "fetch failed", cause: { code: expect.any(String) } });
  });
});
