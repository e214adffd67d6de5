import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";

/** A process that writes new instructions for every user would otherwise write a file for each. */
const maxSavesInAProcess = 4;
/** An older draft was left by a process that died. */
const draftLifeMs = 60_000;
const cipherName = "aes-256-gcm";
const [nonceBytes, tagBytes] = [12, 16];

/**
 * The model's state after the opening of a prompt, which is its instructions and tools, kept for later processes.
 * Any failure only costs the time of reading the opening again, so none is reported.
 */
export interface SavedOpenings {
  /** Replaces what the sequence holds, if this opening was saved. */
  restore(sequence: LlamaContextSequence, opening: readonly Token[]): Promise<void>;
  /** The sequence must hold an opening and nothing more. */
  save(sequence: LlamaContextSequence): Promise<void>;
}

/**
 * A state holds its text, and instructions can quote a conversation that is later deleted. So each file is encrypted with
 * a key made from its own opening: only a process that has the text already can read it. That also finds damage.
 * `identity` must change with the weights and with llama.cpp's version, since another's state can crash the process.
 */
export function savedOpenings(folder: string, maxBytes: number, identity: unknown): SavedOpenings {
  let saves = 0;

  function placeOf(opening: readonly Token[]): { file: string; key: Buffer } {
    const key = createHash("sha256")
      .update(JSON.stringify([identity, opening]))
      .digest();
    return { file: join(folder, createHash("sha256").update(key).digest("hex")), key };
  }

  /** llama.cpp reads and writes a state only as a file. */
  async function withDraft(work: (draft: string) => Promise<void>): Promise<void> {
    const draft = join(folder, `${randomUUID()}.draft`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await work(draft).finally(() => rm(draft, { force: true }));
    await tidy(folder, maxBytes).catch(() => {});
  }

  return {
    async restore(sequence: LlamaContextSequence, opening: readonly Token[]): Promise<void> {
      const { file, key } = placeOf(opening);
      if (!existsSync(file)) return;
      await sequence.clearHistory();
      await withDraft(async (draft) => {
        await writeFile(draft, decrypt(await readFile(file), key));
        await sequence.loadStateFromFile(draft, { acceptRisk: true });
        await utimes(file, new Date(), new Date());
      }).catch(() => sequence.clearHistory());
    },
    async save(sequence: LlamaContextSequence): Promise<void> {
      if (saves++ >= maxSavesInAProcess) return;
      const { file, key } = placeOf(sequence.contextTokens);
      await withDraft(async (draft) => {
        const { fileSize } = await sequence.saveStateToFile(draft);
        if (fileSize > maxBytes) return;
        await writeFile(draft, encrypt(await readFile(draft), key));
        await rename(draft, file);
      }).catch(() => {});
    },
  };
}

function encrypt(state: Buffer, key: Buffer): Buffer[] {
  const nonce = randomBytes(nonceBytes);
  const cipher = createCipheriv(cipherName, key, nonce);
  return [nonce, cipher.update(state), cipher.final(), cipher.getAuthTag()];
}

function decrypt(saved: Buffer, key: Buffer): Buffer[] {
  const decipher = createDecipheriv(cipherName, key, saved.subarray(0, nonceBytes)).setAuthTag(
    saved.subarray(-tagBytes),
  );
  return [decipher.update(saved.subarray(nonceBytes, -tagBytes)), decipher.final()];
}

/** Removes abandoned drafts, and the states that were used longest ago. */
async function tidy(folder: string, maxBytes: number): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let total = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    const isDraft = path.endsWith(".draft");
    if (!isDraft) total += stats.size;
    if (isDraft ? Date.now() - stats.mtimeMs > draftLifeMs : total > maxBytes) await rm(path, { force: true });
  }
}
