import { expect, test } from "vitest";
import { pdf } from "../../../packages/tools/test/office-support.js";
import { served, terminal, toolCall } from "./terminal.js";

test("--file gives the model a PDF, and the sources and an invented one are printed", async () => {
  const server = await served([
    toolCall("search_docs", { query: "refund" }),
    "4200 yen, by refunds.md and made-up.md.",
  ]);
  const { kangae } = terminal({
    "invoice.pdf": pdf("BT /F 12 Tf 20 100 Td (Total 4200 yen) Tj ET"),
    "notes/refunds.md": "A refund takes a week.",
  });
  const { stdout, stderr } = await kangae(
    "run",
    "Refund?",
    "--file",
    "invoice.pdf",
    "--docs",
    "notes",
    ...server.flags,
  );
  expect(server.requests[0].messages.at(-1).text).toMatch(/Total 4200 yen.*Refund\?/s);
  expect(stdout).toBe("4200 yen, by refunds.md and made-up.md.\n");
  expect(stderr).toContain("Sources:\n  refunds.md\nWarning: the answer names made-up.md, which the run did not read.");
});

test("/retry and /edit replace the last turn of a chat", async () => {
  const server = await served((_request, index) => `reply ${index}`);
  const { start } = terminal();
  await start(["chat", ...server.flags], { input: "/retry\none\ntwo\n/retry\n/edit three\n" }).done;
  expect(server.requests.map(({ messages }) => messages.map(({ text }) => text).join())).toEqual([
    "one",
    "one,reply 0,two",
    "one,reply 0,two",
    "one,reply 0,three",
  ]);
});
