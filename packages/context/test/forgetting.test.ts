import { clearObservations, contextManager, dropTurns } from "@kangae/context";
import { createAgent, textOf } from "@kangae/core";
import { react } from "@kangae/react";
import { checkStrategy, scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { allText, prose } from "./helpers.js";

const define = (name, execute, effect = "read") => ({
  name,
  description: name,
  input: { type: "object" },
  effect,
  execute,
});
const look = define("look", ({ shelf }) => `#${shelf}# ${prose(300)}`);
const looks = (...shelves) => shelves.map((shelf) => ({ calls: [{ name: "look", input: { shelf } }] }));
const modelOf = (script) => scriptedModel(script, { capabilities: { contextWindow: 2000 } });

test("reading again what compaction cleared is no repeat", async () => {
  const model = modelOf([...looks(1, 2, 3, 4, 5, 6, 7, 1, 2), "Counted."]);
  const context = contextManager({ policies: [clearObservations()] });
  const result = await createAgent({ model, strategy: react(), tools: [look], context }).run("Count.");
  expect([result.stopReason, result.answer]).toEqual(["answered", "Counted."]);
  expect(allText(model.requests.at(-1).messages)).not.toContain("already made this exact call");
});

test("a summary sees the results that earlier compactions cleared", async () => {
  const summariser = scriptedModel(() => "Notes.", { capabilities: { contextWindow: 100_000 } });
  const script = (_request, { index }) => (index < 60 ? { ...looks(index)[0], text: prose(30) } : "Counted.");
  const parts = { model: modelOf(script), models: { summariser }, strategy: react(), tools: [look] };
  const events = [];
  await createAgent({ ...parts, context: contextManager() }).run("Count.", { onEvent: (event) => events.push(event) });
  expect(events.find(({ type }) => type === "compaction").description).not.toContain("summarised");
  const shown = allText(summariser.requests[0].messages);
  expect([shown.includes("#0#"), shown.includes("Cleared")]).toEqual([true, false]);
});

test("a model that can no longer see a write is reminded of it before it may make it again", async () => {
  const pay = { calls: [{ name: "pay" }] };
  const model = modelOf([pay, ...looks(1, 2, 3, 4, 5, 6, 7), pay, pay, "Paid twice."]);
  const keys = new Set();
  const tools = [look, define("pay", (_input, { key }) => keys.add(key) && "receipt", "write")];
  const parts = { model, strategy: react(), tools, context: contextManager({ policies: [dropTurns()] }) };
  await checkStrategy({ ...parts, task: "Pay.", orders: 1 });
  const [reminder, second] = model.requests.slice(-2).map(({ messages }) => textOf(messages.at(-1)));
  expect(reminder).toMatch(/^receipt\n.*can no longer see, so it was not run now/);
  expect([second.includes("not run now"), keys.size]).toEqual([false, 2]);
});

test("a tool of the agent's own named read_result stays its own", async () => {
  const script = [...looks(1), { calls: [{ name: "read_result" }] }, "Done."];
  const model = modelOf(script);
  const tools = [define("look", () => prose(5000)), define("read_result", () => "mine")];
  await createAgent({ model, strategy: react(), tools, context: contextManager() }).run("Go.");
  const { messages, tools: offered } = model.requests.at(-1);
  expect(offered.map(({ name }) => name)).toEqual(["look", "read_result", "read_result_2"]);
  expect([textOf(messages[2]), textOf(messages.at(-1))]).toEqual([
    expect.stringContaining("read_result_2, id"),
    "mine",
  ]);
});
