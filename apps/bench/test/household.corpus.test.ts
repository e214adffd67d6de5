import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { served, terminal, toolCall } from "../../cli/test/terminal.js";
import { firstOfEachKind, readRows, smallestOfEachKind } from "../src/household/games.js";
import { household } from "../src/household/world.js";

const launch = {
  command: [process.execPath, fileURLToPath(new URL("../dist/household/main.js", import.meta.url))],
  env: { KANGAE_CORPUS: process.env.KANGAE_CORPUS },
};
const train = readRows("train");
const world = household([...train, ...readRows("dev")]);

it("reproduces every step recorded from ALFWorld's own engine", () => {
  const episodes = readRows("conformance");
  for (const { game, intro, steps } of episodes) {
    let now = world.reset(game);
    expect(now.observation, game).toBe(intro);
    for (const [index, { admissible, action, observation, won }] of steps.entries()) {
      const where = `${game}, step ${index + 1}: ${action}`;
      expect(now.actions, where).toEqual(admissible);
      now = world.step(action);
      expect([now.observation, now.done, now.reward], where).toEqual([observation, won, Number(won)]);
    }
  }
  expect(episodes.flatMap(({ steps }) => steps).length).toBeGreaterThan(500);
});

it("each train game is won by its solution, at the last step and no sooner", () => {
  expect(train).toHaveLength(200);
  for (const { id, solution } of train) {
    world.reset(id);
    expect(solution.map((action) => world.step(action).done).indexOf(true), id).toBe(solution.length - 1);
  }
});

it("the benchmark plays one game of each kind, and goes on from the move at which it was killed", async () => {
  const games = firstOfEachKind(train);
  // The first game is won at once, the second after a reflection, and the rest never.
  const server = await served(({ messages, tools }, index) => {
    if (index === 2) first.child.kill("SIGKILL");
    if (tools.length === 0) return "Search elsewhere.";
    const game = games.findIndex(({ question }) => messages[0].text.startsWith(question));
    const knows = game === 0 || (game === 1 && messages[0].text.includes("Search elsewhere."));
    const step = messages.filter(({ role }) => role === "tool").length;
    if (knows) return toolCall("act", { action: games[game].solution[step] });
    return { toolCalls: Array(15).fill({ name: "act", input: { action: "look" } }) };
  });
  const { dir, start } = terminal();
  const bench = () => start([...server.flags, "--out", "out", "--cache", "cache"], launch);

  const first = bench();
  expect((await first.done).signal).toBe("SIGKILL");
  const { stdout, stderr } = await bench().done;
  expect(stdout + stderr).toContain("Of 6 train games, react won 1 and reflexion 2 with a second trial.");

  const rows = JSON.parse(readFileSync(join(dir, "out/household-train-test.json"), "utf8"));
  const [one, two] = games.map(({ solution }) => solution.length);
  expect(rows.map(({ id }) => id)).toEqual(games.map(({ id }) => id));
  expect(rows.slice(0, 3)).toMatchObject([
    { react: { won: true, steps: one, calls: one }, reflexion: { won: true, trials: 1, calls: one } },
    { react: { won: false, steps: 30, calls: 2 }, reflexion: { won: true, steps: 30 + two, calls: 3 + two } },
    { react: { won: false, steps: 30 }, reflexion: { won: false, trials: 2, steps: 60, calls: 5 } },
  ]);
  // Only the call that was in flight is sent twice, and a finished benchmark sends none.
  await bench().done;
  expect(server.requests).toHaveLength(1 + rows.reduce((sum, { reflexion }) => sum + reflexion.calls, 0));
}, 60_000);

it("with --learn, only the train games that were won become examples, and they are played once", async () => {
  const [taught] = smallestOfEachKind(train);
  const [game] = firstOfEachKind(train);
  const server = await served(({ messages }) => {
    const task = messages.findLastIndex(({ role }) => role === "user");
    const step = messages.slice(task).filter(({ role }) => role === "tool").length;
    const hasExample = messages[0].text === `Example: ${taught.question}`;
    const known = hasExample ? game : messages[0].text.startsWith(taught.question) && taught;
    if (known) return toolCall("act", { action: known.solution[step] });
    return { toolCalls: Array(30).fill({ name: "act", input: { action: "look" } }) };
  });
  const { start } = terminal();
  const bench = () => start([...server.flags, "--out", "out", "--learn", "--games", "1"], launch).done;

  const { stdout, stderr } = await bench();
  expect(stdout + stderr).toContain(
    "Of 1 train games, react won 1 with a playbook of the 1 train games that it had won.",
  );
  await bench();
  expect(server.requests).toHaveLength(taught.solution.length + 5 + game.solution.length);
}, 60_000);
