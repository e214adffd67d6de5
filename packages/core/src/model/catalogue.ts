import type { Model, Price, TokenUsage } from "../types/model.js";

export interface ModelFacts {
  /** `provider:id`. */
  model: string;
  contextWindow?: number;
  /** In US dollars. An unknown price is not zero. */
  price(usage: TokenUsage): number | undefined;
}

type Listing = Omit<ModelFacts, "model">;

/** Anthropic's list prices for models that are newer than the catalogue's data. Each has a window of a million tokens. */
const RECENT_CLAUDES = new Map<string, Price>([
  ["claude-sonnet-5-6", { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 }],
  ["claude-opus-5-6", { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 }],
]);

const statedWindows = new WeakMap<Model, number>();
const listings = new WeakMap<Model, Listing | undefined>();

export function modelName(model: Model): string {
  return `${model.provider}:${model.id}`;
}

/** A server that refuses a request as too long often says what its window is, and it knows best. */
export function learnWindow(model: Model, tokens: unknown): void {
  if (typeof tokens === "number" && tokens > 0) statedWindows.set(model, tokens);
}

/** Prepares the model, then takes what it says of itself, and the rest from the catalogue's bundled data. */
export async function factsOf(model: Model, signal: AbortSignal): Promise<ModelFacts> {
  await model.prepare?.(signal);
  const { price, catalogueUrl } = model;
  const window = statedWindows.get(model) ?? model.capabilities.contextWindow;
  if (catalogueUrl && !(price && window) && !listings.has(model)) {
    listings.set(model, await lookUp(model.id, catalogueUrl));
  }
  const listed = listings.get(model);
  return {
    model: modelName(model),
    contextWindow: window ?? listed?.contextWindow,
    price: (usage) => (price ? costOf(usage, price) : listed?.price(usage)),
  };
}

async function lookUp(id: string, providerApiUrl: string): Promise<Listing | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  function quote(usage: TokenUsage, where: Parameters<typeof calcPrice>[2]): ReturnType<typeof calcPrice> {
    const counts = {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cache_read_tokens: usage.cacheReadTokens ?? 0,
      cache_write_tokens: usage.cacheWriteTokens ?? 0,
    };
    try {
      return calcPrice(counts, id, where);
    } catch {
      // It throws on counts that contradict each other, which some servers report.
      return null;
    }
  }
  const listing = quote({ inputTokens: 0, outputTokens: 0 }, { providerApiUrl });
  if (!listing) return recentListing(id, providerApiUrl);
  // Finding a provider by its URL compiles a pattern for every provider, so that is done only once.
  const providerId = listing.provider.id;
  return { contextWindow: listing.model.context_window, price: (usage) => quote(usage, { providerId })?.total_price };
}

function recentListing(id: string, url: string): Listing | undefined {
  const price = url === "https://api.anthropic.com" && RECENT_CLAUDES.get(id);
  return price ? { contextWindow: 1_000_000, price: (usage) => costOf(usage, price) } : undefined;
}

function costOf(usage: TokenUsage, { input, output, cacheRead = input, cacheWrite = input }: Price): number {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  const uncached = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  return (uncached * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6;
}
