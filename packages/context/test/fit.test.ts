import { type ContextPolicy, clearObservations, contextManager, dropTurns, summarise } from "@kangae/context";
import { assistantMessage, type Message, textOf, userMessage } from "@kangae/core";
import { describe, expect, test } from "vitest";
import { allText, exchange, history, measure, prose, session, task } from "./helpers.js";

describe("counting", () => {
  test("a request that fits is left alone", async () => {
    expect(await session(8000).compact({ messages: history(10, 400) })).toBeUndefined();
    expect(await session(undefined).compact({ messages: history(100, 4000) })).toBeUndefined();
  });

  test.each([
    ["system text", { system: prose(3000) }],
    ["tool schemas", { tools: [{ name: "t", description: "", inputSchema: { description: prose(3000) } }] }],
    ["the output schema", { outputSchema: { description: prose(3000) } }],
    ["the reply", { maxOutputTokens: 4000 }],
  ])("room is kept for %s", async (_, extra) => {
    expect(await session(8000).compact({ messages: history(10, 400), ...extra })).toBeDefined();
  });

  test("room is kept for a reply that has no stated limit", async () => {
    expect(await session(8000).compact({ messages: history(15, 400) })).toBeDefined();
    expect(await session(8000).compact({ messages: history(15, 400), maxOutputTokens: 200 })).toBeUndefined();
  });

  test("Japanese that a count of four characters a token would let through is over budget", async () => {
    const long = userMessage("来週の出張予定を変更してください。".repeat(500));
    expect(textOf(long).length / 4).toBeLessThan(3000);
    const fitting = session(3000).compact({ messages: [long] }, { isPinned: () => true });
    await expect(fitting).rejects.toMatchObject({ code: "context_overflow" });
  });

  test("reported usage corrects later counts, up and down, for that model alone", async () => {
    const [shorter, longer] = [{ messages: history(10, 400) }, { messages: history(14, 390) }];
    const dear = session(8000);
    dear.observe(shorter, measure(shorter) * 1.6);
    expect(await dear.compact(shorter)).toBeDefined();
    expect(await dear.compact(shorter, { model: "test:other" })).toBeUndefined();

    const cheap = session(8000);
    expect(await cheap.compact(longer)).toBeDefined();
    cheap.observe(longer, measure(longer));
    expect(await cheap.compact(longer)).toBeUndefined();
  });

  test("a provider's fixed overhead on a short request is not taken for a rate", async () => {
    const { observe, compact } = session(8000);
    observe({ messages: [task] }, 500);
    expect(await compact({ messages: history(6, 400) })).toBeUndefined();
  });

  test("far fewer reported tokens than were sent gives one warning and no correction", async () => {
    const { observe, compact, warnings } = session(8000);
    const request = { messages: history(15, 400) };
    observe(request, 2048);
    observe(request, 2048);
    expect(warnings).toEqual(["prompt_truncated"]);
    expect(await compact(request)).toBeDefined();
  });

  test("cheap images are not mistaken for a truncated prompt", () => {
    const { observe, warnings } = session(8000);
    const image = { type: "image" as const, mediaType: "image/png", data: "AAAA" };
    observe({ messages: [userMessage([image, image, image])] }, 270);
    expect(warnings).toEqual([]);
  });
});

