import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { terminal } from "./terminal.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const GUIDE = readFileSync(join(ROOT, "CONTRIBUTING.md"), "utf8");
const CONFIG = /^```json\n(.*?)^```/ms.exec(GUIDE)[1];

/** The folder that the guide describes, with its files as the guide has them, and a server for its provider. */
async function scratch(config = CONFIG) {
  const sources = [...GUIDE.matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```/gms)].map(([, name, code]) => [name, code]);
  const { dir, start } = terminal({ ...Object.fromEntries(sources), "kangae.config.json": config });
  mkdirSync(join(dir, "node_modules/@kangae"), { recursive: true });
  symlinkSync(join(ROOT, "packages/core"), join(dir, "node_modules/@kangae/core"), "junction");
  const server = createServer(async (request, response) => {
    const seen = /Observation: (\d+)/.exec(await text(request))?.[1];
    response.end(seen ? `Final Answer: It comes to ${seen} yen.` : 'Action: add_tax\nAction Input: {"price":200}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = { PLAIN_URL: `http://127.0.0.1:${server.address().port}` };
  return { dir, kangae: (...args) => start(args, { env }).done };
}

test("the guide's strategy, provider and tool run together, and the strategy's stop reason is explained", async () => {
  const { kangae } = await scratch();
  expect(await kangae("run", "What is 200 with tax?")).toMatchObject({
    code: 0,
    stdout: "It comes to 216 yen.\n",
    stderr: expect.stringContaining("The answer is longer than was asked for (tooLong)."),
  });
});

test.each([
  ['"maxWords"', '"maxwords"', 'brief has no option "maxwords". Its options are maxWords.'],
  ['"baseURL"', '"url"', 'plain has no option "url". Its options are baseURL.'],
  [": 8", ': "8"', 'tax: "percent" must be a number from 0 to 100, not "8".'],
  ["./plain.ts:small", "./plane.ts:small", 'Unknown model "./plane.ts:small"'],
  ["./tax.ts", "./taxi.ts", 'Unknown tool "./taxi.ts"'],
])("its config with %s as %s is refused", async (right, wrong, words) => {
  const { kangae } = await scratch(CONFIG.replace(right, wrong));
  expect(await kangae("run", "Go.")).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

test("an exported run loads no module unless the person names it", async () => {
  const { kangae, dir } = await scratch();
  await kangae("run", "What is 200 with tax?", "--tools", "./tax.ts");
  const exported = (await kangae("export", "last")).stdout;
  writeFileSync(join(dir, "tools.jsonl"), exported);
  writeFileSync(join(dir, "env.jsonl"), exported.replace('"tools":["./tax.ts"]', '"env":"./tax.ts"'));
  const refusal = (flag) => ({ code: 2, stderr: expect.stringContaining(`with ${flag}.`) });
  expect(await kangae("replay", "tools.jsonl")).toMatchObject(refusal("--tools"));
  expect(await kangae("replay", "env.jsonl")).toMatchObject(refusal("--env"));
  expect(await kangae("replay", "tools.jsonl", "--tools", "./tax.ts")).toMatchObject({ code: 0 });
});
