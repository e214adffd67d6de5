import type { Message, ModelRequest } from "@kangae/core";

/** Endings and small words that are one token each. */
const commonKana =
  /(?:[しきりれ]|でき|あり|なり|され)?ま(?:す|せん|した)|です|して|した|する|され|から|こと|ない|ある|いる|この|その|また|でき|など|よう|ください|について/g;

const otherCharacter = /[^\t\n\r -\u0e7f\u1e00-\u1eff\u2010-\u2027\u2500-\u257f\u3000-\u30ff一-鿿가-힯\uff01-\uff20]/g;

/**
 * What each match of a pattern adds, in tokens. A tokenizer first splits text into words, numbers and runs of
 * punctuation, each at least one token, and spends more on the rare ones. The weights for ASCII and Japanese are a
 * least-squares fit to o200k.
 *
 * The figures in docs/context.md come from other text. English: Python's how-to guides, Vim's manual and `fortune`
 * files. Japanese: Debian's developer reference, aptitude's manual and Vim's tutor. Code: libstdc++, Python's `asyncio`
 * and `email`, and this repository. JSON: recorded Reflexion and GSM8K runs, and npm manifests. GNOME's help: Spanish,
 * Chinese, German, Greek, Korean, Tamil, Vietnamese and Russian.
 */
const costs: readonly (readonly [pattern: RegExp, tokens: number])[] = [
  [/[A-Z]*[a-z]+|[A-Z]+/g, 1], // a word, or one hump of camelCase
  [/(?<=[a-z]{8})[a-z]/g, 0.13], // a letter late in a long word
  [/(?<![ A-Za-z])[A-Za-z][a-z]{4}/g, 0.16], // a longer word with no space before it
  [/(?<=[a-z,] )[A-Z][a-z]{3}/g, 0.45], // probably a name
  [/(?<=[A-Z])[A-Z]/g, 0.12],
  [/[bcdfghjklmnpqrstvwxz]{4}|[jqxz][bcdfghjklmnqrsvwz]/gi, 1.72], // unpronounceable, as in ids and base64
  [/\d[A-Za-z]/g, 0.11],
  [/\d{1,3}| (?=\d)/g, 1],
  [/[!-/:-@[-`{-~]{1,32}/g, 0.95], // a run of punctuation
  [/(?<=[A-Za-z\d])[._'(/-][A-Za-z]/g, -1.04], // a mark that joins the word after it
  [/(?<=[!-/:-@[-`{-~]{3})([!-/:-@[-`{-~])(?!\1)/g, 0.68], // a mark late in a mixed run
  [/(?<![!-/:-@[-`{-~\r\n])[\r\n]|[\r\n]{8}/g, 1.04], // a line break, unless it joins punctuation
  [/[ \t]{2,64}|\t(?![A-Za-z])/g, 1.25],
  [/[ぁ-ゟ]/g, 0.78], // hiragana
  [/[ぁ-ゟ]+/g, 0.26],
  [commonKana, -1.52],
  [/[゠-ヿ]/g, 0.55], // katakana
  [/[゠-ヿ]+/g, 0.45],
  [/[一-鿿]/g, 0.66], // kanji
  [/[一-鿿]+/g, 0.46],
  [/ [ぁ-ヿ一-鿿]/g, 0.54],
  [/[\u2010-\u2027\u3000-\u303f\uff01-\uff20]/g, 0.54], // typographic and Japanese punctuation
  [/[すんた]。/g, -0.27],
  [/[\u00a0\u2500-\u257f]/g, 0.21], // the padding and rules of a table
  [/[\u00a0\u2500-\u257f]+/g, 1],
  // The rest are rough, by Unicode block.
  [/[\u0080-\u009f\u00a1-\u036f\u1e00-\u1eff]/g, 0.8], // accented Latin
  [/[\u0400-\u052f]/g, 0.32], // Cyrillic
  [/[\u0370-\u03ff\u0530-\u0e7f]/g, 0.45], // Greek to Thai
  [/[一-鿿](?<=[一-鿿]{5})/g, 0.15], // a run this long is probably Chinese
  [/[가-힯]/g, 0.8], // hangul
  [otherCharacter, 1.6], // twice for an emoji
];

/** Moves the error to the high side, where it wastes a little room rather than overflowing. */
const margin = 1.06;

/** The role and delimiters that a provider puts round a message, a call or a tool. */
const framingTokens = 6;

/** Providers scale large images down to about this. */
export const imageTokens = 1600;

export function textTokens(text: string): number {
  let tokens = 0;
  for (const [pattern, cost] of costs) tokens += cost * (text.match(pattern)?.length ?? 0);
  return Math.ceil(tokens * margin);
}

const messageCache = new WeakMap<Message, number>();

export function messageTokens(message: Message): number {
  let tokens = messageCache.get(message);
  if (tokens === undefined) {
    tokens = framingTokens + (message.role === "tool" ? textTokens(message.callId) : 0);
    for (const part of message.content) tokens += partTokens(part);
    messageCache.set(message, tokens);
  }
  return tokens;
}

export function partTokens(part: Message["content"][number]): number {
  switch (part.type) {
    case "text":
      return textTokens(part.text) + (part.file?.pdf?.pages ?? 0) * imageTokens;
    case "image":
      return imageTokens;
    case "tool-call":
      return framingTokens + textTokens(`${part.id} ${part.name} ${JSON.stringify(part.input)}`);
    case "reasoning":
      // The text may be a summary of reasoning that travels encrypted, at five or so characters of base64 a token.
      return Math.max(textTokens(part.text), Math.floor(JSON.stringify(part.opaque?.data ?? "").length / 5));
  }
}

export function historyTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + messageTokens(message), 0);
}

/** Returns a counter of all that a request holds besides its messages. It remembers the last, which rarely changes. */
export function preambleCounter(): (request: ModelRequest) => number {
  let last = { text: "", tokens: 0 };
  return ({ system = "", tools = [], outputSchema }: ModelRequest): number => {
    const specs = tools.map(({ name, description, inputSchema }) => JSON.stringify({ name, description, inputSchema }));
    const text = [system, ...specs, outputSchema ? JSON.stringify(outputSchema) : ""].join("\n");
    if (text !== last.text) last = { text, tokens: textTokens(text) + framingTokens * (1 + tools.length) };
    return last.tokens;
  };
}
