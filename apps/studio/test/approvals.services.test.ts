import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, region, shows, useStudio } from "./support/pages.js";
import { TASKS } from "./support/script.mjs";

const studio = useStudio();
const TALL = { viewport: { width: 1360, height: 1100 } };
const refunds = (...orders: string[]) => studio.server.run({ input: `Refund each of ${orders.join(" ")}` });
const card = (page: Page, index: number) => page.locator(".question").nth(index);
const ready = (locator: Locator) => locator.click({ trial: true });
const tops = (page: Page) =>
  page.locator(".question").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));

/** What the tool really paid, on orders that start with `prefix`. */
function paid(prefix: string) {
  const ledger = join(studio.server.home, "ledger");
  return (existsSync(ledger) ? readFileSync(ledger, "utf8") : "").split("\n").filter((line) => line.startsWith(prefix));
}

test("a double click approves one card, and no card moves", async () => {
  const page = await studio.open((await refunds("A1", "A2", "A3")).href, TALL);
  await ready(button(card(page, 2), "Approve"));
  // Playwright scrolls to what it clicks, so that must be in view before anything is measured.
  await ready(button(card(page, 0), "Approve"));
  const before = await tops(page);
  await button(card(page, 0), "Approve").click();
  await shows(region(page, "Actions"), "Refunded $100.");
  expect(await tops(page)).toEqual(before);

  const { x, y } = (await button(card(page, 1), "Approve").boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.dblclick(x + 9, y + 9);
  await shows(region(page, "Actions"), "Refunded $200.");
  await page.mouse.click(x + 9, y + 9);
  expect(await tops(page)).toEqual(before);
  await button(card(page, 2), "Deny").click();
  await region(page, "Answer").waitFor();
  expect(paid("A")).toEqual(["A1 100", "A2 200"]);
});

test("a card that has just been pushed under the pointer takes no answer", async () => {
  const page = await studio.open((await refunds("B1")).href);
  await ready(button(page, "Approve"));
  await button(page, "Approve").evaluate((approve: HTMLElement) => {
    (document.querySelector(".task") as HTMLElement).style.height = "200px";
    approve.click();
  });
  await button(page, "Deny").click();
  await region(page, "Answer").waitFor();
  expect(paid("B")).toEqual([]);
});

test("an edit outlasts another card's approval and a reload, and is what is paid and shown", async () => {
  const page = await studio.open((await refunds("C1", "C2")).href, TALL);
  await card(page, 1).getByLabel("amount").fill("５０");
  await button(card(page, 0), "Approve").click();
  await shows(region(page, "Actions"), "Refunded $100.");
  await page.reload();
  await shows(region(page, "Approval needed"), "was 200");
  await button(page, "Approve with changes").click();
  await region(page, "Answer").waitFor();
  expect(paid("C")).toEqual(["C1 100", "C2 50"]);
  await shows(region(page, "Actions"), '{"order":"C2","amount":50}');
});

test("an answer given while the run is busy with the one before is delivered", async () => {
  const page = await studio.open((await refunds("D1", "D2")).href, TALL);
  await ready(button(card(page, 1), "Approve"));
  await button(card(page, 0), "Approve").click();
  await button(card(page, 1), "Approve").click();
  await region(page, "Answer").waitFor();
  expect(paid("D")).toEqual(["D1 100", "D2 200"]);
});

test("sending again after a lost reply starts one run, even after a reload", async () => {
  const page = await studio.open();
  await page.route("**/v1/runs", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel("Task").fill("Send this once");
  await button(page, "Send").click();
  await shows(page.getByRole("main"), "cannot be reached");
  await page.reload();
  await button(page, "Send").click();
  await shows(region(page, "Answer"), "Heard 1: Send this once");
  expect(studio.server.mock.requests.filter(({ messages }) => messages[0].text === "Send this once")).toHaveLength(1);
});

test("a denial that loses to another tab says so, and goes on saying so", async () => {
  const { href } = await refunds("E1");
  const [slow, quick] = [await studio.open(href), await studio.open(href)];
  await slow.route("**/answers", async (route) => {
    await button(quick, "Approve").click();
    await region(quick, "Answer").waitFor();
    await route.continue();
  });
  await button(slow, "Deny").click();
  await region(slow, "Answer").waitFor();
  await shows(region(slow, "Approved"), "Your answer came too late and was not used: Denied");
  await slow.reload();
  await shows(region(slow, "Approved"), "Your answer came too late");
  expect(await quick.getByRole("alert").count()).toBe(0);
});

test("an edit that cannot be used is kept, and the message names its field", async () => {
  const page = await studio.open((await refunds("F1")).href, TALL);
  const open = region(page, "Approval needed");
  for (const [amount, problem] of [
    ["1,000", "amount must be a number"],
    ["900", "amount cannot be used"],
  ]) {
    await open.getByLabel("amount").fill(amount);
    await button(page, "Approve with changes").click();
    await shows(open, problem);
  }
  // Only the server holds an order to its pattern.
  await open.getByLabel("amount").fill("30");
  await open.getByLabel("order").fill("F 1");
  await button(page, "Approve with changes").click();
  await region(page, "Edit refused").waitFor();
  expect(await open.innerText()).toMatch(/invalid.*order/);
  expect(await open.getByLabel("amount").inputValue()).toBe("30");

  await button(open, "JSON").click();
  await page.getByLabel("Arguments, as JSON").fill("{ amount: 30");
  await button(page, "Approve with changes").click();
  await shows(open, "not valid JSON");
  await page.getByLabel("Arguments, as JSON").fill('{ "order": "F1", "amount": 30 }');
  await button(page, "Approve with changes").click();
  await region(page, "Answer").waitFor();
  expect(paid("F")).toEqual(["F1 30"]);
});

test("an agent that reviews plans is offered only strategies that make one, and a follow-up keeps the choice", async () => {
  const page = await studio.open();
  await page.getByLabel("Agent").selectOption("reviewer");
  const strategy = page.getByLabel("Strategy");
  expect(await strategy.locator("option").allTextContents()).toEqual([
    "plan-execute-parallel (default)",
    "plan-execute",
  ]);
  await strategy.selectOption("plan-execute");
  await page.getByLabel("Inner").selectOption("react-text");
  await page.getByLabel("Task").fill(TASKS.lamp);
  await button(page, "Send").click();
  await shows(region(page, "Approval needed"), "Run this plan?");
  expect(await page.getByLabel("plan › 1 › step").inputValue()).toBe("Look up order 1042");
  await button(page, "Deny").click();
  await shows(region(page, "Answer"), "not approved");
  expect([await strategy.inputValue(), await page.getByLabel("Inner").inputValue()]).toEqual([
    "plan-execute",
    "react-text",
  ]);
});

test("the inbox lists what waits across runs, takes in new ones at its end, and shows who answered", async () => {
  const [first] = [await refunds("G1"), await refunds("G2")];
  const page = await studio.open(undefined, TALL);
  await page.getByRole("link", { name: "Inbox 2" }).click();
  await ready(button(card(page, 1), "Approve"));
  const before = await tops(page);
  await refunds("G3");
  await studio.server.cli("resume", first.runId, "--approve", "--actor", "finance");
  await shows(card(page, 0), "Approved by finance");
  await shows(card(page, 2), "Refund each of G3");
  expect((await tops(page)).slice(0, 2)).toEqual(before);
  await button(card(page, 1), "Approve").click();
  await expect.poll(() => paid("G"), { timeout: 120_000 }).toEqual(["G1 100", "G2 100"]);
  await page.reload();
  await shows(region(page, "Answered lately"), "Approved by finance");
});
