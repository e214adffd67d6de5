import { textOf } from "@kangae/core";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { wordDocument } from "../../../packages/tools/test/office-support.js";
import { project, serve } from "./support.js";

const data = Buffer.from(wordDocument("<p><r><t>Due in May</t></r></p>")).toString("base64");
const mimeType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const question = { type: "text", text: "When?" };
const said = (part) => [{ id: "1", role: "user", content: [question, part] }];

test("a file reaches the model through each API, and a bad one is the client's fault", async () => {
  const model = scriptedModel(() => "In May.");
  const { post } = await serve(project({ a: { model } }));
  const run = (part, more = {}) => post("/v1/runs", { input: [question, part], wait: true, ...more });
  const { runId, threadId } = (await run({ type: "file", name: "a.docx", data })).body;
  const file = { filename: "a.docx", file_data: `data:${mimeType};base64,${data}` };
  await post("/v1/chat/completions", { model: "a", messages: said({ type: "file", file }) });
  const document = {
    type: "document",
    source: { type: "data", value: data, mimeType },
    metadata: { filename: "a.docx" },
  };
  await post("/v1/ag-ui", { threadId: "t", runId: "r", messages: said(document) });
  expect((await post("/v1/runs", { input: "When?", threadId, replaces: runId, wait: true })).body.replaces).toBe(runId);
  expect(model.requests.map(({ messages }) => messages.map(textOf))).toEqual(
    Array(4).fill([expect.stringMatching(/a\.docx.*Due in May/s), "When?"]),
  );
  expect(await run({ type: "file", name: "a.docx", data: "AAAA" })).toMatchObject({
    status: 400,
    body: { error: { code: "unreadable_file" } },
  });
});
