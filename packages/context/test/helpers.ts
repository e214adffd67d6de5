import { type ContextOptions, contextManager } from "@kangae/context";
import { type FitCall, type Message, type ModelRequest, textOf, userMessage } from "@kangae/core";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const o200k = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

/** A request's size by the real tokenizer, with four tokens of framing for each message. */
export function measure({ system = "", tools = [], messages }: ModelRequest) {
  const parts = messages.flatMap((message) => [...message.content]);
  const texts = parts.map((part) =>
    "text" in part ? part.text : JSON.stringify("input" in part && [part.name, part.input]),
  );
  const all = [system, ...tools.map((spec) => JSON.stringify(spec)), ...texts];
  return all.reduce((sum, text) => sum + o200k(text), 4 * messages.length);
}

export const task = userMessage("Check the stock of every shelf.");

/** About `tokens` tokens of prose. */
export const prose = (tokens: number) =>
  "The shelf holds nine boxes of lamp oil today. ".repeat(Math.ceil(tokens / 10));

/** An assistant message that calls a tool once for each result, and those results. */
export function exchange(name: string, ...results: string[]): Message[] {
  const id = (index: number) => `${name}_${index}`;
  return [
    {
      role: "assistant",
      content: results.map((_, i) => ({ type: "tool-call", id: id(i), name: "look", input: { name } })),
    },
    ...results.map(
      (text, i): Message => ({ role: "tool", callId: id(i), name: "look", content: [{ type: "text", text }] }),
    ),
  ];
}

export function history(turns: number, resultTokens: number): Message[] {
  return [
    task,
    ...Array.from({ length: turns }, (_, i) => exchange(`c${i}`, `Shelf ${i}. ${prose(resultTokens)}`)).flat(),
  ];
}

export const allText = (messages: readonly Message[] = []) => messages.map(textOf).join("\n");

/** A session, with the engine's side of it played by hand. */
export function session(contextWindow: number | undefined, options?: ContextOptions) {
  const setAside: string[] = [];
  const warnings: string[] = [];
  const summaryRequests: ModelRequest[] = [];
  const inner = contextManager(options)({ readSetAside: (id) => setAside[id], toolNames: [] });
  const call: FitCall = {
    model: "test:main",
    contextWindow,
    isPinned: (message) => message === task,
    whole: [],
    overflowed: false,
    summariser: { model: "test:main", contextWindow },
    summarise: async (request) => `Summary ${summaryRequests.push(request)}.`,
    warn: (code) => warnings.push(code),
  };
  return {
    warnings,
    summaryRequests,
    compact: (request: ModelRequest, changes?: Partial<FitCall>) =>
      inner.fit(request, { ...call, whole: request.messages, ...changes }),
    observe: (request: ModelRequest, inputTokens: number) =>
      inner.observe(request, { inputTokens, outputTokens: 1 }, call),
    preview(text: string) {
      const content = inner.preview([{ type: "text", text }], { ...call, setAside: () => setAside.push(text) - 1 });
      return content && textOf({ content });
    },
    read(input: { id: number; search?: string; offset?: number }) {
      const [pager] = inner.tools;
      if (!pager || !("execute" in pager)) throw new Error("There is no paging tool.");
      return pager.execute(input, { signal: new AbortController().signal, key: "k", earlier: [] }) as string;
    },
  };
}
