import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { served, terminal, toolCall } from "../../../apps/cli/test/terminal.js";
import { button, shows } from "../../../apps/studio/test/support/pages.js";
import { launchBrowser } from "../../../apps/studio/test/support/stage.mjs";
import { pdf } from "../../../packages/tools/test/office-support.js";

const here = fileURLToPath(new URL(".", import.meta.url));

/** It takes the amount from the invoice, so the PDF has to have been read. */
function clerk({ messages }) {
  const [, order, yen] = /Order (\d+) total (\d+) yen/.exec(messages.map(({ text }) => text).join());
  const results = messages.filter(({ role }) => role === "tool");
  if (results.length === 0) return toolCall("search_docs", { query: "damaged refund" });
  return results.length === 1 ? toolCall("refund", { order, yen: Number(yen) }) : `Done. ${results[1].text}`;
}

test("a refund outlasts a refresh and a deploy, is paid once, and is its user's alone", async () => {
  await build({ root: `${here}page`, logLevel: "error" });
  const { dir } = terminal();
  const mock = await served(clerk);
  const model = { KANGAE_MODEL: "openai:test", OPENAI_BASE_URL: mock.baseURL, OPENAI_API_KEY: mock.apiKey };
  async function start(more) {
    const env = { ...model, HOME: dir, DATA: dir, SESSION_SECRET: "loopback", ...more };
    const child = spawn(process.execPath, ["server.mjs"], { cwd: here, env, stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, url: String(await once(child.stdout, "data")).trim() };
  }
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { child, url } = await start({ PORT: "0" });
  async function logIn(name) {
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByLabel("Name").fill(name);
    await button(page, "Log in").click();
    await page.getByLabel("Message").waitFor();
    return page;
  }

  const page = await logIn("customer-1");
  const buffer = pdf("BT /F 12 Tf 20 100 Td (Order 1042 total 4200 yen) Tj ET");
  await page.getByLabel("File").setInputFiles({ name: "invoice.pdf", mimeType: "application/pdf", buffer });
  await page.getByLabel("Message").fill("The lamp came broken. Please refund it.");
  await button(page, "Send").click();
  await button(page, "Approve").waitFor();
  await page.reload();
  await shows(page.locator("main"), 'refund {"order":"1042","yen":4200}');
  await page.waitForLoadState("networkidle");

  child.kill();
  await once(child, "exit");
  await start({ PORT: new URL(url).port, INSTRUCTIONS: "You are the new support desk. Be brief." });

  const other = await logIn("customer-2");
  const id = new URL(page.url()).hash.slice(1);
  const api = `${url}/api/kangae/v1`;
  const messages = await (await page.request.get(`${api}/use-chat/${id}`)).json();
  const asked = messages[1].parts.find(({ approval }) => approval);
  Object.assign(asked, { state: "approval-responded", approval: { ...asked.approval, approved: true } });
  await other.goto(page.url());
  await other.reload();
  await other.getByLabel("Message").waitFor();
  expect(await other.locator("article").count()).toBe(0);
  const attempts = await Promise.all([
    other.request.get(`${api}/use-chat/${id}/stream`),
    other.request.get(`${api}/runs/${messages[1].id}`),
    other.request.post(`${api}/use-chat`, { data: { id, messages } }),
    other.request.post(`${api}/use-chat`, { data: { id, messages: messages.slice(0, 1) } }),
    other.request.post(`${api}/runs/${messages[1].id}/answers`, { data: { answers: { q1: true } } }),
  ]);
  expect(attempts.map((response) => response.status())).toEqual([204, 404, 404, 409, 404]);
  expect(existsSync(`${dir}/refunds.jsonl`)).toBe(false);

  await button(page, "Approve").click();
  await shows(page.locator("main"), "Done. Refunded 4200 yen on order 1042.");
  await page.reload();
  await shows(page.locator("main"), "Done.");
  expect(await page.locator("main").innerText()).toMatch(/^Attached: invoice.pdf.*Source: refunds.md.*Done\./s);
  expect(await page.locator("article").count()).toBe(2);
  const refunds = readFileSync(`${dir}/refunds.jsonl`, "utf8").trim().split("\n");
  expect(refunds.map((line) => JSON.parse(line))).toMatchObject([{ owner: "customer-1", order: "1042", yen: 4200 }]);
  expect(JSON.stringify(mock.requests.at(-1).body)).toContain("the new support desk");
});
