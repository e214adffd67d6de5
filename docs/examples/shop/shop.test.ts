import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { served, terminal, toolCall } from "../../../apps/cli/test/terminal.js";
import { readmeCommand } from "../readme-command.js";
import shop from "./shop.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const JACKET = ["search green jacket", "click Trail rain jacket", "choose green", "choose medium", "buy"];
const bottle = (name) => ["search bottles", `click ${name} bottle`, "choose 1 litre", "buy"];
const LAMP = ["search lamp", "click Tent lamp", "choose black", "buy"];

/** Picks the wrong bottle, until a reflection says otherwise. */
function shopper({ messages, tools }) {
  if (tools.length === 0) return "Look at the other bottles.";
  const task = messages[0].text;
  const bottles = bottle(task.includes("other bottles") ? "Camp" : "Steel");
  const plan = task.includes("jacket") ? JACKET : task.includes("ランプ") ? LAMP : bottles;
  return toolCall("act", { action: plan[messages.filter(({ role }) => role === "tool").length] });
}

test.each([
  [JACKET, 1],
  [["search jacket", "click Summit rain jacket", "choose green", "choose medium", "buy"], 0.75],
  [["search jacket", "click Town jacket", "choose green", "back", "click Trail rain jacket", "buy"], 0.5],
  [["buy", "search hat", "search jacket", "back", ...LAMP], 0],
])("only the purchase is rewarded: %j", (actions, reward) => {
  const world = shop();
  world.reset(0);
  const results = actions.map((action) => world.step(action));
  expect(results.pop()).toMatchObject({ reward, done: true });
  expect(results.filter((result) => result.reward || result.done)).toEqual([]);
});

test("the README's command buys the jacket", async () => {
  const { start } = await readmeCommand("shop", shopper);
  expect(await start()).toMatchObject({ reward: 1, answer: "You bought: Trail rain jacket, green, medium, for $68." });
});

test("eval scores each seed by its reward, and reflexion gets a fresh episode", async () => {
  const { flags, requests } = await served(shopper);
  const args = ["eval", here("cases.csv"), "--config", here("kangae.config.mjs"), "-s", "react,reflexion", ...flags];
  const { stdout, stderr } = await terminal().kangae(...args);
  expect(stdout, stderr).toMatch(/react +2\.5\/3 .*reflexion +3\/3 .*listed its legal actions/s);
  expect(requests[0].tools.map(({ name }) => name)).toEqual(["act"]);
});

test("--env takes the file alone, and show gives the reward", async () => {
  const { flags } = await served(shopper);
  const { kangae } = terminal();
  const { stderr } = await kangae("run", "Buy a jacket.", "--env", here("shop.mjs"), ...flags);
  expect(stderr).toMatch(/^reward 1 · 5 model calls/m);
  expect((await kangae("show", "last")).stdout).toMatch(/Episode: Done after 5 steps, with reward 1\..*reward 1 · /s);
  expect((await kangae("run", "Buy", "--env", "shpo.mjs", ...flags)).stderr).toMatch(/no environment "shpo.mjs"/);
});
