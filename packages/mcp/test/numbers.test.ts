import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { connect, fixture, listen, node } from "./helpers.js";

const { respond } = await import(fixture("ledger.mjs"));

async function overHttp(type: string, frame: (reply: string) => string) {
  const url = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const reply = respond(await json(request));
    return reply ? response.writeHead(200, { "content-type": type }).end(frame(reply)) : response.writeHead(202).end();
  });
  return { url };
}

const asEvent = (reply: string) => `event: message\r\ndata: ${reply.replace(', "rate"', ',\r\ndata: "rate"')}\r\n\r\n`;

test.each([
  ["stdio", async () => node(fixture("ledger.mjs"), "stdio")],
  ["HTTP", () => overHttp("application/json", String)],
  ["server-sent events", () => overHttp("text/event-stream", asEvent)],
])("a 64-bit id keeps its digits over %s", async (_, server) => {
  const { call } = await connect({ s: await server() });
  for (const name of ["both", "structured", "rounded"]) {
    expect(await call(`s__${name}`)).toEqual({ id: "9007199254740993", rate: 0.5 });
  }
  expect(await call("s__described")).toBe('Found.\n{"id":"9007199254740993","rate":0.5}');
});

test("a tool whose output schema has a pattern from another dialect can be called", async () => {
  const { call } = await connect({ s: node(fixture("ledger.mjs"), "stdio") });
  expect(await call("s__python")).toEqual({ code: "ab" });
});
