import type { ActionTool, ToolResult } from "@kangae/core";
import { wikipedia } from "@kangae/tools/wikipedia";
import { expect, test, vi } from "vitest";
import { call, citedBy, named } from "./support.js";
import { onlyOwnServers, serve } from "./web-support.js";
import { wikipediaMock } from "./wikipedia-mock.js";

onlyOwnServers();

const contact = "ops@example.com";
const pages = {
  "Marlow Light":
    "Marlow Light stands near St. Brin in the U.S. Virgin Islands. It is 31.5 m tall. Its lamp is green. It is white. " +
    "It has a bell. It is open in May.\n\n\n== History ==\nThe first Lamp burned oil.",
  "Marlow lighthouse": { redirect: "Marlow Light" },
  "Marlow Sound": "Marlow Sound is a strait. No lamp marks it.",
  Marlow: { meanings: "Marlow may refer to:" },
  霧見岳: "霧見岳は架空の山である。標高は１２０４メートル。山頂に神社がある。",
};

/** Makes the tools afresh for every call, as a resume does: only `earlier` carries over. */
async function reader() {
  const { url, requests } = await wikipediaMock(pages);
  const earlier: ToolResult[] = [];
  async function use(name: string, input: object) {
    const tool = named(wikipedia({ baseURL: url, contact }), name) as ActionTool<object>;
    const value = await tool.execute(input, { earlier, cite() {}, key: "k", signal: new AbortController().signal });
    earlier.push({ call: { name, input }, value, isError: false } as ToolResult);
    return value;
  }
  return {
    requests,
    search: (entity: string) => use("search", { entity }),
    lookup: (keyword: string) => use("lookup", { keyword }),
  };
}

test.each(["Marlow Light", "Marlow lighthouse", "marlow light"])(
  "searching %s gives five sentences",
  async (entity) => {
    const { search } = await reader();
    expect(await search(entity)).toMatch(/^\[Marlow Light\] Marlow Light stands near St\. Brin.* It has a bell\.$/);
  },
);

test("a miss and an ambiguous title give similar titles", async () => {
  const { search } = await reader();
  expect(await search("Brin Sound")).toBe('Could not find "Brin Sound". Similar: ["Marlow Sound"]');
  expect(await search("Marlow")).toMatch(/several meanings. Similar: \["Marlow Light",.*"Marlow Sound"\]$/);
  expect(await search("Marlow Sound|Marlow Light")).toMatch(/^Could not find/);
});

test("lookup steps through a keyword's sentences, across resumes and other calls, until a new article opens", async () => {
  const { search, lookup } = await reader();
  await expect(lookup("lamp")).rejects.toThrow(/Use search first/);
  await search("Marlow lighthouse");
  expect(await lookup("lamp")).toBe("(Result 1 / 2 in Marlow Light) Its lamp is green.");
  expect(await lookup("whale")).toBe('No results for "whale" in Marlow Light.');
  await search("Nowhere");
  expect(await lookup("LAMP")).toBe("(Result 2 / 2 in Marlow Light) History: The first Lamp burned oil.");
  expect(await lookup("lamp")).toBe('No more results for "lamp" in Marlow Light.');
  await search("Marlow Sound");
  expect(await lookup("lamp")).toBe("(Result 1 / 1 in Marlow Sound) No lamp marks it.");
});

test("Japanese sentences are split, and full-width digits match", async () => {
  const { search, lookup } = await reader();
  await search("霧見岳");
  expect(await lookup("1204")).toBe("(Result 1 / 1 in 霧見岳) 標高は１２０４メートル。");
});

test("the operator's contact is sent, and an article is fetched once", async () => {
  vi.stubEnv("KANGAE_CONTACT", contact);
  const { url, requests } = await wikipediaMock(pages);
  const [search] = wikipedia({ baseURL: url });
  await call(search, { entity: "Marlow Sound" });
  await call(search, { entity: "Marlow Sound" });
  expect(requests.map(({ headers }) => headers["user-agent"])).toEqual([
    expect.stringContaining(`Kangae/1 (${contact}) `),
  ]);
});

test("the language picks the edition", async () => {
  const fetch = vi
    .spyOn(globalThis, "fetch")
    .mockResolvedValue(Response.json({ query: { pages: [{ title: "山", extract: "山。" }] } }));
  expect(await call(wikipedia({ language: "ja", contact })[0], { entity: "山" })).toBe("[山] 山。");
  expect(String(fetch.mock.calls[0]?.[0])).toMatch(/^https:\/\/ja\.wikipedia\.org\/w\/api\.php\?/);
  expect(() => wikipedia({ language: "ja.example/" })).toThrow(/such as en or ja/);
  expect(() => wikipedia({ contact: "営業部" })).toThrow(/email address or a URL/);
});

test("an error inside a 200 and a rate limit are failures, not misses", async () => {
  await expect((await reader()).search("overload")).rejects.toThrow(/Search is too busy/);
  const { url, requests } = await serve((_, response) => response.writeHead(429, { "retry-after": "0" }).end());
  await expect(call(wikipedia({ baseURL: url, contact })[0], { entity: "A" })).rejects.toMatchObject({
    code: "rate_limited",
  });
  expect(requests).toHaveLength(3);
});

test("an opened article is cited by its address, and a list of meanings is not", async () => {
  const { url } = await wikipediaMock(pages);
  const [search] = wikipedia({ baseURL: url, contact });
  expect(await citedBy(search, { entity: "Marlow lighthouse" })).toMatchObject([
    { title: "Marlow Light", url: new URL("/wiki/Marlow_Light", url).href },
  ]);
  expect(await citedBy(search, { entity: "Marlow" })).toEqual([]);
});
