import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { requireSpace, writeAt } from "../files/disk.js";
import type { FileSettings } from "../files/options.js";
import { encodeHeader, encodeRows, tensorBytes } from "./gguf.js";
import { cannotImport, type ModelDescription, type TensorPlan } from "./llama.js";
import { listTensors, readValues, type StoredTensor, valueCount } from "./safetensors.js";

/** Tensors are converted a piece at a time, so that memory does not grow with the model. */
const rowsPerPiece = 256;

type Tensor = TensorPlan & { stored: StoredTensor };

/** Writes safetensors weights as one GGUF file, which appears at `target` only when it is whole. */
export async function importModel(
  description: ModelDescription,
  weightPaths: readonly string[],
  target: string,
  { signal, onProgress }: FileSettings,
): Promise<void> {
  const tensors = matchTensors(description, (await Promise.all(weightPaths.map(listTensors))).flat());
  const header = encodeHeader(description.metadata, tensors);
  const total = tensors.reduce((sum, tensor) => sum + tensorBytes(tensor), header.length);

  const partial = `${target}.part`;
  await rm(partial, { force: true });
  await requireSpace(dirname(target), total);
  const handle = await open(partial, "wx");
  try {
    await handle.truncate(total);
    await writeAt(handle, header, 0);
    let done = header.length;
    for (const tensor of tensors) {
      let position = done;
      for await (const piece of convert(tensor)) {
        signal.throwIfAborted();
        await writeAt(handle, piece, position);
        position += piece.length;
      }
      done += tensorBytes(tensor);
      onProgress({ stage: "import", model: description.name, done, total });
    }
    await handle.sync();
    signal.throwIfAborted();
  } finally {
    await handle.close();
  }
  await rename(partial, target);
}

function matchTensors({ name, tensors }: ModelDescription, stored: readonly StoredTensor[]): Tensor[] {
  // A tied output layer is a copy of the embeddings, and the rotary frequencies follow from the configuration.
  const redundant = /^lm_head\.weight$|\.rotary_emb\.inv_freq$/;
  const unknown = stored.find(({ name }) => !redundant.test(name) && !tensors.some(({ source }) => source === name));
  if (unknown) throw cannotImport(name, `it has an unknown tensor, ${unknown.name}`);

  return tensors.map((plan) => {
    const found = stored.find((tensor) => tensor.name === plan.source);
    if (found?.shape.join() !== plan.shape.join())
      throw cannotImport(name, `${plan.source} is missing or has the wrong shape`);
    return { ...plan, stored: found };
  });
}

async function* convert(tensor: Tensor): AsyncGenerator<Uint8Array> {
  const { stored, shape, rowsPerHead } = tensor;
  const rowLength = shape.at(-1) as number;
  const count = valueCount(shape);
  const step = (rowsPerHead ?? rowsPerPiece) * rowLength;
  for (let first = 0; first < count; first += step) {
    const values = await readValues(stored, first, Math.min(step, count - first));
    yield encodeRows(rowsPerHead ? interleaveHalves(values, rowLength) : values, tensor);
  }
}

/** Transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows. */
function interleaveHalves(head: Float32Array, rowLength: number): Float32Array {
  const rows = head.length / rowLength;
  const result = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = Math.floor(row / 2) + (row % 2) * (rows / 2);
    result.set(head.subarray(from * rowLength, (from + 1) * rowLength), row * rowLength);
  }
  return result;
}
