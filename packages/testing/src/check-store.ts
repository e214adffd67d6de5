import { inspect, isDeepStrictEqual } from "node:util";
import { kangaeError, type RunQuery, type RunRecord, type Store, type ThreadQuery } from "@kangae/core";

type ClosableStore = Store & { close?(): unknown };

/**
 * The conformance suite for stores, for use in any test framework. `makeStore` must return a new, empty store each
 * time, which is closed afterwards if it has a `close`. Rejects with code `store_check_failed`, naming the broken rule.
 * It runs in one process, so it cannot check that durable entries survive a power cut or that claims die with a process.
 */
export async function checkStore(makeStore: () => ClosableStore | Promise<ClosableStore>): Promise<void> {
  for (const [rule, check] of Object.entries(rules)) {
    const store = await makeStore();
    try {
      await check(store);
    } catch (error) {
      const detail = error instanceof Error ? error.message : inspect(error);
      throw kangaeError("store_check_failed", `The store breaks the rule "${rule}": ${detail}`, error);
    } finally {
      await store.close?.();
    }
  }
}

const rules: Record<string, (store: Store) => Promise<void>> = {
  "an unknown thread or run is empty": async (store: Store): Promise<void> => {
    same(await store.read("none"), [], "read");
    same(await store.getRun("none"), undefined, "getRun");
    same(await store.listRuns(), [], "listRuns");
    await store.deleteThread("none");
  },

  "entries are read in order, from any position": async (store: Store): Promise<void> => {
    const entries = Array.from({ length: 1200 }, (_, index) => `{"n":${index}}`);
    await store.append("t", 0, entries.slice(0, 1));
    await store.append("t", 1, entries.slice(1, 3), { durable: true });
    await store.append("t", 3, entries.slice(3));
    same(await store.read("t"), entries, "read");
    for (const from of [0, 2, 1199, 1200, 5000]) {
      same(await store.read("t", from), entries.slice(from), `read from ${from}`);
    }
  },

  "entries are kept exactly as given": async (store: Store): Promise<void> => {
    const entries = [
      '{"z":1,  "a":1.0,"z":12345678901234567890}',
      JSON.stringify("考え 🧭 e\u0301 \u0000 \ud800 \u2028 '; -- $1 ? \\"),
      "007",
      "007",
      JSON.stringify("長".repeat(700_000)),
    ];
    await store.append("t", 0, entries);
    same(await store.read("t"), entries, "read");
  },

  "callers cannot change what is stored": async (store: Store): Promise<void> => {
    const entries = ["1"];
    const run = record("r", "t");
    await store.append("t", 0, entries, { run });
    entries.push("2");
    run.status = "failed";
    (await store.read("t")).push("3");
    same(await store.read("t"), ["1"], "read");
    same(await store.getRun("r"), record("r", "t"), "getRun");
  },

  "threads are separate": async (store: Store): Promise<void> => {
    const ids = ["a", "A", "a ", "a%", "a_", "a/../b", "1", "01", "会話", "__proto__", "it's"];
    for (const id of ids) await store.append(id, 0, [JSON.stringify(id)]);
    for (const id of ids) same(await store.read(id), [JSON.stringify(id)], `read of ${inspect(id)}`);
  },

  "an append at the wrong position is a conflict and changes nothing": async (store: Store): Promise<void> => {
    await store.append("t", 0, ["1", "2"], { run: record("r", "t") });
    for (const expected of [0, 1, 3]) {
      for (const entries of [["3", "4", "5"], []]) {
        const append = store.append("t", expected, entries, { run: record("r", "t", "failed") });
        same(await outcome(append), "conflict", `appending ${entries.length} at ${expected} to a log of 2`);
      }
    }
    same(await outcome(store.append("new", 1, ["1"])), "conflict", "appending at 1 to an unknown thread");
    same(await store.read("t"), ["1", "2"], "read");
    same(await store.getRun("r"), record("r", "t"), "getRun");
  },

  "exactly one of several simultaneous appends wins": async (store: Store): Promise<void> => {
    const writers = ["1", "2", "3", "4", "5"];
    for (const expected of [0, 2]) {
      const outcomes = await Promise.all(writers.map((id) => outcome(store.append("t", expected, [id, id]))));
      same(outcomes.toSorted(), ["conflict", "conflict", "conflict", "conflict", "saved"], "the outcomes");
      const winner = writers[outcomes.indexOf("saved")];
      same(await store.read("t", expected), [winner, winner], "read");
    }
  },

  "a run is saved with its append and replaced by a later one": async (store: Store): Promise<void> => {
    await store.append("t", 0, ["1"], { run: record("r", "t") });
    await store.append("t", 1, ["2"]);
    same(await store.getRun("r"), record("r", "t"), "getRun");
    const later = { ...record("r", "t", "completed"), model: "test:other", updatedAt: 1_800_000_999_999 };
    await store.append("t", 2, [], { run: later });
    same(await store.getRun("r"), later, "getRun after an update");
    same(await store.listRuns(), [later], "listRuns");
    same(await store.listRuns({ status: "running" }), [], "listRuns by the earlier status");
  },

  "runs are listed by descending id, filtered and paged": async (store: Store): Promise<void> => {
    // Saved out of order, so that listing by insertion fails.
    const runs = Array.from({ length: 60 }, (_, index) => {
      const number = (index * 7) % 60;
      const run = record(`r${100 + number}`, `t${index % 2}`, index % 3 ? "completed" : "suspended");
      return index % 5 ? { ...run, owner: `o${index % 2}` } : run;
    });
    for (const [index, run] of runs.entries()) await store.append(run.threadId, Math.floor(index / 2), ["1"], { run });
    const newestFirst = runs.toSorted((a, b) => (a.runId < b.runId ? 1 : -1));
    const queries: RunQuery[] = [
      {},
      { limit: 3 },
      { limit: 100 },
      { threadId: "t1" },
      { status: "suspended", limit: 5 },
      { before: "r130" },
      { owner: "o1" },
      { owner: "o0", status: "suspended", before: "r140" },
      { owner: "o0", threadId: "t1" },
      { threadId: "t0", status: "completed", before: "r150", limit: 4 },
    ];
    for (const query of queries) {
      const { threadId, status, owner, before, limit = 50 } = query;
      const expected = newestFirst
        .filter((run) => !threadId || run.threadId === threadId)
        .filter((run) => !status || run.status === status)
        .filter((run) => !owner || run.owner === owner)
        .filter((run) => !before || run.runId < before);
      same(await store.listRuns(query), expected.slice(0, limit), `listRuns(${inspect(query)})`);
    }
  },

  "threads are searched, if the store has listThreads": async (store: Store): Promise<void> => {
    if (!store.listThreads) return;
    const runs: [RunRecord, string][] = [
      [{ ...record("r1", "a", "failed"), task: "First", owner: "o1" }, "返金 100% lamp"],
      [{ ...record("r2", "b", "completed"), agent: "judge", mark: "good" }, "desk lamp"],
      [{ ...record("r3", "a", "completed"), owner: "o1", strategy: "cot" }, "chair"],
      [record("r4", "c"), "secret"],
    ];
    for (const [run, words] of runs)
      await store.append(run.threadId, run.runId === "r3" ? 1 : 0, ["1"], { run, words });
    await store.append("c", 1, ["2"], { run: record("r4", "c", "completed"), words: "stool" });
    const expected: [ThreadQuery, string][] = [
      [{}, "r4,r3,r2"],
      [{ limit: 1, before: "r4" }, "r3"],
      [{ before: "r2" }, ""],
      [{ terms: ["lamp"] }, "r2,r1"],
      [{ terms: ["金", "amp"] }, "r1"],
      [{ terms: ["%"] }, "r1"],
      [{ terms: ["_"] }, ""],
      [{ terms: ["secret"] }, ""],
      [{ terms: ["stool"], status: "completed" }, "r4"],
      [{ terms: ["lamp"], owner: "o1" }, "r1"],
      [{ status: "failed" }, "r1"],
      [{ agent: "judge", mark: "good" }, "r2"],
      [{ mark: "bad" }, ""],
      [{ strategy: "cot" }, "r3"],
    ];
    for (const [query, ids] of expected) {
      same((await store.listThreads(query)).map(({ runId }) => runId).join(), ids, `listThreads(${inspect(query)})`);
    }
    same(await store.listThreads({ owner: "o1" }), [{ ...runs[2]?.[0], title: "First", turns: 2 }], "a thread's row");
    await store.deleteThread("a");
    same((await store.listThreads({ terms: ["lamp"] })).length, 1, "the threads found after one was deleted");
  },

  "deleting a thread removes its log and runs, and nothing else": async (store: Store): Promise<void> => {
    await store.append("kept", 0, ["1"], { run: record("r1", "kept") });
    await store.append("gone", 0, ["2"], { run: record("r2", "gone") });
    await store.append("gone", 1, ["3"], { run: record("r3", "gone") });
    await store.deleteThread("gone");
    same(await store.read("gone"), [], "read");
    same(await store.getRun("r2"), undefined, "getRun");
    same(await store.listRuns(), [record("r1", "kept")], "listRuns");
    same(await store.read("kept"), ["1"], "read of another thread");
    same(await outcome(store.append("gone", 2, ["4"])), "conflict", "appending at the old position");
    await store.append("gone", 0, ["5"]);
    same(await store.read("gone"), ["5"], "read after using the id again");
  },

  "a thread has one claim at a time": async (store: Store): Promise<void> => {
    const claims = await Promise.all(["t", "t", "t", "t"].map((id) => store.claim(id)));
    const granted = claims.filter((release) => release !== undefined);
    const other = await store.claim("other");
    await store.append("t", 0, ["1"]);
    for (const release of [...granted, other]) await release?.();
    same(granted.length, 1, "the number of simultaneous claims granted");
    same(typeof other, "function", "a claim on another thread");
  },

  "releasing frees that claim and no later one": async (store: Store): Promise<void> => {
    const first = await store.claim("t");
    await first?.();
    const second = await store.claim("t");
    await first?.();
    const third = await store.claim("t");
    for (const release of [second, third]) await release?.();
    same(typeof second, "function", "a claim after a release");
    same(third, undefined, "a claim after an earlier one was released twice");
  },
};

function record(runId: string, threadId: string, status: RunRecord["status"] = "running"): RunRecord {
  const times = { createdAt: 1_800_000_000_001, updatedAt: 1_800_000_000_002 };
  return { runId, threadId, status, agent: "clerk", strategy: "react", model: "test:m", task: "返金 'now'", ...times };
}

/** `saved`, or the code of the rejection. */
function outcome(append: Promise<void>): Promise<unknown> {
  return append.then(
    () => "saved",
    (error) => error?.code ?? error,
  );
}

function same(actual: unknown, expected: unknown, what: string): void {
  if (!isDeepStrictEqual(actual, expected)) throw new Error(`${what} gave ${brief(actual)}, not ${brief(expected)}.`);
}

function brief(value: unknown): string {
  return inspect(value, { maxArrayLength: 6, maxStringLength: 80, breakLength: Number.POSITIVE_INFINITY });
}
