import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { button, region, shows, useStudio } from "./support/pages.js";
import { TASKS } from "./support/script.mjs";

const studio = useStudio();
const openRun = async (body: object) => studio.open((await studio.server.run(body)).href);
const steps = (page: Page) => page.getByRole("listbox", { name: "Steps" });
const isFocused = (page: Page, label: string) =>
  page.waitForFunction((wanted) => document.activeElement?.ariaLabel === wanted, label);

describe("running", () => {
  test("a first run, a step and a follow-up need only the keyboard", async () => {
    const page = await studio.open();
    await shows(page.getByRole("navigation"), "No runs yet");
    await isFocused(page, "Task");
    await page.keyboard.type("first line");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("second line\n");
    await shows(region(page, "Answer"), "Heard 1: first line\nsecond line");

    await page.keyboard.press("s");
    await isFocused(page, "Steps");
    await page.keyboard.press("Enter");
    await shows(region(page, "Sent to the model"), "You work in a lamp shop.");
    expect(await region(page, "Step 1").locator(".stats").innerText()).toMatch(/Tokens in\n\d+.*Cost\n\$0\.\d+\nTime/s);
    await page.keyboard.press("Escape");
    await region(page, "Answer").waitFor();

    await page.keyboard.press("/");
    await page.keyboard.type("and next?\n");
    await shows(region(page, "Answer"), "Heard 3: and next?");
    await shows(region(page, "Reasoning"), "Heard 1: first line");
    await isFocused(page, "Follow-up");
    await page.keyboard.press("Escape");
    await page.keyboard.press("n");
    await isFocused(page, "Task");
  });

  test("Enter that confirms an IME conversion sends nothing", async () => {
    const page = await studio.open();
    await isFocused(page, "Task");
    const input = await page.context().newCDPSession(page);
    const enter = (code: number) =>
      input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: code });
    await input.send("Input.imeSetComposition", { text: "かんがえ", selectionStart: 4, selectionEnd: 4 });
    await enter(13);
    await input.send("Input.insertText", { text: "考え" });
    // Safari's order: the composition has ended, and only the key code tells.
    await enter(229);
    await page.keyboard.insertText("を聞かせて");
    await page.keyboard.press("Enter");

    await shows(region(page, "Answer"), "Heard 1: 考えを聞かせて");
    const tasks = studio.server.mock.requests.map(({ messages }) => messages[0].text);
    expect(tasks.filter((task) => /考え|かんがえ/.test(task))).toEqual(["考えを聞かせて"]);
  });

  test("text streams in, and the run can be cancelled", async () => {
    const page = await studio.open();
    await page.getByLabel("Task").fill(TASKS.slow);
    await button(page, "Send").click();
    await shows(region(page, "Reasoning"), "Still thinking");
    await button(page, "Cancel").click();
    await shows(page.getByRole("dialog"), "It cannot be resumed.");
    await button(page, "Cancel the run").click();
    await shows(region(page, "Reasoning"), "This run was cancelled.");
  });

  test("a failure is explained, and can be resumed and deleted", async () => {
    const page = await openRun({ input: TASKS.broken });
    await shows(page.getByRole("alert"), "Bad key");
    expect(await page.locator(".steps").innerText()).toMatch(/Cost\nUnknown.*failed.*Bad key/s);
    await button(page, "Resume").click();
    await shows(region(page, "Answer"), "Mended.");

    const href = page.url();
    await button(page, "Delete conversation").click();
    await button(page, "Delete").click();
    await isFocused(page, "Task");
    await page.goto(href);
    await shows(page.getByRole("main"), "There is no such run");
  });

  test("markup from a person, a tool or a model stays text", async () => {
    const page = await openRun({ input: TASKS.markup });
    await shows(region(page, "Answer"), TASKS.markup.split(" **")[0]);
    await steps(page).getByRole("option").last().click();
    await shows(region(page, "Sent to the model"), TASKS.markup);
    expect(await page.locator("main img, a[href*=planted]").count()).toBe(0);
  });

  test("a step says what was compacted, and shows just what the model got", async () => {
    const page = await openRun({ input: "Echo 14 texts of 500", agent: "forgetful" });
    await page.locator(".mark:has-text('compacted') + .step").first().click();
    await shows(page.locator(".inspector"), "Compacted before this call.");
    const blocks = region(page, "Sent to the model").locator(".block", { hasText: /^result of echo/ });
    await blocks.first().waitFor();
    const results = await blocks.locator(".text").allTextContents();
    const received = studio.server.mock.requests.map(({ messages }) =>
      messages.filter(({ role }) => role === "tool").map(({ text }) => text),
    );
    expect(received).toContainEqual(results);
  });
});

