import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import { createAgent, type JsonObject, type Strategy } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { openapi } from "@kangae/tools/openapi";
import { expect, test, vi } from "vitest";
import { call, folderWith, named } from "./support.js";
import { json, onlyOwnServers, type Seen, serve } from "./web-support.js";

onlyOwnServers();

const document = fileURLToPath(new URL("fixtures/openapi-orders.yaml", import.meta.url));
const ok = (_: Seen, response: ServerResponse) => json(response, { ok: true });

async function api(options = {}, handler = ok) {
  const { url, requests } = await serve(handler);
  const tools = await openapi({ document, baseURL: `${url}/v1/`, ...options });
  return { tools, requests, use: (name: string, input = {}) => call(named(tools, name), input) };
}

test("GET reads, and everything else is a write that needs approval", async () => {
  const { tools } = await api();
  expect(tools.map(({ name, effect, needsApproval }) => [name, effect, needsApproval])).toEqual([
    ["listOrders", "read", false],
    ["orders_create", "write", true],
    ["getOrder", "read", false],
    ["delete_orders_id", "write", true],
    ["sendFeedback", "write", true],
  ]);
});

test.each([
  [["getOrder"], ["getOrder"]],
  [["GET /*"], ["listOrders", "getOrder"]],
  [
    ["tag:orders", "listOrders"],
    ["listOrders", "orders_create"],
  ],
  [["*rders"], ["listOrders"]],
  [["DELETE /orders/{id}"], ["delete_orders_id"]],
  [[], []],
])("the filter %j picks %j", async (operations, names) => {
  expect((await api({ operations })).tools.map(({ name }) => name)).toEqual(names);
});

test("parameters go where the document says, in its styles", async () => {
  const { use, requests } = await api();
  const input = {
    status: ["未払い", "a&b"],
    ids: [1, 2],
    filter: { min: 0 },
    page_size_: 5,
    "X-Shop": "7",
    lang: "ja; x=1",
  };
  await use("listOrders", input);
  await use("getOrder", { id: "A/1?x#y", id_query: 3 });
  expect(requests[0]).toMatchObject({
    raw: `/v1/orders?status=${encodeURI("未払い")}&status=a%26b&ids=1,2&filter%5Bmin%5D=0&page%5Bsize%5D=5`,
    headers: { "x-shop": "7", cookie: "lang=ja%3B%20x=1" },
  });
  expect(requests[1]?.raw).toBe("/v1/orders/A%2F1%3Fx%23y?id=3");
});

test("an argument that would reach another route or record is refused", async () => {
  const { use, requests } = await api();
  for (const id of ["", "..", "../feedback", 2 ** 60]) {
    await expect(use("delete_orders_id", { id })).rejects.toMatchObject({ code: "invalid_input" });
  }
  await expect(use("listOrders", { "X-Shop": "7\r\nX-Other: 1" })).rejects.toThrow(/printable ASCII/);
  expect(requests).toEqual([]);
});

test("under the engine, a recursive 3.0 schema is enforced and a write waits for approval", async () => {
  const { tools, requests } = await api();
  const good = { quantity: 1, note: null, parts: [{ quantity: 2, note: "予備" }] };
  const bodies: JsonObject[] = [{ quantity: 0 }, { quantity: 1, parts: [{}] }, good];
  const strategy: Strategy = {
    name: "three-orders",
    async run(run) {
      const errors = [];
      for (const body of bodies) errors.push((await run.callTool({ name: "orders_create", input: { body } })).isError);
      return { answer: errors.join() };
    },
  };
  const agent = createAgent({ model: scriptedModel([]), strategy, tools });
  const { runId, questions } = await agent.run("Order");
  expect(questions).toMatchObject([{ kind: "approval", input: { body: good } }]);
  expect(requests).toEqual([]);

  expect((await agent.resume(runId, { [String(questions[0]?.id)]: true })).answer).toBe("true,true,false");
  expect(requests).toMatchObject([
    { method: "POST", body: JSON.stringify(good), headers: { "content-type": "application/json" } },
  ]);
});

