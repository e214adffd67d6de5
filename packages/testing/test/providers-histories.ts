import { type Message, userMessage } from "@kangae/core";
import fc from "fast-check";

export const image = { type: "image", mediaType: "image/png", data: "aGk=" } as const;

const text = fc.record({ type: fc.constant("text"), text: fc.constantFrom("", " \n", "晴れ", "cut \ud83d") });
const content = fc.array(fc.oneof(text, fc.constant(image)), { maxLength: 2 });
const thought = fc.constant({ type: "reasoning", text: "Hm.", opaque: { provider: "another", data: "x" } });
const call = fc.record({ name: fc.constantFrom("weather", "made.up 名前", ""), content, isError: fc.boolean() });
const turn = fc.oneof(
  fc.record({ user: content }),
  fc.record({ said: fc.array(fc.oneof(text, thought), { maxLength: 2 }), calls: fc.array(call, { maxLength: 2 }) }),
);

/** Histories with what APIs refuse: empty turns, broken text, made-up tools and another provider's reasoning. */
export const histories = fc.array(turn).map((turns) => {
  const messages = turns.flatMap((entry, at): object[] => {
    if ("user" in entry) return [{ role: "user", content: entry.user }];
    const calls = entry.calls.map(({ name }, n) => ({
      type: "tool-call",
      id: `c${at}_${n}`,
      name,
      input: { q: "\ud83d" },
    }));
    const results = entry.calls.map((result, n) => ({ role: "tool", callId: `c${at}_${n}`, ...result }));
    return [{ role: "assistant", content: [...entry.said, ...calls] }, ...results];
  }) as Message[];
  return messages.at(-1)?.role === "tool" ? messages : [...messages, userMessage("")];
});
