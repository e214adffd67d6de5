import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { button, region, shows, useStudio } from "./support/pages.js";

const studio = useStudio({ noAuth: false });

test("the printed URL opens Studio, and its token leaves the address", async () => {
  const token = readFileSync(join(studio.server.home, "token"), "utf8").trim();
  const page = await studio.open();
  await shows(page.getByRole("main"), "Open the address that kangae serve printed");
  await page.goto(`${studio.server.url}/#token=${token}`);
  await page.getByLabel("Task").waitFor();

  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(`${studio.server.url}/#token=${token}`);
  await page.getByLabel("Task").fill("Hello");
  expect(page.url()).not.toContain(token);
  await button(page, "Send").click();
  await shows(region(page, "Answer"), "Heard 1: Hello");
});
