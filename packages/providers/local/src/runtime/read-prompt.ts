import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { SavedOpenings } from "./saved-openings.js";

/** An abort is noticed between batches. */
const promptBatch = 128;
/** Fewer new tokens than this are not worth a file. */
const minOpeningTokens = 32;

export interface Reading {
  sequence: LlamaContextSequence;
  openings: SavedOpenings | undefined;
  /** A prompt with the same instructions and tools, and no conversation. */
  emptyPrompt(): Token[];
  signal: AbortSignal;
}

/** Evaluates the tokens that neither an earlier call nor an earlier process has, and returns how many those had. */
export async function readPrompt(
  tokens: Token[],
  { sequence, openings, emptyPrompt, signal }: Reading,
): Promise<number> {
  async function readUpTo(end: number): Promise<void> {
    for (let start = sequence.nextTokenIndex; start < end; start += promptBatch) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, Math.min(start + promptBatch, end)));
    }
  }

  await sequence.adaptStateToTokens(tokens, false);
  const opening = openings ? sharedStart(tokens, emptyPrompt()) : [];
  const isNew = (): boolean => opening.length - sequence.nextTokenIndex >= minOpeningTokens;
  if (isNew()) await openings?.restore(sequence, opening);
  const reused = sequence.nextTokenIndex;
  if (isNew()) {
    await readUpTo(opening.length);
    await openings?.save(sequence);
  }
  await readUpTo(tokens.length);
  return reused;
}

function sharedStart(tokens: Token[], other: Token[]): Token[] {
  const end = tokens.findIndex((token, index) => token !== other[index]);
  return end < 0 ? tokens : tokens.slice(0, end);
}
