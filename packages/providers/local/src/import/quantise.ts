/** Each block of this many values is stored as one 16-bit scale and a small whole number for each value. */
export const blockValues = 32;

/** `tensorType` and `fileType` are GGUF's numbers for it. */
export const quantisations = {
  Q8_0: { tensorType: 8, fileType: 7, blockBytes: 34, writeBlock: writeBytes },
  Q4_0: { tensorType: 2, fileType: 2, blockBytes: 18, writeBlock: writeHalfBytes },
};

export type Quantisation = keyof typeof quantisations;

export function quantisationNamed(name: string): Quantisation | undefined {
  return (Object.keys(quantisations) as Quantisation[]).find((known) => known === name.toUpperCase());
}

export function quantise(values: Float32Array, quantisation: Quantisation): Uint8Array {
  const { blockBytes, writeBlock } = quantisations[quantisation];
  const bytes = new Uint8Array((values.length / blockValues) * blockBytes);
  for (let first = 0, at = 0; first < values.length; first += blockValues, at += blockBytes) {
    const scale = toFloat16(writeBlock(values, first, bytes, at + 2));
    bytes[at] = scale & 0xff;
    bytes[at + 1] = scale >> 8;
  }
  return bytes;
}

/** Writes a block as numbers from -127 to 127, and returns its scale. */
function writeBytes(values: Float32Array, first: number, bytes: Uint8Array, at: number): number {
  const largest = Math.abs(furthestFromZero(values, first));
  const factor = largest === 0 ? 0 : 127 / largest;
  for (let index = 0; index < blockValues; index++) {
    bytes[at + index] = Math.floor((values[first + index] as number) * factor + 0.5);
  }
  return largest / 127;
}

/** Writes a block as numbers from -8 to 7, each plus 8, with its second half in the high bits. Returns its scale. */
function writeHalfBytes(values: Float32Array, first: number, bytes: Uint8Array, at: number): number {
  // The scale takes the sign that puts the largest value on the longer side.
  const scale = furthestFromZero(values, first) / -8;
  const factor = scale === 0 ? 0 : 1 / scale;
  const half = blockValues / 2;
  for (let index = 0; index < half; index++) {
    const low = Math.min(15, Math.floor((values[first + index] as number) * factor + 8.5));
    const high = Math.min(15, Math.floor((values[first + half + index] as number) * factor + 8.5));
    bytes[at + index] = low | (high << 4);
  }
  return scale;
}

function furthestFromZero(values: Float32Array, first: number): number {
  let furthest = 0;
  for (let index = first; index < first + blockValues; index++) {
    if (Math.abs(values[index] as number) > Math.abs(furthest)) furthest = values[index] as number;
  }
  return furthest;
}

/** A fraction that rounds up to 1 carries into the exponent, as it should. */
function toFloat16(value: number): number {
  const size = Math.abs(value);
  const exponent = Math.max(Math.floor(Math.log2(size)), -14);
  const bits = Math.min(((exponent + 14) << 10) + Math.round((size / 2 ** exponent) * 1024), 0x7bff);
  return value < 0 ? bits | 0x8000 : bits;
}