describe("trimming", () => {
  test("clearing keeps every call, the task and the newest results, and frees half the room", async () => {
    const messages = history(15, 400);
    const compaction = await session(8000).compact({ messages });
    expect(compaction?.description).toMatch(/^cleared \d+ observations: [\d,]+ to [\d,]+ tokens$/);
    expect(compaction?.messages).toHaveLength(messages.length);
    expect(compaction?.messages[0]).toBe(task);
    expect(compaction?.messages.at(-1)).toBe(messages.at(-1));
    expect(measure({ messages: compaction?.messages ?? [] })).toBeLessThan(3100);
  });

  test("a call and its results are kept or dropped together", async () => {
    const messages = [userMessage("Hi."), ...exchange("pair", prose(200), prose(50)), assistantMessage("Done."), task];
    const seen = new Set<number>();
    for (let window = 200; window < 600; window += 5) {
      const kept = (await session(window, { policies: [dropTurns()] }).compact({ messages }))?.messages ?? messages;
      seen.add(messages.slice(1, 4).filter((message) => kept.includes(message)).length);
      expect(kept[0]?.role).toBe("user");
      expect(kept.at(-1)).toBe(task);
    }
    expect(seen).toEqual(new Set([0, 3]));
  });

  test("earlier messages equal to the task are not pinned with it", async () => {
    const messages = Array.from({ length: 400 }, () => [assistantMessage("Done."), task]).flat();
    const kept = (await session(2000).compact({ messages: [task, ...messages] }))?.messages ?? messages;
    expect(measure({ messages: kept })).toBeLessThan(1000);
    expect(kept.at(-1)).toBe(task);
  });

  test("a user's message is never cleared, even if it begins like a result", async () => {
    const turn = [assistantMessage("Action: look"), userMessage(`Observation: ${prose(400)}`)];
    const messages = [task, ...Array.from({ length: 15 }, () => turn).flat()];
    const kept = (await session(8000).compact({ messages }))?.messages ?? messages;
    expect(kept.length).toBeLessThan(messages.length);
    expect(kept.map(textOf).join()).not.toContain("Cleared");
    expect(kept.at(-1)).toBe(turn[1]);
  });

  test("reasoning is dropped from every kept turn when the history changes", async () => {
    const thought = { type: "reasoning" as const, text: "", opaque: { provider: "p", data: "signed" } };
    const messages = history(15, 400).map(
      (message): Message =>
        message.role === "assistant" ? { ...message, content: [thought, ...message.content] } : message,
    );
    const compaction = await session(8000).compact({ messages });
    expect(compaction?.messages).toHaveLength(messages.length);
    expect(JSON.stringify(compaction)).not.toContain("signed");
  });

  test("parallel results that overflow together are shortened, the longest first", async () => {
    const results = Array.from({ length: 10 }, (_, index) => `Start ${index}. ${prose(1400)} End ${index}.`);
    const messages = [task, ...exchange("many", "A short one.", ...results)];
    const kept = (await session(8000).compact({ messages }))?.messages ?? [];
    expect(kept.slice(0, 3)).toEqual(messages.slice(0, 3));
    expect(measure({ messages: kept })).toBeGreaterThan(5000);
    expect(measure({ messages: kept })).toBeLessThan(6000);
    for (const index of results.keys()) {
      expect(textOf(kept[index + 3])).toMatch(new RegExp(`^Start ${index}.*characters cut.*End ${index}.$`, "s"));
    }
  });

  test("huge arguments and images in the newest turn are cut rather than ending the run", async () => {
    const image = { type: "image" as const, mediaType: "image/png", data: "AAAA" };
    const messages: Message[] = [
      task,
      { role: "assistant", content: [{ type: "tool-call", id: "c", name: "save", input: { pages: [prose(9000)] } }] },
      { role: "tool", callId: "c", name: "save", content: [image, image, image] },
    ];
    const kept = (await session(4000).compact({ messages }))?.messages ?? messages;
    expect(measure({ messages: kept })).toBeLessThan(3000);
    expect(textOf(kept[2])).toContain("image was removed");
  });

  test("a 4,096 window with 3,000 tokens of instructions and tools keeps the task and shortens the result", async () => {
    const tools = [{ name: "look", description: prose(1500), inputSchema: { type: "object" } }];
    const request = { system: prose(1500), tools, messages: [task, ...exchange("c", prose(2500))] };
    const messages = (await session(4096).compact(request))?.messages ?? request.messages;
    expect(messages[0]).toBe(task);
    expect(textOf(messages[2]).length).toBeGreaterThan(1000);
    expect(measure({ ...request, messages })).toBeLessThan(4096 - 200);
  });

  test("a task that can never fit gets an error with the numbers, and costs no summary", async () => {
    const { compact, summaryRequests } = session(2000);
    await expect(compact({ system: prose(2500), messages: history(20, 100) })).rejects.toThrow(
      /2,000-token window of test:main.* 2,\d{3} for instructions and tools, \d+ for the task/,
    );
    expect(summaryRequests).toEqual([]);
  });

  test.each([8000, undefined])(
    "a refused request is cut hard with a window of %s, and the size is remembered",
    async (window) => {
      const { compact } = session(window);
      const request = { messages: history(10, 400) };
      const messages = (await compact(request, { overflowed: true }))?.messages ?? request.messages;
      expect(measure({ messages })).toBeLessThan(measure(request) * 0.4);
      expect(await compact({ messages })).toBeUndefined();
      expect(await compact(request)).toBeDefined();
    },
  );

  test("a refused request with nothing to remove is an error", async () => {
    const fitting = session(undefined).compact({ messages: [task] }, { overflowed: true });
    await expect(fitting).rejects.toMatchObject({ code: "context_overflow" });
  });

  test("a policy of the user's own composes with ours, which run only if needed", async () => {
    const keepEnds: ContextPolicy = (messages) => ({ messages: [task, ...messages.slice(-2)], description: "mine" });
    const { compact } = session(8000, { policies: [() => undefined, keepEnds, clearObservations()] });
    expect((await compact({ messages: history(15, 400) }))?.description).toMatch(/^mine: /);
  });

  test("the contextWindow option supplies a window or lowers it", async () => {
    for (const stated of [undefined, 1_000_000]) {
      expect(await session(stated, { contextWindow: 8000 }).compact({ messages: history(15, 400) })).toBeDefined();
    }
  });

  test("bad options are refused at once", () => {
    expect(() => contextManager({ contextWindow: Number.NaN })).toThrow('"contextWindow" must be');
    expect(() => contextManager({ policies: ["summarise" as never] })).toThrow('"policies" must be');
  });
});

