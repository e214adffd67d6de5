import type { ServerResponse } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { webFetch } from "@kangae/tools/web";
import { expect, test } from "vitest";
import { call, citedBy } from "./support.js";
import { onlyOwnServers, type Seen, serve } from "./web-support.js";

onlyOwnServers();

async function site(handler: (request: Seen, response: ServerResponse) => unknown, options = {}) {
  const { url, host, requests } = await serve(handler);
  const tool = webFetch({ allow: [host], resolve: async () => ["127.0.0.1"], ...options });
  return {
    url,
    requests,
    get: (input = {}, signal?: AbortSignal) => call(tool, { url: `${url}/a/b`, ...input }, signal),
  };
}

async function read(body: string | Buffer, type = "text/html", headers = {}) {
  return (await site((_, response) => response.writeHead(200, { "content-type": type, ...headers }).end(body))).get();
}

test("cites the page that a redirect led to", async () => {
  const { url, host } = await serve(({ url }, response) =>
    url.pathname === "/old"
      ? response.writeHead(302, { location: "/new" }).end()
      : response.writeHead(200, { "content-type": "text/html" }).end("<title>Ferry</title><p>At nine.</p>"),
  );
  const cited = await citedBy(webFetch({ allow: [host] }), { url: `${url}/old` });
  expect(cited).toEqual([{ id: `${url}/new`, title: "Ferry", url: `${url}/new` }]);
});

test("gives the article as Markdown, without the page around it", async () => {
  const prose =
    "<p>The ferry leaves the north pier each morning, weather permitting, and returns before dusk.</p>".repeat(8);
  const page = await read(`<title>Ferry times</title><nav><a href="/">Site menu</a></nav><script>track()</script>
    <article><h2>Fares</h2>${prose}<p>See <a href="../fares">the list</a>: fare_id 7 is <del>900</del> 700 for 10<sup>3</sup> m.</p>
    <pre><code class="language-sh">book --day 3</code></pre><p style="display:none">Unseen words</p></article>
    <footer>Legal notice</footer>`);
  expect(page).toMatch(/^# Ferry times\nURL: http.*\/a\/b\n\n## Fares\n\nThe ferry/);
  expect(page).toMatch(/\[the list\]\(http:\/\/127.0.0.1:\d+\/fares\): fare_id 7 is ~~900~~ 700 for 10\^3 m/);
  expect(page).toContain("```sh\nbook --day 3\n```");
  expect(page).not.toMatch(/Site menu|track|Unseen|Legal/);
});

test("merged and empty table cells keep values under their headings", async () => {
  const page = await read(`<table><tr><th>地域<th>品目<th>数<tr><td rowspan=2>関東<td>A|B<td>1<tr><td><td>2
    <tr><td colspan=2>計<td>3</table>`);
  expect(page).toContain(
    "| 地域 | 品目 | 数 |\n| --- | --- | --- |\n| 関東 | A\\|B | 1 |\n| 関東 |  | 2 |\n| 計 | 計 | 3 |",
  );
});

test.each([
  ["the header", "text/html; charset=Shift_JIS", "", "8fa495698740", "商品①"],
  ["a meta tag", "text/html", '<meta charset="euc-jp">', "bea6c9ca", "商品"],
  ["http-equiv", "text/html", '<meta http-equiv="Content-Type" content="text/html; charset=gbk">', "c9ccc6b7", "商品"],
  ["a meta tag under a wrong header", "text/html; charset=utf-8", "<meta charset=sjis>", "8fa49569", "商品"],
  ["ISO-2022-JP", "text/plain; charset=iso-2022-jp", "", "1b24423e26494a1b2842", "商品"],
  ["Latin-1, which means windows-1252", "text/plain; charset=iso-8859-1", "", "8035e9", "€5é"],
  ["a byte order mark", "text/plain; charset=iso-8859-1", "", "fffe4655c154", "商品"],
  ["nothing but the bytes", "text/plain", "", "82b182f182c982bf82cd", "こんにちは"],
])("takes the charset from %s", async (_, type, start, hex, text) => {
  expect(await read(Buffer.concat([Buffer.from(start), Buffer.from(hex, "hex")]), type)).toMatch(
    new RegExp(`\n${text}$`),
  );
});

test("compressed bodies are read, and measured after they are expanded", async () => {
  expect(await read(brotliCompressSync('{"a":1}'), "application/json", { "content-encoding": "br" })).toContain(
    '{"a":1}',
  );
  await expect(read(gzipSync("x".repeat(6e6)), "text/plain", { "content-encoding": "gzip" })).rejects.toThrow(
    /than 5 MiB/,
  );
});

test("a long page is read in parts that split no character", async () => {
  const { get } = await site((_, response) => response.end("abc𠮷defg"), { maxCharacters: 4 });
  expect(await get()).toMatch(/\nabc𠮷\n\n\[4 more characters. Read on with offset 5.\]$/);
  expect(await get({ offset: 5 })).toMatch(/\ndefg$/);
  await expect(get({ offset: 9 })).rejects.toThrow(/only 9 characters/);
});

test("a redirect with an unescaped Japanese path is followed, and a loop is not", async () => {
  const { get, url } = await site((request, response) => {
    const location = request.raw === "/loop" ? "/loop" : Buffer.from("/商品").toString("latin1");
    if (request.raw === encodeURI("/商品")) response.end("arrived");
    else response.writeHead(301, { location }).end();
  });
  expect(await get()).toBe(`URL: ${url}${encodeURI("/商品")}\n\narrived`);
  await expect(get({ url: `${url}/loop` })).rejects.toThrow(/more than 5 times/);
});

test("what cannot be read says why", async () => {
  const { get } = await site((_, response) => response.writeHead(404).end());
  await expect(get()).rejects.toThrow(/404 Not Found/);
  await expect(get({ url: "ferry times" })).rejects.toThrow(/Start it with https/);
  await expect(read("%PDF-1.7", "application/pdf")).rejects.toThrow(/damaged, or not a PDF/);
  await expect(read("GIF89a", "image/gif")).rejects.toThrow(/is image\/gif/);
  expect(await read("<div id=app></div><script>draw()</script>")).toMatch(/may need JavaScript/);
});

test("a body that breaks off is an error, not a shorter page", async () => {
  const { get } = await site((_, response) => response.write("The total is 1", () => response.destroy()));
  await expect(get()).rejects.toMatchObject({ code: "network_error" });
});

test("cancelling ends a stalled download", async () => {
  const controller = new AbortController();
  const { get } = await site((_, response) => response.write("start", () => controller.abort(new Error("enough"))));
  await expect(get({}, controller.signal)).rejects.toThrow("enough");
});
