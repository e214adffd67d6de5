import { webSearch } from "@kangae/tools/web";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { pacer } from "../src/web/pace.js";
import { call, citedBy } from "./support.js";
import { json, onlyOwnServers, serve } from "./web-support.js";

onlyOwnServers();
beforeEach(() => {
  for (const name of ["SEARXNG_URL", "BRAVE_API_KEY", "TAVILY_API_KEY"]) vi.stubEnv(name, undefined);
});

const query = "東京 R&D";
const url = "https://lab.example/";
const hit = { title: query, url, snippet: "a < b" };

/** All three services, each refusing what the real one refuses. */
const services = () =>
  serve(({ method, url: { pathname, searchParams }, headers, body }, response) => {
    if (pathname === "/searx/search") {
      if (searchParams.get("format") !== "json") return response.end("<html>");
      return json(response, { results: Array(30).fill({ title: searchParams.get("q"), url, content: "a < b" }) });
    }
    if (pathname === "/res/v1/web/search") {
      if (headers["x-subscription-token"] !== "brave-key") return json(response, { error: headers }, 422);
      const title = searchParams.get("q")?.replace("&", "&amp;");
      return json(response, { web: { results: [{ title, url, description: "<strong>a</strong> &lt; b" }] } });
    }
    if (pathname !== "/search" || method !== "POST") return json(response, {}, 403);
    if (headers.authorization !== "Bearer tavily-key") return json(response, {}, 401);
    return json(response, { results: [{ title: JSON.parse(body).query, url, content: "a < b", score: 1 }] });
  });

test("SearXNG is chosen from the environment, ahead of a paid service", async () => {
  vi.stubEnv("SEARXNG_URL", `${(await services()).url}/searx/`);
  vi.stubEnv("BRAVE_API_KEY", "brave-key");
  expect(await call(webSearch({ results: 2 }), { query })).toEqual([hit, hit]);
  expect(await citedBy(webSearch({ results: 1 }), { query })).toEqual([{ id: url, title: query, url }]);
});

test.each(["brave", "tavily"] as const)(
  "%s gives plain results, and a wrong key is named but not shown",
  async (provider) => {
    const variable = `${provider.toUpperCase()}_API_KEY`;
    const tool = webSearch({ provider, baseURL: (await services()).url });
    await expect(call(tool, { query })).rejects.toThrow(`needs a key in ${variable}`);
    vi.stubEnv(variable, "stale-key");
    await expect(call(tool, { query })).rejects.toThrow(
      new RegExp(`^[\\w ]+ HTTP 4\\d\\d. Check the key in ${variable}.$`),
    );
    vi.stubEnv(variable, `${provider}-key\n`);
    expect(await call(tool, { query })).toEqual([hit]);
  },
);

test("an address with no provider is SearXNG's, and is sent no key", async () => {
  vi.stubEnv("BRAVE_API_KEY", "brave-key");
  const { url, requests } = await services();
  await expect(call(webSearch({ baseURL: url }), { query })).rejects.toThrow(/Add json to search.formats/);
  expect(JSON.stringify(requests)).not.toContain("brave-key");
});

test("no results are told apart from engines that failed", async () => {
  const { url } = await serve((request, response) => {
    json(response, { results: [], unresponsive_engines: request.raw?.includes("down") ? [["one", "timeout"]] : [] });
  });
  expect(await call(webSearch({ baseURL: url }), { query: "rare" })).toMatch(/Nothing was found/);
  await expect(call(webSearch({ baseURL: url }), { query: "down" })).rejects.toThrow(/did not answer/);
});

test("a missing or unknown provider is reported at once", () => {
  expect(() => webSearch()).toThrow(/SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY/);
  expect(() => webSearch({ provider: "bing" as never })).toThrow(/must be "searxng", "brave" or "tavily"/);
});

function pacedService(perMinute: number, retryAfters: string[] = []) {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const paced = pacer("Service", perMinute);
  const seconds: number[] = [];
  const send = async () => {
    seconds.push(Date.now() / 1000);
    const wait = retryAfters.shift();
    return { status: wait ? 429 : 200, headers: new Headers({ "retry-after": wait ?? "" }), body: Buffer.alloc(0) };
  };
  return { seconds, request: (signal = new AbortController().signal) => paced(send, signal) };
}

test("requests beyond the rate wait for the next minute", async () => {
  const { seconds, request } = pacedService(2);
  await Promise.all([request(), request(), request(), request(), request(), vi.runAllTimersAsync()]);
  expect(seconds).toEqual([0, 0, 60, 60, 120]);
});

test("Retry-After is honoured in seconds and as a date", async () => {
  const { seconds, request } = pacedService(100, ["20", new Date(50_000).toUTCString()]);
  await Promise.all([request(), vi.runAllTimersAsync()]);
  expect(seconds).toEqual([0, 20, 50]);
});

test("a long Retry-After fails at once, and holds back later requests too", async () => {
  const { seconds, request } = pacedService(100, ["600"]);
  await expect(request()).rejects.toThrow(/Try again in 600 s/);
  await expect(request()).rejects.toMatchObject({ code: "rate_limited" });
  expect(seconds).toEqual([0]);
});

test("cancelling interrupts the wait", async () => {
  const { request } = pacedService(100, ["30"]);
  const controller = new AbortController();
  const waiting = request(controller.signal);
  await vi.advanceTimersByTimeAsync(1000);
  controller.abort(new Error("enough"));
  await expect(waiting).rejects.toThrow("enough");
});
