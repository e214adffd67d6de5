import { type ModelRequest, userMessage } from "@kangae/core";
import { local } from "@kangae/local";
import { getLlama, InputLookupTokenPredictor, type LlamaContextSequence, LlamaLogLevel } from "node-llama-cpp";

/** In tokens a second. */
export interface Speed {
  read: number;
  written: number;
}

type Measure = (round: number) => Promise<Speed>;

const OUTPUT_TOKENS = 64;
const contextSize = 8192;
const lines = Array.from(
  { length: 12 },
  (_, day) => `On day ${day + 1} the harbour office counted ${day * 7 + 3} boats.`,
);
/** A reply that copies, as most calls do. The round comes first, so that nothing read before can be used again. */
const task = (round: number): string => `${round}. Save this note word for word: ${lines.join(" ")}`;

async function timed<Value>(work: Promise<Value>): Promise<[Value, number]> {
  const start = performance.now();
  return [await work, (performance.now() - start) / 1000];
}

export async function throughKangae(file: string, threads: number): Promise<Measure> {
  const model = local(file, { threads, contextWindow: contextSize, promptCacheMb: 0 });
  const call = { signal: new AbortController().signal, onDelta(): void {} };
  const inputSchema = { type: "object", properties: { text: { type: "string" } }, required: ["text"] };
  const tools = [{ name: "save_note", description: "Saves a note.", inputSchema }];
  const request = (round: number): ModelRequest => ({
    messages: [userMessage(task(round))],
    tools,
    toolChoice: "required",
  });
  await model.stream({ ...request(-1), messages: [userMessage("Hello")], maxOutputTokens: 1 }, call);

  return async (round) => {
    const [{ usage: read }, reading] = await timed(model.stream({ ...request(round), maxOutputTokens: 1 }, call));
    const [{ usage }, writing] = await timed(model.stream({ ...request(round), maxOutputTokens: OUTPUT_TOKENS }, call));
    const newTokens = (read?.inputTokens ?? 0) - (read?.cacheReadTokens ?? 0);
    return { read: newTokens / reading, written: (usage?.outputTokens ?? 0) / writing };
  };
}

/** node-llama-cpp with no grammar, as it comes, and with its drafting of tokens from the prompt. */
export async function bareRuntime(modelPath: string, threads: number): Promise<Record<string, Measure>> {
  const llama = await getLlama({ build: "never", logLevel: LlamaLogLevel.disabled, maxThreads: 0 });
  const model = await llama.loadModel({ modelPath });

  async function generate(sequence: LlamaContextSequence, round: number, count: number): Promise<number> {
    const prompt = model.tokenize(`${task(round)}\nThe note: On day 1`);
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    const unread = prompt.slice(sequence.nextTokenIndex);
    let written = 0;
    for await (const _ of sequence.evaluate(unread, { yieldEogToken: true })) if (++written >= count) break;
    return unread.length;
  }

  async function measure(tokenPredictor?: InputLookupTokenPredictor): Promise<Measure> {
    const sequence = (await model.createContext({ contextSize, threads })).getSequence({ tokenPredictor });
    return async (round) => {
      const [newTokens, reading] = await timed(generate(sequence, round, 1));
      const [, writing] = await timed(generate(sequence, round, OUTPUT_TOKENS));
      return { read: newTokens / reading, written: OUTPUT_TOKENS / writing };
    };
  }
  return {
    "node-llama-cpp": await measure(),
    "node-llama-cpp, drafting from the prompt": await measure(new InputLookupTokenPredictor()),
  };
}