describe("questions", () => {
  test("a denial's reason reaches the model", async () => {
    const page = await openRun({ input: TASKS.refund });
    await page.getByLabel("Reason for denying").fill("金額が違います");
    await button(page, "Deny").click();
    await shows(region(page, "Answer"), "金額が違います");
    expect(await region(page, "Answer").innerText()).not.toContain("Refunded");
  });

  test("a write that a crash interrupted is settled by the person", async () => {
    const { href } = await studio.server.run({ input: TASKS.parcel, wait: false });
    await expect.poll(() => existsSync(join(studio.server.home, "shipped")), { timeout: 120_000 }).toBe(true);
    await studio.server.kill();
    await studio.server.restart();
    const page = await studio.open(href);
    await region(page, "Did this happen?").getByRole("textbox").fill("It left on Monday");
    await button(page, "It happened").click();
    await shows(region(page, "Answer"), "It left on Monday");
  });

  test("a strategy's own questions are answered, and its notes are drawn by their text", async () => {
    const page = await openRun({ input: "Interview me", agent: "interviewer" });
    await shows(region(page, "Notes"), "<b>A note of no known kind</b>");
    await shows(region(page, "Notes"), "A plan of another shape");
    await button(page, "blue").click();
    await page.getByLabel("Your answer").fill("匿名");
    // A new card takes no answer for a moment.
    await button(page, "Reply").click({ trial: true });
    await page.keyboard.press("Enter");
    await shows(region(page, "Answer"), "匿名: blue");
  });
});

describe("reasoning", () => {
  test("a plan is ticked off and revised, and its first form stays in reach", async () => {
    const page = await studio.open();
    await page.getByLabel("Strategy").selectOption("plan-execute");
    await page.getByLabel("Task").fill(TASKS.lamp);
    await button(page, "Send").click();
    await button(page, "Approve").click();
    await shows(region(page, "Answer"), "I refunded $64");

    const plan = region(page, "Plan");
    const marks = () => plan.getByRole("img").evaluateAll((all) => all.map((mark) => mark.ariaLabel));
    expect(await marks()).toEqual(["Done", "Failed", "Done", "Not run"]);
    await shows(plan, "it cannot be replaced");
    await button(plan, "First").click();
    expect(await marks()).toEqual(["Done", "Failed", "Not run"]);
    expect(await page.getByLabel("Strategy").inputValue()).toBe("plan-execute");
  });

  test("a thought tree shows scores and the winning path", async () => {
    const page = await openRun({ input: TASKS.puzzle, strategy: "tree-of-thoughts" });
    await shows(region(page, "Thought tree"), "11 thoughts");
    expect(await page.locator(".thought[data-fate=winning]").allTextContents()).toEqual([
      "13 − 9 = 4, leaving 4, 4, 10winning1.00",
      "10 − 4 = 6, leaving 4, 6winning1.00",
      "Answer: (13 − 9) × (10 − 4) = 24winning1.00",
    ]);
  });

  test.each([
    ["Trials", { input: TASKS.capital, strategy: "reflexion" }, /Attempt 1 failed.*連邦議会.*Attempt 2 passed/s],
    ["Vote", { input: TASKS.vote, strategy: "self-consistency" }, /3 × 391.*1 × 381.*samples agree/s],
    ["Graph", { input: "Report", agent: "pipeline" }, /outline\nRound 2\nfacts\nfigures\nRound 3\nwrite/],
    ["Topics", { input: "Hello", agent: "scripted" }, /door.*returns.*visits\s+0 → 1/s],
  ])("%s", async (title, body, expected) => {
    const page = await openRun(body);
    await region(page, "Answer").waitFor();
    expect(await region(page, title).innerText()).toMatch(expected);
  });

  test("a fork keeps the earlier steps, and sits beside its original", async () => {
    const page = await openRun({ input: TASKS.markup });
    await steps(page).getByRole("option").nth(2).click();
    const before = studio.server.mock.requests.length;
    await button(page, "Fork from here").click();
    await button(page, "Fork").click();
    await shows(page.getByRole("region", { name: "Answer" }), "The tool said");
    expect(studio.server.mock.requests.length).toBe(before + 1);

    await shows(region(page, "Reasoning"), "Forked from step 3");
    await button(page, "Compare").click();
    await page.getByRole("link", { name: "The run that this was forked from" }).click();
    await shows(page.getByRole("main"), "The runs first differ at step 3.");
    const [a, b] = [region(page, "Run A"), region(page, "Run B")];
    await region(a, "Answer").waitFor();
    expect(await region(a, "Answer").innerText()).not.toBe(await region(b, "Answer").innerText());
    expect((await a.boundingBox())?.y).toBe((await b.boundingBox())?.y);
  });
});

