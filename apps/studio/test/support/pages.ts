import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, startServer } from "./stage.mjs";

const PATIENCE_MS = 45_000;

/** One server and one browser for the file. A page fails its test on any error, policy breach or outside request. */
export function useStudio(options = {}) {
  let browser: Browser;
  const studio = { server: undefined as unknown as Awaited<ReturnType<typeof startServer>>, open };
  beforeAll(async () => {
    browser = await launchBrowser();
    studio.server = await startServer(options);
  });
  afterAll(async () => {
    await browser?.close();
    await studio.server?.close();
  });

  async function open(href = studio.server.url, pageOptions = {}): Promise<Page> {
    const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, ...pageOptions });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => {
      const isOurs = new RegExp(`^${studio.server.url}/(#|$|assets/|v1/)`).test(request.url());
      if (!isOurs) faults.push(`Requested ${request.url()}`);
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(href);
    return page;
  }
  return studio;
}

export const region = (page: Page | Locator, name: string) => page.getByRole("region", { name, exact: true });
export const button = (page: Page | Locator, name: string) => page.getByRole("button", { name, exact: true });

/** Waits until the element's text holds `text`. */
export async function shows(locator: Locator, text: string) {
  await expect.poll(async () => (await locator.allInnerTexts()).join("\n"), { timeout: PATIENCE_MS }).toContain(text);
}
