import { anthropic } from "@kangae/anthropic";
import { assistantMessage, createAgent, textOf } from "@kangae/core";
import { openai } from "@kangae/openai";
import { react } from "@kangae/react";
import { mockServer } from "@kangae/testing/mocks";
import { readDocument } from "@kangae/tools/documents";
import { expect, onTestFinished, test } from "vitest";
import { grid, pdf, wordDocument, workbook } from "../../tools/test/office-support.js";
import { call, reactAgent, spy, toolTexts } from "./support.js";

const INVOICE = pdf("BT /F 12 Tf 20 100 Td (Total 4200 yen) Tj ET");
const file = (name, bytes) => ({ type: "file", name, data: Buffer.from(bytes).toString("base64") });
const asking = (...files) => [{ type: "text", text: "How much?" }, ...files];
const seen = (model) => model.requests.at(-1).messages.map(textOf);
const readsPdf = { capabilities: { pdf: true } };

test("PDF, Word and Excel files reach a model as text, and the task stays the user's words", async () => {
  const { agent, model } = reactAgent(["See a.pdf."], { readDocument, tools: [spy("unused")] });
  const word = wordDocument("<p><r><t>Due in May</t></r></p>");
  const result = await agent.run(
    asking(file("a.pdf", INVOICE), file("b.docx", word), file("c.xlsx", workbook(grid("Lamp")))),
  );
  expect(seen(model)).toEqual([
    expect.stringMatching(/"a.pdf".*Total 4200 yen/s),
    expect.stringContaining("Due in May"),
    expect.stringContaining("Lamp"),
    "How much?",
  ]);
  expect(JSON.stringify(model.requests)).not.toContain("JVBERi0");
  expect([(await agent.store.getRun(result.runId)).task, result.unread]).toEqual(["How much?", undefined]);
});

test.each(["chat", "responses", "anthropic"])("the %s API gets the PDF itself only if it reads PDFs", async (api) => {
  const server = await mockServer(api, () => "4200");
  onTestFinished(() => server.close());
  for (const capabilities of [{ pdf: true }, {}]) {
    const options = { baseURL: server.baseURL, apiKey: "k", capabilities };
    const model = api === "anthropic" ? anthropic("claude-haiku-4-5", options) : openai("test", { ...options, api });
    const agent = createAgent({ model, strategy: react(), readDocument });
    expect((await agent.run(asking(file("a.pdf", INVOICE)))).answer).toBe("4200");
  }
  const [native, plain] = server.requests.map(({ messages }) => JSON.stringify(messages));
  expect([native.includes('"files":["a.pdf"]'), native.includes("4200 yen")]).toEqual([true, false]);
  expect([plain.includes('"files"'), plain.includes("4200 yen")]).toEqual([false, true]);
});

test.each([
  ["no reader", {}, file("a.pdf", INVOICE), "no_document_reader", "readDocument"],
  ["a damaged file", { readDocument }, file("a.docx", "nonsense"), "unreadable_file", '"a.docx"'],
  ["a scan", { readDocument }, file("a.pdf", pdf("")), "unreadable_file", "scan"],
  ["a large file", { readDocument }, file("a.txt", Buffer.alloc(10 * 1024 * 1024 + 1, 97)), "file_too_large", "10 MB"],
  ["no name", { readDocument }, file("", INVOICE), "invalid_input", "name"],
])("with %s, no run starts", async (_, options, part, code, words) => {
  const { agent } = reactAgent([], options);
  await expect(agent.run(asking(part))).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  expect(await agent.store.listRuns()).toEqual([]);
});

test.each([{ readDocument }, {}])("a model that reads PDFs is given a scan", async (options) => {
  const { agent, model } = reactAgent(["A cat."], options, readsPdf);
  await agent.run([file("scan.pdf", pdf(""))]);
  expect(model.requests[0].messages[0].content[0].file.pdf.pages).toBe(1);
});

test("a file that is longer than the window is set aside, and the model can read the rest", async () => {
  const text = `${"Filler line.\n".repeat(5000)}The code is 77.\n${"Filler line.\n".repeat(5000)}`;
  const read = (request) =>
    call("read_set_aside", { id: Number(/id (\d+)/.exec(textOf(request.messages[0]))[1]), search: "code" });
  const script = (request, { index }) =>
    index === 0 ? read(request) : /code is (\d+)/.exec(textOf(request.messages.at(-1)))[1];
  const { agent } = reactAgent(script, { readDocument }, { capabilities: { contextWindow: 8000 } });
  expect((await agent.run(asking(file("long.txt", text)))).answer).toBe("77");
});

test("a file is not doubled by a whole history, and stays when its message is edited", async () => {
  const { agent, model } = reactAgent(() => "4200", { readDocument });
  const first = { role: "user", content: asking(file("a.pdf", INVOICE)) };
  const { threadId, runId } = await agent.run([first]);
  await agent.run([first, assistantMessage("4200"), { role: "user", content: [{ type: "text", text: "Sure?" }] }], {
    threadId,
  });
  expect(seen(model).slice(1)).toEqual(["How much?", "4200", "Sure?"]);
  await agent.run("To whom?", { threadId, replaces: runId });
  expect(seen(model)).toEqual([expect.stringContaining("4200 yen"), "To whom?"]);
});

test.each([
  ["bytes", INVOICE],
  ["text", INVOICE.toString()],
  ["a file part", file("a.pdf", INVOICE)],
])("a PDF that a tool returns as %s is read, or named if it cannot be", async (_, value) => {
  for (const [options, expected] of [
    [{ readDocument }, "Total 4200 yen"],
    [{}, "was not read"],
  ]) {
    const { agent, model } = reactAgent([call("get"), "Done."], { tools: [spy("get", () => value)], ...options });
    await agent.run("Get it");
    expect(toolTexts(model.requests[1])).toEqual([expect.stringContaining(expected)]);
    expect(JSON.stringify(model.requests)).not.toContain("%PDF");
  }
});

test("a PDF whose text a hook has changed is neither stored nor sent", async () => {
  const redact = (part) => ({ ...part, text: part.text.replace("4200", "X") });
  const beforeRun = ({ messages }) => ({
    replace: messages.map((message) => ({ ...message, content: message.content.map(redact) })),
  });
  const { agent, model } = reactAgent(["Hidden."], { readDocument, hooks: { beforeRun } }, readsPdf);
  const { threadId } = await agent.run(asking(file("a.pdf", INVOICE)));
  expect(seen(model)[0]).toContain("Total X yen");
  expect(JSON.stringify([model.requests, await agent.store.read(threadId)])).not.toMatch(/JVBERi0|4200 yen/);
});
