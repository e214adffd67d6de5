import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { local, type ModelProgress, resolveModelFile } from "@kangae/local";
import { afterEach, describe, expect, test, vi } from "vitest";
import { stderrReporter } from "../src/files/report.js";
import { type Faults, loopbackHub } from "./loopback-hub.js";
import { folderWith, tinyModel } from "./tiny-model.js";

const weights = Buffer.from(Array.from({ length: 40_000 }, (_, index) => index % 251));
const qwen = "Qwen/Qwen3-4B-GGUF";
const smol = "HuggingFaceTB/SmolLM3-3B";
const repositories = {
  "acme/one": { "one.gguf": weights },
  "acme/many": {
    "m-Q8_0.gguf": Buffer.from("eight"),
    "m-Q4_K_M.gguf": Buffer.from("four"),
    "mmproj-Q4_K_M.gguf": weights,
  },
  "acme/split": { "s-00001-of-00002.gguf": weights, "s-00002-of-00002.gguf": weights },
  "acme/other": tinyModel({ config: { architectures: ["GPT2LMHeadModel"] } }),
  [qwen]: { "Qwen3-4B-Q8_0.gguf": Buffer.from("eight"), "Qwen3-4B-Q4_K_M.gguf": weights },
  [smol]: tinyModel(),
};

async function setUp(faults: Faults = {}) {
  const hub = await loopbackHub(repositories, faults);
  const notices: string[] = [];
  const progress: ModelProgress[] = [];
  const options = {
    endpoint: hub.endpoint,
    modelsDir: folderWith(),
    onNotice: (line: string) => notices.push(line),
    onProgress: (report: ModelProgress) => progress.push(report),
  };
  const ggufs = () =>
    readdirSync(options.modelsDir, { recursive: true }).filter((name) => String(name).endsWith(".gguf"));
  return { hub, notices, progress, options, ggufs };
}

afterEach(() => vi.unstubAllEnvs());

describe("downloading", () => {
  test("names the model and its size, reports progress, and then needs no network", async () => {
    const { hub, notices, progress, options } = await setUp();
    const file = await resolveModelFile("acme/one", options);
    expect(readFileSync(file).equals(weights)).toBe(true);
    expect(notices).toEqual([expect.stringContaining("acme/one (40 kB)")]);
    expect(progress.at(-1)).toEqual({ stage: "download", model: "acme/one", done: 40_000, total: 40_000 });
    expect(readdirSync(join(options.modelsDir, "acme"))).toEqual(["one.gguf"]);

    hub.hubRequests.length = 0;
    expect(await resolveModelFile("acme/one", options)).toBe(file);
    expect(hub.hubRequests).toEqual([]);
  });

  test("prefers Q4_K_M, takes a named quantisation, and lists the choices for a wrong one", async () => {
    const { options } = await setUp();
    const contents = async (id: string) => readFileSync(await resolveModelFile(id, options), "utf8");
    expect(await contents("acme/many")).toBe("four");
    expect(await contents("acme/many:q8_0")).toBe("eight");
    expect(await contents("acme/many:m-Q8_0.gguf")).toBe("eight");
    await expect(contents("acme/many:Q2_K")).rejects.toThrow(/m-Q8_0.gguf, m-Q4_K_M.gguf\./);
  });

  test("carries on from where a broken connection stopped", async () => {
    const { hub, options } = await setUp({ hangAfter: 9000 });
    const onProgress = ({ done }: ModelProgress) => done > 0 && done % 9000 === 0 && hub.cut();
    expect(readFileSync(await resolveModelFile("acme/one", { ...options, onProgress })).equals(weights)).toBe(true);
    expect(hub.storageRequests.map(({ headers }) => headers.range)).toEqual([
      undefined,
      "bytes=9000-",
      "bytes=18000-",
      "bytes=27000-",
      "bytes=36000-",
    ]);
  });

  test.each([false, true])("a cancelled download is no model, and resumes (range ignored: %s)", async (ignoreRange) => {
    const { hub, options, ggufs } = await setUp({ hangAfter: 10_000, ignoreRange });
    const cancel = new AbortController();
    const attempt = resolveModelFile("acme/one", {
      ...options,
      signal: cancel.signal,
      onProgress: () => cancel.abort(),
    });
    await expect(attempt).rejects.toMatchObject({ name: "AbortError" });
    expect(ggufs()).toEqual([]);

    hub.faults.hangAfter = undefined;
    expect(readFileSync(await resolveModelFile("acme/one", options)).equals(weights)).toBe(true);
    expect(hub.storageRequests.at(-1)?.headers.range).toMatch(/^bytes=[1-9]/);
  });

  test("gives up on a server that never sends a byte", async () => {
    const { options } = await setUp({ cutAtOnce: true });
    await expect(resolveModelFile("acme/one", options)).rejects.toMatchObject({ code: "download_failed" });
  });

  test("deletes a file whose checksum is wrong, so that the next try succeeds", async () => {
    const { hub, options, ggufs } = await setUp({ corrupt: true });
    await expect(resolveModelFile("acme/one", options)).rejects.toMatchObject({ code: "download_corrupt" });
    expect(ggufs()).toEqual([]);
    hub.faults.corrupt = false;
    expect(readFileSync(await resolveModelFile("acme/one", options)).equals(weights)).toBe(true);
  });

  test("callers that fetch at once share one download", async () => {
    const { hub, options } = await setUp();
    const files = await Promise.all([1, 2, 3].map(() => resolveModelFile("acme/one", options)));
    expect(files.every((file) => readFileSync(file).equals(weights))).toBe(true);
    expect(hub.storageRequests).toHaveLength(1);
  });

  test("takes over the lock of a process that died", async () => {
    const { options, ggufs } = await setUp();
    const lock = join(options.modelsDir, "acme", "one.gguf.lock");
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 1, 1);
    await resolveModelFile("acme/one", options);
    expect(ggufs()).toHaveLength(1);
  });

  test.each([
    ["acme/one", { claimedSize: 2 ** 52 }, "disk_full"],
    ["acme/other", {}, "unsupported_model"],
    ["acme/split", {}, "unsupported_model"],
    ["acme/missing", {}, "model_not_found"],
    ["missing/model.gguf", {}, "model_not_found"],
    ["../missing", {}, "model_not_found"],
  ])("refuses %s before fetching any weights", async (id, faults, code) => {
    const { hub, options } = await setUp(faults);
    await expect(resolveModelFile(id, options)).rejects.toMatchObject({ code });
    expect(hub.storageRequests).toEqual([]);
  });

  test("explains a models folder that cannot be written", async () => {
    const { options } = await setUp();
    const modelsDir = join(folderWith({ file: weights }), "file");
    await expect(resolveModelFile("acme/one", { ...options, modelsDir })).rejects.toThrow(/KANGAE_MODELS/);
  });

  test("follows the environment, and sends the token to the hub alone", async () => {
    const { hub, options } = await setUp({ token: "hf_made_up" });
    vi.stubEnv("HF_ENDPOINT", `${hub.endpoint}/`);
    vi.stubEnv("HF_TOKEN", "hf_made_up");
    vi.stubEnv("KANGAE_MODELS", options.modelsDir);
    const file = await resolveModelFile("acme/one", { onNotice() {}, onProgress() {} });
    expect(file).toBe(join(options.modelsDir, "acme", "one.gguf"));
    expect(hub.storageRequests.map((request) => request.headers.authorization)).toEqual([undefined]);
  });

  test("does not quote a malformed token", async () => {
    const { options } = await setUp();
    const error = await resolveModelFile("acme/one", { ...options, token: "hf_made\nup" }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "invalid_option", message: expect.not.stringContaining("hf_made") });
  });
});