describe("summarising", () => {
  test("the summary replaces the oldest turns, and sees results that the same compaction cleared", async () => {
    const { compact, summaryRequests } = session(8000);
    const messages = history(120, 30);
    const kept = (await compact({ messages }))?.messages ?? [];
    expect(kept[0]).toBe(task);
    expect(textOf(kept[1])).toContain("Summary 1.");
    expect(kept.at(-1)).toBe(messages.at(-1));
    expect(allText(summaryRequests[0]?.messages)).toContain("result of look: Shelf 0.");
    expect(allText(summaryRequests[0]?.messages)).toContain(textOf(task));
  });

  test("each summary is given the one before, which it replaces", async () => {
    const { compact, summaryRequests } = session(8000, { policies: [summarise()] });
    const first = (await compact({ messages: history(15, 400) }))?.messages ?? [];
    const second = await compact({ messages: [...first, ...history(40, 400).slice(31)] });
    expect(allText(summaryRequests[1]?.messages)).toContain("Summary 1.");
    expect(allText(second?.messages).match(/Summary \d/g)).toEqual(["Summary 2"]);
  });

  test.each([15, 2000])("the request for a summary of %i turns fits the summariser's smaller window", async (turns) => {
    const { compact, summaryRequests } = session(8000, { policies: [summarise()] });
    await compact({ messages: history(turns, 400) }, { summariser: { model: "test:small", contextWindow: 2000 } });
    expect(summaryRequests).toHaveLength(1);
    for (const request of summaryRequests)
      expect(measure(request) + Number(request.maxOutputTokens)).toBeLessThan(2000);
  });

  test("a summary that runs on is cut", async () => {
    const { compact } = session(8000, { policies: [summarise()] });
    const compaction = await compact({ messages: history(15, 400) }, { summarise: async () => prose(20_000) });
    expect(measure({ messages: compaction?.messages ?? history(15, 400) })).toBeLessThan(3100);
  });

  test.each([
    ["is refused", () => Promise.reject(Object.assign(new Error("Declined."), { code: "model_refused" }))],
    ["is blank", async () => " \n"],
  ])("a summary that %s warns, and keeps excerpts and the earlier summary", async (_, failing) => {
    const { compact, warnings } = session(8000, { policies: [summarise()] });
    const first = (await compact({ messages: history(15, 400) }))?.messages ?? [];
    const second = await compact({ messages: [...first, ...history(30, 400).slice(31)] }, { summarise: failing });
    expect(warnings).toEqual(["summary_failed"]);
    expect(second?.description).toMatch(/^kept excerpts of \d+ messages/);
    expect(allText(second?.messages)).toContain("Summary 1.");
    expect(allText(second?.messages)).toContain("characters cut");
  });
});
