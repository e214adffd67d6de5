/** For a request that names no limit. A small model that starts to ramble would otherwise fill its window. */
export const defaultOutputTokens = { plain: 1024, thinking: 4096 };