test.each([
  ["token", "Bearer [secret] /v1/orders"],
  ["login", "Basic [secret] /v1/orders"],
  ["key", "undefined /v1/orders?api_key=[secret]"],
])("the %s scheme is filled from the environment, and never echoed", async (scheme, echoed) => {
  const { use, tools, requests } = await api({ auth: { [scheme]: "ORDERS_KEY" } }, ({ headers, raw }, response) => {
    response.end(`${headers.authorization} ${raw}`);
  });
  await expect(use("listOrders")).rejects.toThrow(/environment variable ORDERS_KEY/);
  vi.stubEnv("ORDERS_KEY", "me:pass/word");
  expect(await use("listOrders")).toBe(echoed);
  expect(JSON.stringify(tools[0]?.input)).not.toMatch(scheme === "key" ? /api_key|Authorization/ : /Authorization/);
  if (scheme === "login") expect(requests[0]?.headers.authorization).toBe(`Basic ${btoa("me:pass/word")}`);

  expect(await use("sendFeedback", { body: { text: "良い & 速い", stars: [4, 5] } })).toBe("undefined /v1/feedback");
  expect([...new URLSearchParams(requests[1]?.body).values()]).toEqual(["良い & 速い", "4", "5"]);
});

test("a redirect is followed within the origin only", async () => {
  const elsewhere = await serve(ok);
  const { use } = await api({}, (request, response) => {
    const location = { "/v1/orders/near": "/v1/orders/1", "/v1/orders/far": elsewhere.url }[String(request.raw)];
    return location ? void response.writeHead(307, { location }).end() : ok(request, response);
  });
  expect(await use("getOrder", { id: "near" })).toBe('{"ok":true}');
  await expect(use("getOrder", { id: "far" })).rejects.toThrow(/HTTP 307/);
  expect(elsewhere.requests).toEqual([]);
});

test("replies keep long ids exact, and errors, empty and binary replies say what they are", async () => {
  const { use } = await api({}, ({ raw, method }, response) => {
    if (raw?.endsWith("cut")) response.destroy();
    else if (method === "DELETE") response.writeHead(204).end();
    else if (raw?.endsWith("none")) json(response, { message: "該当なし" }, 404);
    else if (raw?.endsWith("logo"))
      response.writeHead(200, { "content-type": "image/png" }).end(Buffer.from([137, 0, 1]));
    else response.end('{"id":9007199254740993}');
  });
  expect(await use("getOrder", { id: "1" })).toBe('{"id":9007199254740993}');
  expect(await use("delete_orders_id", { id: "1" })).toBe("HTTP 204");
  expect(await use("getOrder", { id: "logo" })).toBe("[Not shown: 3 bytes of image/png]");
  await expect(use("getOrder", { id: "none" })).rejects.toThrow('HTTP 404\n{"message":"該当なし"}');
  await expect(use("delete_orders_id", { id: "cut" })).rejects.toMatchObject({ uncertain: true });
  await expect(use("getOrder", { id: "none" })).rejects.toMatchObject({ uncertain: false });
});

test("a document at a URL gives its own relative server, but may not name another unasked", async () => {
  const elsewhere = await serve(ok);
  const yaml = readFileSync(document, "utf8");
  const { url, requests } = await serve(({ raw }, response) => {
    response.end(raw === "/moved.yaml" ? yaml.replace("/{version}", elsewhere.url) : yaml);
  });
  await call((await openapi({ document: `${url}/docs/api.yaml` }))[0]);
  expect(requests[1]?.raw).toBe("/v1/orders");
  await expect(openapi({ document: `${url}/moved.yaml` })).rejects.toThrow(/If that is right, set "baseURL"/);
});

test("a 3.1 JSON file with a byte order mark, clashing ids and a multipart body works", async () => {
  const schema = { type: "object", properties: { tag: { type: ["string", "null"] } } };
  const post = { operationId: "save", requestBody: { content: { "multipart/form-data": { schema } } } };
  const folder = folderWith({
    "api.json": `\ufeff${JSON.stringify({ openapi: "3.1.0", paths: { "/a": { post }, "/b": { post } } })}`,
  });
  vi.stubEnv("ORDERS_KEY", "plain-token");
  const { tools, requests } = await api({ document: `${folder}/api.json`, auth: "ORDERS_KEY" });
  expect(new Set(tools.map(({ name }) => name)).size).toBe(2);
  expect(tools[1]?.input).toMatchObject({ properties: { body: schema } });
  await call(tools[1], { body: { tag: "新着" } });
  expect(requests[0]).toMatchObject({ raw: "/v1/b", headers: { authorization: "Bearer plain-token" } });
  expect(requests[0]?.body).toContain('name="tag"\r\n\r\n新着\r\n');
});