describe("reading and finding", () => {
  test("a file reaches the model, and one that a reload has dropped is asked for again", async () => {
    const page = await studio.open();
    const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    const attach = (...files) => page.locator("input[type=file]").setInputFiles(files);
    await page.getByLabel("Task").fill("Read this");
    await attach(file("請求書.txt", "合計 4,200円"));
    await page.reload();
    await button(page, "Send").click();
    await shows(page.getByRole("alert"), "請求書.txt cannot be read. Attach it again.");

    await attach(file("請求書.txt", "合計 4,200円"), file("huge.txt", "x".repeat(11 * 1024 * 1024)));
    await button(page, "Send").click();
    await shows(page.getByRole("alert"), "huge.txt is over the limit of 10 MB.");
    await button(page, "Remove huge.txt").click();
    await button(page, "Send").click();
    await shows(region(page, "Answer"), "Read this");
    expect(await page.getByRole("list", { name: "Attached files" }).allInnerTexts()).toEqual(["請求書.txt"]);
    await steps(page).getByRole("option").first().click();
    await shows(region(page, "Sent to the model"), "合計 4,200円");
  });

  test("a hook's decision is shown beside its step, and inside it", async () => {
    const page = await openRun({ input: TASKS.refund, agent: "guarded" });
    const decision = "beforeTool · denied: Refunds are closed today.";
    await shows(steps(page), decision);
    await steps(page).getByRole("option", { name: "refund denied" }).click();
    await shows(page.locator(".inspector"), decision);
  });

  test("an answer is Markdown that fetches nothing, and its table scrolls by itself on a phone", async () => {
    const { href } = await studio.server.run({ input: TASKS.table });
    const page = await studio.open(href, { viewport: { width: 360, height: 700 } });
    const answer = region(page, "Answer");
    const style = (selector: string, name: string) =>
      answer
        .locator(selector)
        .first()
        .evaluate((one, key) => getComputedStyle(one)[key], name);
    await shows(answer.locator("strong"), "「机上灯」");
    expect(await style("pre code", "fontFamily")).toContain("monospace");
    expect(await style("p", "fontVariantLigatures")).toBe("none");
    expect(await answer.locator("a").evaluateAll((all) => all.map(({ href }) => href))).toEqual([
      "https://shop.example/lamps",
    ]);
    const scrolls = (one: Element) => one.scrollWidth > one.clientWidth;
    expect([await answer.locator(".table").evaluate(scrolls), await answer.evaluate(scrolls)]).toEqual([true, false]);
    await button(page, "Show as written").click();
    await shows(answer, "**「机上灯」**");
  });

  test("a thread is one row, found by its words, and every turn is in reach and kept fresh", async () => {
    const { href, threadId } = await studio.server.run({ input: "ＬＥＤ電球の在庫" });
    for (let turn = 2; turn <= 12; turn++) await studio.server.run({ input: `Turn ${turn}`, threadId });
    const page = await studio.open(href);
    const rows = page.locator(".run-link");
    await page.getByLabel("Search").fill("在庫 led");
    await expect
      .poll(() => rows.allInnerTexts(), { timeout: 120_000 })
      .toEqual([expect.stringMatching(/電球.*12 turns/s)]);
    await button(page, "Filter").click();
    await page.getByLabel("Status").selectOption("failed");
    await shows(page.getByRole("navigation"), "No conversation fits.");

    await button(page, "Show 1 later").click();
    await studio.server.run({ input: "From another tab", threadId });
    await shows(region(page, "Reasoning"), "Heard 25: From another tab");
  });

  test("an answer is corrected, found by its mark, and downloaded as a case", async () => {
    const page = await openRun({ input: "保証は何年？" });
    await button(page, "Correct it").click();
    await page.getByLabel("The right answer").fill("2年です。");
    await button(page, "Save").click();
    await shows(page.locator(".lesson"), "2年です。");
    await button(page, "Filter").click();
    await page.getByRole("combobox", { name: "Feedback" }).selectOption("bad");
    await expect.poll(() => page.locator(".run-task").allInnerTexts(), { timeout: 120_000 }).toEqual(["保証は何年？"]);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download marked runs").click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
      question: "保証は何年？",
      answer: "2年です。",
    });
  });

  test("malformed arguments are shown as they went back to the model, and a long result whole", async () => {
    const page = await openRun({ input: "Garble" });
    await steps(page).getByRole("option").last().click();
    await shows(region(page, "Sent to the model"), "echo {}");

    const { href } = await studio.server.run({ input: "Echo 1 texts of 3999", agent: "forgetful" });
    await page.goto(`${href}/steps/2`);
    await shows(page.locator(".block", { hasText: "the whole result" }), "1 ".padEnd(3999, "lamp ").trim());
  });

  test("no control is offered that can only fail", async () => {
    const { href, threadId } = await studio.server.run({ input: "Fail always" });
    const page = await studio.open(href);
    await button(page, "Resume").waitFor();
    await studio.server.run({ input: "Never mind", threadId });
    await button(page, "Resume").waitFor({ state: "detached" });
    await page.getByLabel("Agent").selectOption("scripted");
    expect(await page.getByLabel("Strategy").count()).toBe(0);
  });

  test("a run that diverged can be resumed", async () => {
    const { href, runId } = await studio.server.run({ input: TASKS.refund });
    const dotEnv = join(studio.server.home, ".env");
    writeFileSync(dotEnv, "INSTRUCTIONS=You work in a hat shop.\n");
    const resuming = studio.server.cli("resume", runId, "--deny", "--strict").finally(() => rmSync(dotEnv));
    await expect(resuming).rejects.toThrow("have changed since it was recorded");
    const page = await studio.open(href);
    await shows(page.getByRole("status"), "Diverged");
    await button(page, "Resume").waitFor();
  });

  test("a run that this server does not execute is not shown as thinking", async () => {
    const { href, runId } = await studio.server.run({ input: TASKS.slow, wait: false });
    const page = await studio.open(href);
    await shows(steps(page), "Thinking…");
    await studio.server.kill();
    await studio.server.restart("--agent", "default");
    await shows(region(page, "Reasoning"), `kangae resume ${runId}`);
    expect(await steps(page).innerText()).not.toContain("Thinking…");
    await studio.server.kill();
    await studio.server.cli("cancel", runId);
    await studio.server.restart();
  });

  test("a short window gives most of its height to the answer, and a Japanese browser gets Japanese", async () => {
    const { href } = await studio.server.run({ input: TASKS.table });
    const page = await studio.open(href, { viewport: { width: 720, height: 360 }, locale: "ja-JP" });
    await region(page, "回答").waitFor();
    expect((await page.locator(".conversation .scroll").boundingBox())?.height).toBeGreaterThan(220);
    expect(await page.locator("html").getAttribute("lang")).toBe("ja");
  });
});

