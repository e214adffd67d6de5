// Photographs Studio's main states, on a scripted model. After a build: node apps/studio/test/screenshots.mjs FOLDER [NAME…]
import { join } from "node:path";
import { TASKS } from "./support/script.mjs";
import { launchBrowser, startServer } from "./support/stage.mjs";

const [folder, ...wanted] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder to write the pictures to.");
const DESK = { width: 1360, height: 800 };
const PHONE = { width: 390, height: 800 };

const browser = await launchBrowser();
const server = await startServer();
try {
  async function shoot(name, href, ready, colorScheme, viewport = DESK, locale = "en-US") {
    if (wanted.length > 0 && !wanted.includes(name)) return;
    const page = await browser.newPage({ viewport, colorScheme, locale });
    await page.goto(href, { timeout: 0 });
    await page.locator(ready).first().waitFor({ timeout: 120_000 });
    await page.waitForTimeout(1000);
    await page.screenshot({ path: join(folder, `${name}.png`), timeout: 0 });
    await page.close();
  }

  const graph = await server.run({ input: "Write the quarterly report", agent: "pipeline" });
  const topics = await server.run({ input: "I would like to return a lamp", agent: "scripted" });
  const refund = await server.run({ input: TASKS.refund });
  const vote = await server.run({ input: TASKS.vote, strategy: "self-consistency" });
  const trials = await server.run({ input: TASKS.capital, strategy: "reflexion" });
  const plan = await server.run({ input: TASKS.lamp, strategy: "plan-execute" });
  const tree = await server.run({ input: TASKS.puzzle, strategy: "tree-of-thoughts" });
  const table = await server.run({ input: TASKS.table });
  const pair = (a, b) => `${server.url}/#/compare/${a.runId}/${b.runId}`;

  await shoot("tree", tree.href, ".answer", "light");
  await shoot("new", server.url, ".composer", "light");
  await shoot("plan", plan.href, ".question", "dark");
  await shoot("actions", refund.href, ".question", "light");
  await shoot("step", `${plan.href}/steps/4`, ".sent", "light");
  await shoot("compare", pair(trials, vote), ".answer", "dark", { ...DESK, height: 1100 });
  await shoot("flows", pair(graph, topics), ".answer", "light", { ...DESK, height: 1000 });
  await shoot("phone-tree", tree.href, ".answer", "dark", PHONE);
  await shoot("phone-plan", plan.href, ".question", "light", PHONE);
  await shoot("phone-step", `${trials.href}/steps/2`, ".sent", "light", PHONE);
  await shoot("inbox", `${server.url}/#/inbox`, ".question", "dark", DESK, "ja-JP");
  await shoot("markdown", table.href, ".answer", "light", DESK, "ja-JP");
  await shoot("phone-markdown", table.href, ".answer", "dark", PHONE, "ja-JP");
  await shoot("short", table.href, ".answer", "light", { width: 720, height: 360 });
} finally {
  await browser.close();
  await server.close();
}
