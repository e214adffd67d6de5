import type { Metadata } from "./gguf.js";

const tokenTypes = { normal: 1, control: 3, userDefined: 4, unused: 5 };

export interface TokenizerFile {
  added_tokens?: { id: number; content: string; special: boolean }[];
  normalizer?: unknown;
  pre_tokenizer?: { pretokenizers?: Record<string, unknown>[] };
  post_processor?: { type: string; single?: unknown[] } | null;
  model?: { type: string; vocab: Record<string, number>; merges: (string | string[])[]; ignore_merges?: boolean };
}

type NamedToken = string | { content: string } | null;

export interface TokenizerConfig {
  bos_token?: NamedToken;
  eos_token?: NamedToken;
  add_bos_token?: boolean;
  chat_template?: unknown;
}

const wordPattern = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** llama.cpp's name for the way in which this tokenizer splits text, if it is one whose import has been checked. */
export function preTokenizerOf({
  model,
  normalizer,
  pre_tokenizer,
  post_processor,
}: TokenizerFile): string | undefined {
  const [first, bytes, ...others] = pre_tokenizer?.pretokenizers ?? [];
  const addsNothing = !post_processor || post_processor.type === "ByteLevel" || post_processor.single?.length === 1;
  const isPlain = model?.type === "BPE" && !normalizer && addsNothing && others.length === 0;
  if (!isPlain || bytes?.type !== "ByteLevel" || bytes.add_prefix_space) return undefined;

  const splitsDigits = first?.type === "Digits" && first.individual_digits === true;
  if (splitsDigits && bytes.use_regex !== false && !model.ignore_merges) return "smollm";
  const splitsWords = Object(first?.pattern).Regex === wordPattern && first?.behavior === "Isolated" && !first.invert;
  return splitsWords && bytes.use_regex === false && model.ignore_merges ? "llama-bpe" : undefined;
}

export function tokenizerMetadata(tokenizer: TokenizerFile, config: TokenizerConfig, size: number): Metadata {
  // The embeddings may have more rows than there are tokens.
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => tokenTypes.unused);
  for (const [content, id] of Object.entries(tokenizer.model?.vocab ?? {})) {
    tokens[id] = content;
    types[id] = tokenTypes.normal;
  }
  for (const { id, content, special } of tokenizer.added_tokens ?? []) {
    tokens[id] = content;
    types[id] = special ? tokenTypes.control : tokenTypes.userDefined;
  }

  function idOf(token: NamedToken | undefined): number | undefined {
    const id = token ? tokens.indexOf(typeof token === "string" ? token : token.content) : -1;
    return id < 0 ? undefined : id;
  }

  const merges = (tokenizer.model?.merges ?? []).map((merge) => (typeof merge === "string" ? merge : merge.join(" ")));
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": preTokenizerOf(tokenizer),
    "tokenizer.ggml.tokens": { strings: tokens },
    "tokenizer.ggml.token_type": { integers: types },
    "tokenizer.ggml.merges": { strings: merges },
    "tokenizer.ggml.bos_token_id": idOf(config.bos_token),
    "tokenizer.ggml.eos_token_id": idOf(config.eos_token),
    "tokenizer.ggml.add_bos_token": config.add_bos_token ?? false,
    "tokenizer.ggml.add_space_prefix": false,
  };
}
