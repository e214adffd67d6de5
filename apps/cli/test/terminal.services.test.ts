import { stripVTControlCharacters } from "node:util";
import { expect, it, vi } from "vitest";
import { office, officeModel, TASK } from "./back-office.js";
import { MAIN, served } from "./terminal.js";

/** Runs the job in a real pseudo-terminal, which util-linux's `script` provides. */
async function inTerminal() {
  const place = office();
  const { flags } = await served(officeModel);
  const line = `stty cols 100 rows 40; ${[process.execPath, MAIN, "run", TASK, ...flags].map((word) => `'${word}'`).join(" ")}`;
  const { child, output, done } = place.start([line, "/dev/null"], {
    command: ["script", "-qec"],
    input: null,
    env: { TERM: "xterm" },
  });
  const screen = () => stripVTControlCharacters(output.stdout);
  async function type(prompt, keys) {
    await vi.waitUntil(() => screen().includes(prompt), { timeout: 120_000 });
    child.stdin.write(keys);
  }
  return { ...place, screen, type, done };
}

it("asks in place, under the plan's checklist, and takes an edit typed after a full-width key", async () => {
  const { type, done, screen, refunds } = await inTerminal();
  await type("Which account?\r\n> ", "JP-7\r");
  await type("[e]dit? ", "ｅ\r");
  await type("JSON> ", '\u0015{"amount":60,"account":"JP-7"}\r');
  expect([(await done).code, refunds()]).toEqual([0, ['refund {"amount":60,"account":"JP-7"}']]);
  expect(screen()).toMatch(/\[!\] 2\. use-find_order[\s\S]*\[>\] 5\. use-ask_user[\s\S]*\? Which account/);
  expect(screen()).toMatch(/11 model calls · 6 tool calls/);
});

it("leaves a question for later on Ctrl-C", async () => {
  const { type, done, screen } = await inTerminal();
  await type("Which account?\r\n> ", "\u0003");
  expect([(await done).code, screen()]).toEqual([3, expect.stringContaining("To answer:  kangae resume")]);
});