describe("the default model", () => {
  test("is Qwen3-4B at Q4_K_M", async () => {
    const { options } = await setUp();
    expect(readFileSync(await resolveModelFile(undefined, options)).equals(weights)).toBe(true);
    expect(local(undefined, options).id).toBe(qwen);
  });

  test("falls back with one notice when the hub refuses it, and remembers", async () => {
    const { hub, notices, options } = await setUp({ status: { [qwen]: 403 } });
    const model = local(undefined, { ...options, threads: 1 });
    expect([model.id, hub.hubRequests]).toEqual([qwen, []]);
    await model.prepare?.(new AbortController().signal);
    expect(model.id).toBe(`${smol}:Q4_0`);
    expect(notices.filter((line) => line.includes(qwen))).toHaveLength(1);

    hub.hubRequests.length = 0;
    expect(local(undefined, options).id).toBe(`${smol}:Q4_0`);
    await resolveModelFile(undefined, options);
    expect(hub.hubRequests).toEqual([]);
  });

  test.each([
    ["an outage", { [qwen]: 503 }, "download_failed"],
    ["a rate limit", { [qwen]: 429 }, "download_failed"],
    ["a hub that refuses everything", { [qwen]: 401, [smol]: 401 }, "model_not_found"],
  ])("is not changed by %s", async (_, status, code) => {
    const { options } = await setUp({ status });
    await expect(resolveModelFile(undefined, options)).rejects.toMatchObject({ code });
    expect(local(undefined, options).id).toBe(qwen);
  });
});

describe("the default progress display", () => {
  function shown(isTTY: boolean) {
    let text = "";
    const { onProgress } = stderrReporter({ isTTY, write: (more: string) => (text += more) });
    for (let done = 1; done <= 1000; done++)
      onProgress({ stage: "download", model: "m", done: done * 1e6, total: 1e9 });
    return text;
  }

  test("redraws one line in a terminal", () => {
    expect(shown(true).split("\n")).toHaveLength(2);
    expect(shown(true)).toContain("[##########----------] 50% of 1.0 GB\r");
  });

  test("writes a few plain lines to a log", () => {
    expect(shown(false)).toBe(
      [0, 20, 40, 60, 80, 100].map((percent) => `Downloading: ${percent}% of 1.0 GB\n`).join(""),
    );
  });
});
