import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveModelFile } from "@kangae/local";
import { readGgufFileInfo } from "node-llama-cpp";
import { expect, test } from "vitest";
import { loopbackHub } from "./loopback-hub.js";
import { folderWith, safetensors, tinyModel, tinyTensors } from "./tiny-model.js";

const quiet = () => ({ modelsDir: folderWith(), onNotice() {}, onProgress() {} });

/** Finds the tensor with llama.cpp's bindings' own reader, and undoes Q8_0 or Q4_0. */
async function valuesOf(file: string, name: string) {
  const tensor = (await readGgufFileInfo(file)).tensorInfo?.find((info) => info.name === name);
  const bytes = readFileSync(file).subarray(Number(tensor?.fileOffset));
  const length = tensor?.dimensions.map(Number).reduce((a, b) => a * b) ?? 0;
  return Array.from({ length }, (_, index) => {
    if (tensor?.ggmlType === 0) return bytes.readFloatLE(index * 4);
    const isFourBit = tensor?.ggmlType === 2;
    const block = Math.floor(index / 32) * (isFourBit ? 18 : 34);
    const bits = bytes.readUInt16LE(block);
    const scale = (bits >> 15 ? -1 : 1) * (1 + (bits & 1023) / 1024) * 2 ** (((bits >> 10) & 31) - 15);
    if (!isFourBit) return scale * bytes.readInt8(block + 2 + (index % 32));
    return scale * (((bytes[block + 2 + (index % 16)] >> (index % 32 < 16 ? 0 : 4)) & 15) - 8);
  });
}

const near = (values: number[] = []) => values.map((value) => expect.closeTo(value, 2));

test.each(["BF16", "F16", "F32"])("keeps %s norms exactly and matrices within quantisation error", async (dtype) => {
  const tensors = tinyTensors();
  const file = await resolveModelFile(
    folderWith({ ...tinyModel(), "model.safetensors": safetensors(tensors, dtype) }),
    quiet(),
  );
  expect(await valuesOf(file, "output_norm.weight")).toEqual(tensors["model.norm.weight"]?.values);
  expect(await valuesOf(file, "token_embd.weight")).toEqual(near(tensors["model.embed_tokens.weight"]?.values));
  expect(await valuesOf(file, "blk.0.attn_v.weight")).toEqual(
    near(tensors["model.layers.0.self_attn.v_proj.weight"]?.values),
  );
});

test("imports at four bits when the name asks for it, but keeps the embeddings at eight", async () => {
  const { endpoint } = await loopbackHub({ "acme/tiny": tinyModel() });
  const options = { ...quiet(), endpoint };
  const file = await resolveModelFile("acme/tiny:q4_0", options);
  const tensors = tinyTensors();
  expect(await valuesOf(file, "token_embd.weight")).toEqual(near(tensors["model.embed_tokens.weight"]?.values));
  const original = tensors["model.layers.0.mlp.up_proj.weight"]?.values ?? [];
  const errors = (await valuesOf(file, "blk.0.ffn_up.weight")).map((value, at) => Math.abs(value - original[at]));
  // The values reach 0.5, so a step is at most 1/16.
  expect(errors).toHaveLength(original.length);
  expect(Math.max(...errors)).toBeLessThan(1.01 / 16);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1 / 50);
  expect(readFileSync(file).length).toBeLessThan(readFileSync(await resolveModelFile("acme/tiny", options)).length);
  await expect(resolveModelFile("acme/tiny:Q2_K", options)).rejects.toThrow("name Q8_0 or Q4_0");
});

test("interleaves the two halves of each query and key head", async () => {
  const file = await resolveModelFile(folderWith(tinyModel()), quiet());
  const row = (values: number[] = [], index: number) => values.slice(index * 64, index * 64 + 64);
  const moves = { q: { 0: 0, 1: 16, 2: 1, 31: 31, 32: 32, 33: 48 }, k: { 1: 16, 30: 15 } };
  for (const [kind, rows] of Object.entries(moves)) {
    const imported = await valuesOf(file, `blk.0.attn_${kind}.weight`);
    const original = tinyTensors()[`model.layers.0.self_attn.${kind}_proj.weight`]?.values;
    for (const [to, from] of Object.entries(rows)) expect(row(imported, Number(to))).toEqual(near(row(original, from)));
  }
});

test("joins shards, and writes an output layer only when it is not tied", async () => {
  const head = { shape: [288, 64], values: Array.from({ length: 288 * 64 }, () => 0.25) };
  const { "model.safetensors": first, ...rest } = tinyModel({ config: { tie_word_embeddings: false } });
  const shards = {
    "model-00001-of-00002.safetensors": first as Buffer,
    "model-00002-of-00002.safetensors": safetensors({ "lm_head.weight": head }),
  };
  const untied = await resolveModelFile(folderWith({ ...rest, ...shards }), quiet());
  expect(await valuesOf(untied, "output.weight")).toEqual(near(head.values));
  expect(await valuesOf(await resolveModelFile(folderWith(tinyModel()), quiet()), "output.weight")).toEqual([]);
});

test("imports a folder once, and again when its weights change", async () => {
  const folder = folderWith(tinyModel());
  const notices: string[] = [];
  const options = { ...quiet(), onNotice: (line: string) => notices.push(line) };
  const first = await resolveModelFile(folder, options);
  expect(await resolveModelFile(folder, options)).toBe(first);
  expect(notices).toHaveLength(1);
  writeFileSync(join(folder, "model.safetensors"), safetensors(tinyTensors(), "F32"));
  expect(await resolveModelFile(folder, options)).not.toBe(first);
});

test("a cancelled import leaves no model, and the next one succeeds", async () => {
  const folder = folderWith(tinyModel());
  const options = quiet();
  const cancel = new AbortController();
  const attempt = resolveModelFile(folder, { ...options, signal: cancel.signal, onProgress: () => cancel.abort() });
  await expect(attempt).rejects.toMatchObject({ name: "AbortError" });
  const imported = () => readdirSync(join(options.modelsDir, "imported"));
  expect(imported().filter((name) => name.endsWith(".gguf"))).toEqual([]);
  await resolveModelFile(folder, options);
  expect(imported()).toEqual([expect.stringMatching(/\.gguf$/)]);
});

const withWeights = (bytes: Buffer) => ({ ...tinyModel(), "model.safetensors": bytes });

test.each([
  ["Qwen2ForCausalLM", tinyModel({ config: { architectures: ["Qwen2ForCausalLM"] } })],
  ["rope scaling", tinyModel({ config: { rope_scaling: { rope_type: "llama3" } } })],
  ["every fourth", tinyModel({ config: { architectures: ["SmolLM3ForCausalLM"], no_rope_layers: [0] } })],
  ["bias", tinyModel({ config: { attention_bias: true } })],
  ["tokenizer", tinyModel({ tokenizer: { pre_tokenizer: { type: "Metaspace" } } })],
  ["wrong shape", tinyModel({ config: { intermediate_size: 128 } })],
  ["unknown tensor", withWeights(safetensors({ ...tinyTensors(), "model.extra": { shape: [1], values: [1] } }))],
  ["cut short", withWeights(safetensors(tinyTensors()).subarray(0, -10))],
  ["no header", withWeights(Buffer.from("version https://git-lfs"))],
  ["neither a GGUF", {}],
])("refuses what it has not checked: %s", async (reason, files) => {
  await expect(resolveModelFile(folderWith(files), quiet())).rejects.toMatchObject({
    code: "unsupported_model",
    message: expect.stringContaining(reason),
  });
});