describe("the page", () => {
  test("the theme follows the system until one is chosen, which is kept", async () => {
    const page = await studio.open(undefined, { colorScheme: "dark" });
    const brightness = () =>
      page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)?.[0]));
    expect(await brightness()).toBeLessThan(50);
    await button(page, "Light theme").click();
    await page.reload();
    expect(await brightness()).toBeGreaterThan(200);
  });

  test("a phone reaches every pane, and nothing spills sideways", async () => {
    const { href } = await studio.server.run({ input: TASKS.puzzle, strategy: "tree-of-thoughts" });
    const page = await studio.open(href, { viewport: { width: 360, height: 700 } });
    const spill = () =>
      page.locator("html, .scroll").evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
    await region(page, "Thought tree").waitFor();
    expect(await spill()).toBe(0);
    await page.getByRole("button", { name: /\d+ steps/ }).click();
    await steps(page).getByRole("option").first().click();
    await region(page, "Sent to the model").waitFor();
    expect(await spill()).toBe(0);
    await button(page, "Runs").click();
    await page.getByRole("link", { name: "New run" }).click();
    await page.getByLabel("Task").waitFor();
    expect(await spill()).toBe(0);
  });

  test("a run of a thousand steps makes a small page, live and afterwards", async () => {
    const page = await openRun({ input: "Echo 500 texts of 12", wait: false });
    const size = () => page.locator("main *").count();
    await shows(region(page, "Answer"), "All echoed.");
    await steps(page).getByRole("option", { name: "1,001" }).waitFor();
    expect(await size()).toBeLessThan(700);

    await page.reload();
    await region(page, "Answer").waitFor();
    await steps(page).press("End");
    await steps(page).press("Enter");
    await shows(region(page, "Sent to the model"), "1,001 messages");
    await steps(page).press("ArrowUp");
    await shows(region(page, "Step 1,000"), "500 lamp");
    await steps(page).press("ArrowDown");
    await region(page, "Sent to the model").waitFor();
    expect(await size()).toBeLessThan(700);
  });

  test("a server that goes away is reported, and the page picks up where it was", async () => {
    const page = await openRun({ input: TASKS.refund });
    await region(page, "Approval needed").waitFor();
    await studio.server.kill();
    await shows(page.getByRole("main").getByRole("alert"), "The server cannot be reached");
    await studio.server.restart();
    await button(page, "Approve").click();
    await shows(region(page, "Answer"), "Refunded $64.");
    await shows(region(page, "Actions"), "I will refund it in full.");
    expect(await steps(page).getByRole("option").count()).toBe(3);
    expect(await page.getByRole("main").getByRole("alert").count()).toBe(0);
  });
});
