import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { scriptedModel } from "@kangae/testing";
import { expect, test } from "vitest";
import { all, problem, project, serve } from "./support.js";

/** A server that has stopped with a `write_file` waiting for approval. */
async function paused(first = {}) {
  const write = { calls: [{ name: "write_file", input: { path: "a.txt", content: "x" } }] };
  const agent = { model: scriptedModel([write, "Done."]), instructions: "Friday.", tools: ["files:."] };
  const [home, cwd] = [project({}), project({ agent })];
  const server = await serve(home, {}, { cwd, selection: first });
  const { runId } = await server.start({ input: "Write", wait: true });
  await server.close();
  async function approveOn(selection = {}) {
    const next = await serve(home, {}, { cwd, selection });
    const answered = await next.post(`/v1/runs/${runId}/answers`, { answers: { q1: true }, wait: true });
    return { answered, events: await all(next.events(runId)), isWritten: existsSync(join(cwd, "a.txt")) };
  }
  return { agent, cwd, approveOn };
}

test("an approval is honoured after the config has changed", async () => {
  const { agent, approveOn } = await paused();
  Object.assign(agent, { instructions: "Monday.", tools: ["files:.", "calculator"] });
  const { answered, events, isWritten } = await approveOn();
  expect([answered.body.answer, isWritten]).toEqual(["Done.", true]);
  expect(
    events
      .filter(({ type }) => type === "drift")
      .map(({ description }) => description)
      .slice(0, 2),
  ).toEqual([
    'The system text has changed from "Friday." to "Monday.".',
    "The tools have changed: calculator was added.",
  ]);
});

test("an approval is honoured after a restart with other tools in the flags", async () => {
  const { approveOn } = await paused({ tools: ["files:.", "clock"] });
  const { answered, isWritten } = await approveOn({ tools: ["files:.", "calculator"] });
  expect([answered.body.answer, isWritten]).toEqual(["Done.", true]);
});

test("but not when a flag points the same tool elsewhere", async () => {
  const { cwd, approveOn } = await paused({ tools: ["files:."] });
  mkdirSync(join(cwd, "other"));
  expect((await approveOn({ tools: ["files:other"] })).answered).toMatchObject(problem(409, "run_foreign"));
});
