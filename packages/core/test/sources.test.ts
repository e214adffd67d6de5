import { exportRun, forkRun, readRun } from "@kangae/core";
import { code } from "@kangae/tools/code";
import { searchDocs } from "@kangae/tools/docs";
import { files } from "@kangae/tools/files";
import { expect, test } from "vitest";
import { folderWith } from "../../tools/test/support.js";
import { call, reactAgent, spy, write } from "./support.js";

const reader = () =>
  spy("read", ({ fails, ...source }, { cite }) => {
    cite(source);
    if (fails) throw new Error(`No ${source.id}`);
    return "text";
  });
const ids = ({ sources = [] }) => sources.map(({ id }) => id);

test("sources are listed once, through agents, programs, a resume, a replay and a fork", async () => {
  const helper = reactAgent([call("read", { id: "b" }), "Read."], { tools: [reader()] }).agent;
  const tools = [
    reader(),
    helper.asTool({ name: "helper", description: "Helps" }),
    code({ tools: ["read"] }),
    write("pay", { needsApproval: true }),
  ];
  const { agent } = reactAgent(
    [
      call("read", { id: "a", title: "A" }),
      call("helper", { task: "Read" }),
      call("pay"),
      call("code", { code: 'await tools.read({ id: "c" }); await tools.read({ id: "a" })' }),
      call("read", { id: "d", fails: true }),
      "Done.",
      "Forked.",
    ],
    { tools },
  );
  const { runId } = await agent.run("Go");
  const result = await agent.resume(runId, { q1: true });
  expect(result.sources).toEqual([{ id: "a", title: "A" }, { id: "b" }, { id: "c" }]);
  const { events } = await readRun(agent.store, runId);
  expect(events.filter(({ type }) => type === "source").map(({ source }) => source)).toEqual(result.sources);
  expect((await agent.replay(await exportRun(agent.store, runId))).sources).toEqual(result.sources);
  expect(ids(await agent.resume((await forkRun(agent.store, runId, { step: 3 })).runId))).toEqual(["a"]);
});

test("a source's address is a web address or nothing, and a source without an id fails its call", async () => {
  const script = [call("read", { id: "a", url: "javascript:alert(1)" }), call("read", {}), "Done."];
  const { agent, model } = reactAgent(script, { tools: [reader()] });
  expect((await agent.run("Go")).sources).toEqual([{ id: "a" }]);
  expect(model.requests[2].messages.at(-1).content[0].text).toContain("cite takes { id");
});

test("the document tools cite what they showed", async () => {
  const dir = folderWith({ "a/refunds.md": "Refunds take a week.", "b.md": "Lamps", "c.md": "Bells", "d.md": "Keys" });
  const script = [
    call("search_docs", { query: "refunds" }),
    call("read_file", { path: "./b.md" }),
    call("grep_files", { pattern: "bell" }),
    call("read_file", { path: "made-up.md" }),
    "See refunds.md and made-up.md.",
  ];
  const result = await reactAgent(script, { tools: [searchDocs({ dir }), ...files({ root: dir })] }).agent.run("Go");
  expect([ids(result), result.unread]).toEqual([["a/refunds.md", "b.md", "c.md"], ["made-up.md"]]);
});

test.each([
  ["A week [old-policy.md, line 3].", undefined],
  ["A week (made-up.md).", ["made-up.md"]],
  ["A week, says **policy.md**.", ["policy.md"]],
  ["詳しくはold-policy.mdを見てください。出典:old-policy.md", undefined],
  ["「架空.pdf」によると一週間です。", ["架空.pdf"]],
  ["See [this](https://shop.test/help#top) and https://shop.test/helper.", ["https://shop.test/helper"]],
  ["Save it as a .csv file, with Node.js.", undefined],
])("%s names what was not read: %j", async (answer, unread) => {
  const script = [call("read", { id: "old-policy.md", url: "https://shop.test/help" }), answer, answer];
  const { agent } = reactAgent(script, { tools: [reader()] });
  const result = await agent.run("How long?");
  expect(result.unread).toEqual(unread);
  const later = await agent.run("Again?", { threadId: result.threadId });
  expect([later.sources, later.unread]).toEqual([undefined, unread]);
});
