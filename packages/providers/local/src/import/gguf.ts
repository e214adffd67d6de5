import { blockValues, type Quantisation, quantisations, quantise } from "./quantise.js";
import { valueCount } from "./safetensors.js";

const alignment = 32;

const valueTypes = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const exactTensorType = 0;

/** A plain number is written as an unsigned integer. */
export type MetadataValue =
  string | number | boolean | { float: number } | { strings: readonly string[] } | { integers: readonly number[] };

export type Metadata = Record<string, MetadataValue | undefined>;

export interface TensorLayout {
  name: string;
  /** Outermost dimension first, as in safetensors. */
  shape: readonly number[];
  quantisation: Quantisation;
}

/** Norms stay exact, and so does a matrix whose rows are not whole blocks. */
function storedAs({ shape, quantisation }: TensorLayout): Quantisation | undefined {
  return shape.length === 2 && (shape[1] as number) % blockValues === 0 ? quantisation : undefined;
}

/** The room that a tensor takes in the file, with the padding after it. */
export function tensorBytes(tensor: TensorLayout): number {
  const [count, stored] = [valueCount(tensor.shape), storedAs(tensor)];
  return aligned(stored ? (count / blockValues) * quantisations[stored].blockBytes : count * 4);
}

/** Encodes some whole rows of a tensor. */
export function encodeRows(values: Float32Array, tensor: TensorLayout): Uint8Array {
  const stored = storedAs(tensor);
  return stored ? quantise(values, stored) : new Uint8Array(values.buffer);
}

/** Everything that comes before the tensors' values, in GGUF version 3. */
export function encodeHeader(metadata: Metadata, tensors: readonly TensorLayout[]): Buffer {
  const entries = Object.entries(metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [Buffer.concat([text(key), encodeValue(value)])],
  );
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length), ...entries];
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape } = tensor;
    const stored = storedAs(tensor);
    parts.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(uint32(stored ? quantisations[stored].tensorType : exactTensorType), uint64(offset));
    offset += tensorBytes(tensor);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], aligned(header.length));
}

function encodeValue(value: MetadataValue): Buffer {
  if (typeof value === "string") return typed(valueTypes.string, text(value));
  if (typeof value === "number") return typed(valueTypes.uint32, uint32(value));
  if (typeof value === "boolean") return typed(valueTypes.bool, Buffer.of(Number(value)));
  if ("float" in value) return typed(valueTypes.float32, Buffer.from(Float32Array.of(value.float).buffer));
  if ("strings" in value) return array(valueTypes.string, value.strings.map(text));
  return array(valueTypes.int32, value.integers.map(uint32));
}

function array(type: number, items: readonly Buffer[]): Buffer {
  return typed(valueTypes.array, Buffer.concat([uint32(type), uint64(items.length), Buffer.concat(items)]));
}

function typed(type: number, bytes: Buffer): Buffer {
  return Buffer.concat([uint32(type), bytes]);
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([uint64(bytes.length), bytes]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function aligned(length: number): number {
  return Math.ceil(length / alignment) * alignment;
}
