import { createAgent, tool } from "@kangae/core";
import { planExecute } from "@kangae/plan-execute";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { askUser } from "@kangae/tools/ask-user";
import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  validateUIMessages,
} from "ai";
import { expect, test, vi } from "vitest";
import { ANSWER, clerk, client, gate, handlerFor, listen, problem } from "./support.js";

/** What `useChat` wraps, as a page that has just been loaded has it. */
async function openPage(url, user = "ann") {
  const messages = (await client(url, user).get("/v1/use-chat/c1")).body;
  if (messages.length > 0) await validateUIMessages({ messages });
  const state = {
    status: "ready",
    messages,
    pushMessage: (message) => state.messages.push(structuredClone(message)),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: structuredClone,
  };
  const onFinish = vi.fn();
  const chat = new AbstractChat({
    id: "c1",
    state,
    onFinish,
    transport: new DefaultChatTransport({ api: `${url}/v1/use-chat`, headers: { authorization: `Bearer ${user}` } }),
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  async function answerAll(approved) {
    const before = onFinish.mock.calls.length;
    for (const { approval } of chat.lastMessage.parts.filter(({ state }) => state === "approval-requested")) {
      await chat.addToolApprovalResponse({ id: approval.id, approved, reason: approved ? undefined : "Too dear." });
    }
    await vi.waitUntil(() => onFinish.mock.calls.length > before, { timeout: 30_000 });
  }
  return Object.assign(chat, { answerAll });
}

const brief = ({ messages }) =>
  messages.map(({ parts }) =>
    parts.flatMap(({ type, text, state, filename }) => {
      if (type === "step-start") return [];
      return type === "text" ? text : [type, filename ?? state].filter(Boolean).join(" ");
    }),
  );
const served = async (agents) => listen((await handlerFor(agents)).listener);
const toolOf = (name, more = {}) =>
  tool({ name, description: name, input: { type: "object" }, execute: vi.fn(() => ({ ok: name })), ...more });
const calling = (...names) =>
  scriptedModel(({ messages }) =>
    messages.at(-1).role === "tool" ? "Done." : { calls: names.map((name) => ({ name })) },
  );

test("an approval outlasts a refresh, is paid once, and belongs to its user alone", async () => {
  const { agents, pay } = clerk({ needsApproval: true });
  const url = await served(agents);
  const first = await openPage(url);
  await first.sendMessage({ text: "支払って" });
  expect(brief(first)).toEqual([["支払って"], ["tool-pay approval-requested"]]);

  const stranger = await openPage(url, "bob");
  await stranger.resumeStream();
  expect(stranger.messages).toEqual([]);
  stranger.messages = structuredClone(first.messages);
  await stranger.answerAll(true);
  expect([stranger.error.message, pay.mock.calls.length]).toEqual([expect.stringContaining("run_not_found"), 0]);

  const [page, late] = [await openPage(url), await openPage(url)];
  await page.resumeStream();
  expect(brief(page)).toEqual(brief(first));
  await page.answerAll(true);
  await first.answerAll(true);
  await late.answerAll(false);
  const done = [["支払って"], ["tool-pay output-available", ANSWER]];
  expect([brief(page), brief(first), brief(await openPage(url))]).toEqual([done, done, done]);
  expect([late.error.message, pay.mock.calls.length]).toEqual([expect.stringContaining("already_answered"), 1]);
});

test("a denial gives the model its reason, and so does a message typed instead", async () => {
  const { agents, pay, model } = clerk({ needsApproval: true });
  const url = await served(agents);
  const page = await openPage(url);
  await page.sendMessage({ text: "Pay" });
  await page.answerAll(false);
  expect(JSON.stringify(model.requests.at(-1))).toContain("Too dear.");
  await page.sendMessage({ text: "Pay now" });
  await page.sendMessage({ text: "Actually no" });
  expect(brief(await openPage(url)).slice(1, 5)).toEqual([
    ["tool-pay output-denied", ANSWER],
    ["Pay now"],
    ["tool-pay output-denied"],
    ["Actually no"],
  ]);
  expect(pay).not.toHaveBeenCalled();
});

test("a call that waits behind an approval does not keep the page from sending it", async () => {
  const tools = [toolOf("pay", { needsApproval: true }), toolOf("ship"), toolOf("mail", { needsApproval: true })];
  const page = await openPage(await served({ a: { model: calling("pay", "ship", "mail"), tools } }));
  await page.sendMessage({ text: "Go" });
  while (page.lastMessage.metadata.status === "suspended") await page.answerAll(true);
  expect(brief(page)[1].sort()).toEqual([
    "Done.",
    ...["mail", "pay", "ship"].map((name) => `tool-${name} output-available`),
  ]);
  expect(page.lastMessage.parts.find(({ type }) => type === "tool-ship").output).toEqual({ ok: "ship" });
});

test("an inner agent's call is shown only when it must be approved", async () => {
  const tools = [toolOf("look", { effect: "read" }), toolOf("pay", { needsApproval: true })];
  const inner = createAgent({ name: "inner", model: calling("look", "pay"), strategy: react(), tools });
  const model = scriptedModel(({ messages }) =>
    messages.length > 1 ? "Paid." : { calls: [{ name: "inner", input: { task: "Pay" } }] },
  );
  const page = await openPage(await served({ a: { model, tools: [inner.asTool({ description: "Pays" })] } }));
  await page.sendMessage({ text: "Go" });
  await page.answerAll(true);
  expect(brief(page)[1]).toEqual(["tool-inner output-available", "tool-pay output-available", "Paid."]);
});

test("the arguments to approve are those that a hook put in place", async () => {
  const { agents } = clerk({ needsApproval: true });
  const url = await served({ a: { ...agents.clerk, hooks: { beforeTool: () => ({ replace: { yen: 300 } }) } } });
  const page = await openPage(url);
  await page.sendMessage({ text: "Pay" });
  for (const { lastMessage } of [page, await openPage(url)]) {
    expect(lastMessage.parts.filter(({ input }) => input)).toMatchObject([
      { input: { yen: 300 }, state: "approval-requested" },
    ]);
  }
});

test("a plan under review is an approval", async () => {
  const model = scriptedModel(() => JSON.stringify({ goal: "Think", plan: [{ step: "Think", tool: "none" }] }));
  const page = await openPage(await served({ a: { model, strategy: planExecute({ review: true }) } }));
  await page.sendMessage({ text: "Go" });
  expect(brief(page)[1]).toEqual(["tool-review approval-requested"]);
  await page.answerAll(true);
  expect(brief(page)[1][0]).toBe("tool-review output-available");
});

test("a question is shown as text, and the model gets the reply", async () => {
  const ask = { calls: [{ name: "ask_user", input: { question: "Which order?" } }] };
  const model = scriptedModel(({ messages }) => (messages.length === 1 ? ask : "Thanks."));
  const page = await openPage(await served({ a: { model, tools: [askUser()] } }));
  await page.sendMessage({ text: "Refund" });
  expect(brief(page)[1]).toEqual([
    "tool-ask_user input-available",
    expect.stringContaining("Which order?"),
    "data-question",
  ]);
  await page.sendMessage({ text: "1042" });
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Which order.*1042/);
});

test("a turn is regenerated with its file after a refresh, or edited, and the history is never doubled", async () => {
  const model = scriptedModel(({ messages }) => `${messages.length} messages`);
  const url = await served({ a: { model } });
  const files = [
    { type: "file", mediaType: "text/plain", filename: "a.txt", url: `data:text/plain;base64,${btoa("LAMP")}` },
  ];
  const first = await openPage(url);
  await first.sendMessage({ text: "One", files });
  await first.sendMessage({ text: "Two" });
  const page = await openPage(url);
  expect(brief(page)).toEqual([["file a.txt", "One"], ["2 messages"], ["Two"], ["4 messages"]]);
  await page.sendMessage({ text: "Deux", messageId: page.messages[2].id });
  expect(brief(await openPage(url)).slice(2)).toEqual([["Deux"], ["4 messages"]]);
  await page.regenerate({ messageId: page.messages[1].id });
  expect(brief(await openPage(url))).toEqual([["file a.txt", "One"], ["2 messages"]]);
  expect(JSON.stringify(model.requests.at(-1))).toContain("LAMP");
});

test("a refresh during a write cancels nothing, and a request sent twice starts one run", async () => {
  const paying = gate();
  const { agents, pay } = clerk({ beforePaying: paying.pass });
  const url = await served(agents);
  const first = await openPage(url);
  void first.sendMessage({ text: "Pay" });
  await paying.reached;
  await first.stop();
  const page = await openPage(url);
  const again = client(url, "ann").post("/v1/use-chat", { id: "c1", messages: first.messages.slice(0, 1) });
  const resumed = page.resumeStream();
  paying.open();
  await resumed;
  expect(brief(page)).toEqual([["Pay"], ["tool-pay output-available", ANSWER]]);
  expect([(await again).body, pay.mock.calls.length]).toEqual([expect.stringContaining("receipt 7"), 1]);
});

test("sources are parts, and a failed run is the page's error", async () => {
  const execute = (_, { cite }) => {
    cite({ id: "refunds.md" });
    cite({ id: "faq", url: "https://example.com/faq" });
    return "Read.";
  };
  const model = scriptedModel(({ messages }) => {
    if (messages.length > 1) throw Object.assign(new Error("The key is wrong."), { code: "model_auth" });
    return { calls: [{ name: "look" }] };
  });
  const page = await openPage(await served({ a: { model, tools: [toolOf("look", { execute })] } }));
  await page.sendMessage({ text: "Go" });
  expect(brief(page)[1]).toEqual(["tool-look output-available", "source-document refunds.md", "source-url"]);
  expect(page.error.message).toContain("The key is wrong.");
});

test.each([
  ["/v1/runs", (items) => ({ input: items })],
  ["/v1/chat/completions", (items) => ({ model: "clerk", messages: items })],
  ["/v1/ag-ui", (items) => ({ threadId: "t", runId: "r", messages: items })],
  ["/v1/use-chat", (items) => ({ id: "t", messages: items })],
])("%s refuses a long list before it looks at the items", async (path, bodyOf) => {
  const { post } = client(await served(clerk().agents), "ann");
  const send = (count) => post(path, bodyOf(Array(count).fill({})));
  expect(await send(2_000_000)).toMatchObject(problem(413, "body_too_large"));
  expect((await send(20_001)).body.error.message).toMatch(/(limit of|up to) 20000/);
  expect((await send(20_000)).body.error.message).not.toMatch(/\.1\b/);
});
