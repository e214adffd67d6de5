import { execFile } from "node:child_process";
import dns from "node:dns";
import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { inspect, promisify } from "node:util";
import { anthropic } from "@kangae/anthropic";
import { openai } from "@kangae/openai";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ask, textIn } from "./providers-cases.js";
import { APIS, hello, modelOn, start } from "./providers-setup.js";

const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

beforeEach(() => {
  for (const name of PROXY_VARIABLES) vi.stubEnv(name, "");
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(APIS)("on %s", (api) => {
  test("a key function is called for each request, and its key is in no error", async () => {
    const keys = ["current-token", "expired-token"];
    const apiKey = async () => keys.shift() as string;
    const { model } = await start(api, ["Hi."], { apiKey: "current-token", model: { apiKey } });
    expect(textIn(await ask(model, hello))).toBe("Hi.");
    const error = await ask(model, hello).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "auth_failed", message: expect.stringContaining("apiKey function") });
    expect(inspect(error)).not.toContain("expired-token");
    await expect(ask(model, hello)).rejects.toMatchObject({ code: "missing_api_key" });
  });

  test("a key function that throws says why, and nothing is sent", async () => {
    const { model, mock } = await start(api, [], {
      model: { apiKey: () => Promise.reject(new Error("Log in again.")) },
    });
    await expect(ask(model, hello)).rejects.toMatchObject({
      code: "auth_failed",
      message: expect.stringContaining("Log in"),
    });
    expect(mock.requests).toEqual([]);
  });

  test("one signal serves many calls, with no warning and no listener left on it", async () => {
    const { model } = await start(api, () => "Hi.");
    const warned = vi.spyOn(process, "emitWarning");
    const { signal } = new AbortController();
    await Promise.all(Array.from({ length: 12 }, () => model.stream(hello, { id: "call", signal, onDelta() {} })));
    expect([warned.mock.calls, getEventListeners(signal, "abort")]).toEqual([[], []]);
  });

  test("fetch makes the request", async () => {
    const signed = (url, init) => fetch(url, { ...init, headers: [...new Headers(init.headers), ["x-signed", "yes"]] });
    const { model, mock } = await start(api, ["Hi."], { model: { fetch: signed } });
    expect([textIn(await ask(model, hello)), mock.requests[0]?.headers["x-signed"]]).toEqual(["Hi.", "yes"]);
  });

  test("the vendor's key reaches a loopback server only if the vendor's URL variable names it", async () => {
    const prefix = api === "anthropic" ? "ANTHROPIC" : "OPENAI";
    const { mock } = await start(api, ["Hi.", "Hi."]);
    vi.stubEnv(`${prefix}_API_KEY`, "vendor-key");
    vi.stubEnv(`${prefix}_CUSTOM_HEADERS`, "X-Gateway: vendor-header");
    for (const named of ["", mock.baseURL]) {
      vi.stubEnv(`${prefix}_BASE_URL`, named);
      await ask(modelOn(api, { baseURL: mock.baseURL } as never), hello);
    }
    const sent = mock.requests.map(({ headers }) =>
      JSON.stringify(headers)
        .match(/vendor-\w+|unused/g)
        ?.sort(),
    );
    expect(sent).toEqual([undefined, ["vendor-header", "vendor-key"]]);
  });
});

test("a key or a fetch of the wrong type is refused by name", () => {
  expect(() => openai("m", { apiKey: Promise.resolve("key") as never })).toThrow('"apiKey" must be');
  expect(() => anthropic("m", { fetch: "curl" as never })).toThrow('"fetch" must be');
});

/** A proxy that leads every tunnel to one port on this machine, or refuses it. */
async function startProxy(port?: number) {
  const tunnels: { to?: string; login?: string }[] = [];
  const server = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.push({ to: url, login: headers["proxy-authorization"] });
    onClose.push(() => socket.destroy());
    socket.on("error", () => {});
    if (!port) return void socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const onClose: (() => unknown)[] = [() => server.close()];
  onTestFinished(() => {
    for (const close of onClose) close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, tunnels };
}

describe("a proxy in the environment", () => {
  // Loopback addresses skip a proxy, so the mock goes by a name, which is never looked up.
  beforeEach(() => {
    const { lookup } = dns;
    vi.spyOn(dns, "lookup").mockImplementation(((_name, ...rest) =>
      lookup("127.0.0.1", ...(rest as [never]))) as never);
  });

  test.each(APIS)("carries requests on %s, except to loopback and to hosts in NO_PROXY", async (api) => {
    const { mock } = await start(api, () => "Hi.");
    const { port } = new URL(mock.baseURL);
    const { host, tunnels } = await startProxy(Number(port));
    vi.stubEnv("HTTP_PROXY", `http://ann:p%40ss@${host}`);
    vi.stubEnv("NO_PROXY", "other.test, .inside.test");
    for (const name of ["outside.test", "model.inside.test", "127.0.0.1"]) {
      const model = modelOn(api, { baseURL: mock.baseURL.replace("127.0.0.1", name), apiKey: "k" });
      expect(textIn(await ask(model, hello))).toBe("Hi.");
    }
    expect(tunnels).toEqual([{ to: `outside.test:${port}`, login: `Basic ${btoa("ann:p@ss")}` }]);
  });

  test.each(["HTTPS_PROXY", "https_proxy"])("%s may lack a scheme, and is named when it refuses", async (variable) => {
    const { host, tunnels } = await startProxy();
    const [, port] = host.split(":");
    vi.stubEnv(variable, `ann:hunter2@${host}`);
    const error = await ask(openai("m", { baseURL: `https://outside.test:${port}/v1` }), hello).catch(
      (thrown) => thrown,
    );
    expect(error.message).toMatch(new RegExp(`^(?!.*hunter2).*407.*${variable}`));
    expect(tunnels[0]?.to).toBe(`outside.test:${port}`);
  });

  test("one that is no URL is refused without being quoted", async () => {
    const { mock } = await start("chat", []);
    vi.stubEnv("HTTP_PROXY", "http://ann:hun#ter2@proxy.test");
    const error = await ask(openai("m", { baseURL: mock.baseURL.replace("127.0.0.1", "outside.test") }), hello).catch(
      (thrown) => thrown,
    );
    expect(error).toMatchObject({ code: "invalid_proxy", message: expect.not.stringContaining("ter2") });
  });

  test("its library is loaded only when one is set", async () => {
    const { mock } = await start("chat", () => "Hi.");
    const { host } = await startProxy(Number(new URL(mock.baseURL).port));
    const program = `
      import dns from "node:dns";
      import { createRequire } from "node:module";
      const { lookup } = dns;
      dns.lookup = (_name, ...rest) => lookup("127.0.0.1", ...rest);
      const { openai } = await import(${JSON.stringify(new URL("../../providers/openai/dist/index.js", import.meta.url))});
      const model = openai("m", { baseURL: ${JSON.stringify(mock.baseURL.replace("127.0.0.1", "outside.test"))} });
      await model.stream(${JSON.stringify(hello)}, { signal: new AbortController().signal, onDelta() {} });
      console.log(Object.keys(createRequire(process.cwd() + "/").cache).some((file) => file.includes("undici")));`;
    const loads = async (HTTP_PROXY: string) => {
      const { stdout, stderr } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], {
        env: { HTTP_PROXY },
      });
      return (stdout + stderr).trim();
    };
    expect([await loads(""), await loads(host)]).toEqual(["false", "true"]);
  });
});