test("old Mac line ends, full-width letters and quoted numbers make no difference", async () => {
  const yaml = readFileSync(document, "utf8").replace("minimum: 0", 'minimum: "0"').replace("getOrder", "ｇｅｔOrder");
  const folder = folderWith({ "api.yaml": yaml.replaceAll("\n", "\r") });
  expect(JSON.stringify((await api({ document: `${folder}/api.yaml` })).tools)).toBe(
    JSON.stringify((await api()).tools),
  );
});

const withParameter = (parameter: unknown) => ({
  openapi: "3.1.0",
  paths: { "/a": { get: { parameters: [parameter] } } },
});
const manyPaths = Object.fromEntries(Array.from({ length: 129 }, (_, n) => [`/p${n}`, { get: {} }]));

test.each([
  [{ document: "no-such.yaml" }, /no file no-such.yaml/],
  [{ document: fileURLToPath(import.meta.url) }, /not valid JSON or YAML/],
  [{ document: { swagger: "2.0", paths: {} } }, /Convert a Swagger 2/],
  [{ document: withParameter({ $ref: "other.yaml#/Id" }) }, /Bundle it/],
  [{ document: withParameter({ $ref: "#/nowhere" }) }, /points to nothing/],
  [{ document: withParameter({ $ref: "#/paths/~1a/get/parameters/0" }) }, /refers to itself/],
  [{ document: withParameter({ name: "n", in: "query", schema: { minimum: "n/a" } }) }, /"minimum" must be a number/],
  [{ document: withParameter(null) }, /parameter of GET \/a/],
  [{ document: { openapi: "3.0.0", paths: manyPaths } }, /129 operations.*"operations"/],
  [{ operations: ["listOrder"] }, /No operation matches "listOrder". The document has: listOrders/],
  [{ baseURL: undefined }, /Set "baseURL"/],
  [{ auth: "ORDERS_KEY" }, /\(token, key, login\)/],
  [
    { auth: { token: "sk-live-1" } },
    /^auth takes the name of an environment variable, such as CRM_TOKEN, not its value.$/,
  ],
])("bad set-up %# is refused with its mend", async (options, message) => {
  await expect(api(options)).rejects.toThrow(message);
});

test.each([
  ["/notes?beta=true", "/v1/notes?beta=true&tag=a"],
  ["/notes#recent", "/v1/notes?tag=a"],
])("the path %s is requested as %s", async (path, raw) => {
  const get = { operationId: "list", parameters: [{ name: "tag", in: "query" }] };
  const { use, requests } = await api({ document: { openapi: "3.0.3", paths: { [path]: { get } } } });
  await use("list", { tag: "a" });
  expect(requests).toMatchObject([{ raw }]);
});

test("allOf of closed objects takes the properties of all of them, and no others", async () => {
  const closed = (name: string) => ({
    type: "object",
    additionalProperties: false,
    required: [name],
    properties: { [name]: { type: "string" } },
  });
  const schema = { allOf: [{ $ref: "#/components/schemas/Owned" }, closed("text")] };
  const post = { operationId: "add", requestBody: { content: { "application/json": { schema } } } };
  const components = { schemas: { Owned: { allOf: [closed("owner")] } } };
  const { tools, requests } = await api({ document: { openapi: "3.0.3", paths: { "/notes": { post } }, components } });
  const good = { owner: "a", text: "b" };
  const strategy: Strategy = {
    name: "three-notes",
    async run(run) {
      const errors = [];
      for (const body of [{ owner: "a" }, { ...good, more: 1 }, good])
        errors.push((await run.callTool({ name: "add", input: { body } })).isError);
      return { answer: errors.join() };
    },
  };
  const approved = tools.map((tool) => ({ ...tool, needsApproval: false }));
  const { answer } = await createAgent({ model: scriptedModel([]), strategy, tools: approved }).run("Add");
  expect([answer, requests.map(({ body }) => body)]).toEqual(["true,true,false", [JSON.stringify(good)]]);
});
