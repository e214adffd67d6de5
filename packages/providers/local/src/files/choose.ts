import { kangaeError } from "@kangae/core";

/** The usual balance of size and quality first, then larger ones. */
const preferredQuantisations = ["Q4_K_M", "Q5_K_M", "Q8_0"];
const splitPart = /-(\d{5})-of-\d{5}\.gguf$/i;

export function isSplitGguf(name: string): boolean {
  return splitPart.test(name);
}

/** Picks from a repository's or a folder's files. `variant` is a file's name, or a quantisation such as `Q8_0`. */
export function chooseGguf(source: string, files: readonly string[], variant?: string): string | undefined {
  // An mmproj file is a vision encoder, and llama.cpp finds the later parts of a split model by itself.
  const models = files.filter(
    (name) => /\.gguf$/i.test(name) && !/mmproj/i.test(name) && Number(name.match(splitPart)?.[1] ?? 1) === 1,
  );
  if (variant === undefined && models.length <= 1) return models[0];

  for (const wanted of variant === undefined ? preferredQuantisations : [variant]) {
    const chosen = models.find((name) => isVariant(name, wanted));
    if (chosen) return chosen;
  }
  const problem = variant === undefined ? "has several GGUF files" : `has no GGUF file for "${variant}"`;
  const mend =
    models.length > 0
      ? `Name one of: ${models.slice(0, 30).join(", ")}.`
      : "Leave that part out, or name Q8_0 or Q4_0.";
  throw kangaeError("model_not_found", `${source} ${problem}. ${mend}`);
}

function isVariant(file: string, variant: string): boolean {
  const name = file.toLowerCase().replace(splitPart, ".gguf");
  const wanted = variant.toLowerCase();
  return name === wanted || ["-", ".", "_"].some((separator) => name.endsWith(`${separator}${wanted}.gguf`));
}

/** One file, or the shards of one. Adapters and copies in other layouts are left out. */
export function weightFiles(source: string, files: readonly string[]): string[] {
  const shards = files.filter((name) => /^model-\d+-of-\d+\.safetensors$/.test(name)).sort();
  const weights = files.includes("model.safetensors") ? ["model.safetensors"] : shards;
  if (weights.length > 0) return weights;
  throw kangaeError(
    "unsupported_model",
    `${source} holds neither a GGUF file nor model.safetensors. Name a GGUF model.`,
  );
}
