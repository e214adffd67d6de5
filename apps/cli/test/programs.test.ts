import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { served, terminal, toolCall } from "./terminal.js";

const CONFIG = `import { appendFileSync } from "node:fs";
const refund = {
  name: "refund",
  description: "Refunds an order",
  input: { type: "object", properties: { order: { type: "integer" } }, required: ["order"] },
  output: { type: "object", properties: { yen: { type: "integer" } }, required: ["yen"] },
  needsApproval: ({ order }) => order === 150,
  execute({ order }) {
    if (order === 40) throw new Error("Already closed.");
    appendFileSync("refunds.txt", order + "\\n");
    return { yen: 10 };
  },
};
export default { agents: { clerk: { tools: [{ use: "code", tools: ["refund"] }, refund] } } };`;

const PROGRAM = `let yen = 0;
for (let order = 1; order <= 300; order++) {
  try { yen += (await tools.refund({ order })).yen } catch {}
}
yen`;

test("a program stops for a person, goes on in another process, and is shown in a few lines", async () => {
  const { flags, requests } = await served([toolCall("code", { code: PROGRAM }), "Refunded."]);
  const { kangae, dir } = terminal({ "kangae.config.mjs": CONFIG });

  const waiting = await kangae("run", "Refund them all", ...flags);
  expect(waiting).toMatchObject({ code: 3, stderr: expect.stringContaining('"order": 150') });
  expect(waiting.stderr).toMatch(
    /│ Action: refund {"order":40}\n│ Error: refund failed: Already closed.\n│ … at step 102/,
  );
  expect(await kangae("resume", "last", "--approve")).toMatchObject({ code: 0, stdout: "Refunded.\n" });
  expect(requests).toHaveLength(2);
  expect(requests[1].messages.at(-1).text).toMatch(/^2990\n\nCalls to refund: 299 succeeded, 1 failed/);
  const refunds = readFileSync(join(dir, "refunds.txt"), "utf8").trim().split("\n");
  expect([refunds.length, new Set(refunds).size]).toEqual([299, 299]);

  const { stdout } = await kangae("show", "last");
  expect(stdout).toMatch(/> let yen = 0;.*8–41\. More calls: 34 to refund.*Already closed.*"order":150.*Question q1/s);
  expect(stdout.split("\n").length).toBeLessThan(50);
});
