import { createHash } from "node:crypto";
import { createAgent, memoryStore, textOf, tool } from "@kangae/core";
import { react } from "@kangae/react";
import { scriptedModel } from "@kangae/testing";
import { z } from "zod";

export const call = (name, input = {}, id = undefined) => ({ calls: [{ name, input, id }] });

export const strategy = (run, name = "custom") => ({ name, run });

export const lastText = (request) => textOf(request.messages.at(-1));

export const toolTexts = (request) => request.messages.filter(({ role }) => role === "tool").map(textOf);

/** A tool that takes any object and keeps the input of each execution in `runs`. */
export function spy(name, execute = (_input, _context) => "ok", options = {}) {
  const runs = [];
  const definition = tool({
    name,
    description: name,
    input: z.looseObject({}),
    effect: "read",
    ...options,
    execute(input, context) {
      runs.push(input);
      return execute(input, context);
    },
  });
  return Object.assign(definition, { runs });
}

/** A spy that writes. It keeps each execution's idempotency key in `keys`, and by default gives its name and count. */
export function write(name, options = {}, execute = (_input, runs) => `${name} ${runs}`) {
  const keys = [];
  const run = (input, { key }) => execute(input, keys.push(key));
  return Object.assign(spy(name, run, { effect: "write", ...options }), { keys });
}

export function reactAgent(script, options = {}, modelOptions = {}) {
  const model = scriptedModel(script, modelOptions);
  return { model, agent: createAgent({ model, strategy: react(), ...options }) };
}

/** Makes the calls in order, in its own scope or moved into another, and answers with their results. */
export function calling(calls, { isMoved = false, name = "custom" } = {}) {
  async function work(run) {
    const results = [];
    for (const [name, input] of calls) results.push(await run.callTool({ name, input }));
    return results.map(({ value }) => value).join(" / ");
  }
  return strategy(
    async (run) => ({
      answer: isMoved ? (await run.map("part", [0], (_, inner) => work(inner)))[0] : await work(run),
    }),
    name,
  );
}

export const agentWith = (strategy, tools, store = memoryStore()) =>
  createAgent({ model: scriptedModel([]), strategy, tools, store });

export function deferred() {
  let resolve = (_value = undefined) => {};
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** Gives whole numbers below its argument, the same ones for the same seed. */
export function dice(seed) {
  let throws = 0;
  return (sides) => createHash("sha256").update(`${seed} ${throws++}`).digest().readUInt32BE() % sides;
}

export const pick = (roll, choices) => choices[roll(choices.length)];

export const hang = () => new Promise(() => {});

/** A copy of the store as a crash would have left it, just after the first entry that `isLast` accepts. */
export async function crashedCopy(store, copy, { runId, threadId }, isLast) {
  const entries = await store.read(threadId);
  const length = entries.findIndex((text) => isLast(JSON.parse(text))) + 1;
  await copy.append(threadId, 0, entries.slice(0, length), {
    run: { ...(await store.getRun(runId)), status: "running" },
  });
  return copy;
}
