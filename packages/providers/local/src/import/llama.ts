import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { kangaeError } from "@kangae/core";
import type { Metadata, TensorLayout } from "./gguf.js";
import { type Quantisation, quantisations } from "./quantise.js";
import { preTokenizerOf, type TokenizerConfig, type TokenizerFile, tokenizerMetadata } from "./tokenizer.js";

/** What `readDescription` reads. */
export const descriptionFiles = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"];

/** llama.cpp's name for each architecture whose import has been checked. */
const architectures = new Map([
  ["LlamaForCausalLM", "llama"],
  ["SmolLM3ForCausalLM", "smollm3"],
]);

const requiredSizes = [
  "hidden_size",
  "intermediate_size",
  "num_attention_heads",
  "num_hidden_layers",
  "max_position_embeddings",
  "vocab_size",
] as const;

type LlamaConfig = Record<(typeof requiredSizes)[number], number> & {
  architectures?: string[];
  num_key_value_heads?: number;
  head_dim?: number;
  hidden_act?: string;
  rms_norm_eps?: number;
  rope_theta?: number;
  rope_scaling?: unknown;
  rope_interleaved?: boolean;
  rope_parameters?: { rope_type?: string; rope_theta?: number };
  no_rope_layers?: number[];
  use_sliding_window?: boolean;
  attention_bias?: boolean;
  mlp_bias?: boolean;
  quantization_config?: unknown;
  tie_word_embeddings?: boolean;
};

export interface TensorPlan extends TensorLayout {
  /** Its name in the safetensors file. */
  source: string;
  /** Set where each head's rows must be reordered for llama.cpp's rotary embedding. */
  rowsPerHead?: number;
}

export interface ModelDescription {
  name: string;
  metadata: Metadata;
  tensors: TensorPlan[];
}

export function cannotImport(name: string, reason: string): Error {
  return kangaeError("unsupported_model", `Cannot import ${name}: ${reason}. Use a GGUF build of the model instead.`);
}

/** Refuses whatever has not been checked, because a wrong import gives fluent nonsense and no error. */
export async function readDescription(
  name: string,
  folder: string,
  quantisation: Quantisation = "Q8_0",
): Promise<ModelDescription> {
  async function readJson<Value>(file: string): Promise<Value> {
    try {
      return Object(JSON.parse(await readFile(join(folder, file), "utf8")));
    } catch {
      throw cannotImport(name, `its ${file} is missing or is not JSON`);
    }
  }

  const config = await readJson<LlamaConfig>("config.json");
  const problem = configProblem(config);
  if (problem) throw cannotImport(name, problem);

  const tokenizer = await readJson<TokenizerFile>("tokenizer.json");
  if (!preTokenizerOf(tokenizer)) throw cannotImport(name, "its tokenizer is not of SmolLM2's or SmolLM3's kind");

  const tokenizerConfig = await readJson<TokenizerConfig>("tokenizer_config.json");
  const template = await readFile(join(folder, "chat_template.jinja"), "utf8").catch(
    () => tokenizerConfig.chat_template,
  );
  if (typeof template !== "string") {
    throw kangaeError("unsupported_model", `${name} has no chat template. Use its instruction-tuned version.`);
  }

  const metadata = {
    "general.name": basename(name),
    "general.file_type": quantisations[quantisation].fileType,
    ...architectureMetadata(config),
    ...tokenizerMetadata(tokenizer, tokenizerConfig, config.vocab_size),
    "tokenizer.chat_template": template,
  };
  return { name, metadata, tensors: tensorPlans(config, quantisation) };
}

function configProblem(config: LlamaConfig): string | undefined {
  const architecture = config.architectures?.[0];
  if (!architectures.has(architecture ?? ""))
    return `its architecture is ${architecture}, not ${[...architectures.keys()].join(" or ")}`;
  const missing = requiredSizes.find((key) => !Number.isInteger(config[key]) || config[key] <= 0);
  if (missing) return `its config.json has no valid ${missing}`;
  if (config.rope_scaling || (config.rope_parameters?.rope_type ?? "default") !== "default")
    return "it uses rope scaling";
  if (config.rope_interleaved) return "it uses interleaved rope";
  // llama.cpp takes it that SmolLM3 leaves out the rotation in every fourth layer, and reads no setting for that.
  if (config.no_rope_layers?.some((rotates, layer) => Boolean(rotates) !== (layer % 4 !== 3)))
    return "its layers without rope are not every fourth";
  if (config.use_sliding_window) return "it uses a sliding window";
  if (config.attention_bias || config.mlp_bias) return "it has bias terms";
  if (config.quantization_config) return "it is already quantised";
  if ((config.hidden_act ?? "silu") !== "silu") return `its activation is ${config.hidden_act}`;
  if (config.head_dim && config.head_dim !== headSize(config)) return "its attention heads have a size of their own";
  return undefined;
}

function headSize(config: LlamaConfig): number {
  return config.hidden_size / config.num_attention_heads;
}

function keyValueHeads(config: LlamaConfig): number {
  return config.num_key_value_heads ?? config.num_attention_heads;
}

function architectureMetadata(config: LlamaConfig): Metadata {
  const prefix = architectures.get(config.architectures?.[0] ?? "");
  return {
    "general.architecture": prefix,
    "general.quantization_version": 2,
    [`${prefix}.vocab_size`]: config.vocab_size,
    [`${prefix}.context_length`]: config.max_position_embeddings,
    [`${prefix}.embedding_length`]: config.hidden_size,
    [`${prefix}.feed_forward_length`]: config.intermediate_size,
    [`${prefix}.block_count`]: config.num_hidden_layers,
    [`${prefix}.attention.head_count`]: config.num_attention_heads,
    [`${prefix}.attention.head_count_kv`]: keyValueHeads(config),
    [`${prefix}.attention.layer_norm_rms_epsilon`]: { float: config.rms_norm_eps ?? 1e-6 },
    [`${prefix}.rope.dimension_count`]: headSize(config),
    [`${prefix}.rope.freq_base`]: { float: config.rope_parameters?.rope_theta ?? config.rope_theta ?? 10_000 },
  };
}

function tensorPlans(config: LlamaConfig, wanted: Quantisation): TensorPlan[] {
  const { hidden_size: hidden, intermediate_size: inner, vocab_size: vocabulary } = config;
  const keyRows = keyValueHeads(config) * headSize(config);

  function plan(source: string, name: string, shape: number[], rowsPerHead?: number): TensorPlan {
    // These lose the most by rounding, and take little of the time spent on a prompt.
    const quantisation = /^(token_embd|output)$|attn_[kv]$/.test(name) ? "Q8_0" : wanted;
    return { source: `${source}.weight`, name: `${name}.weight`, shape, quantisation, rowsPerHead };
  }

  const plans = [
    plan("model.embed_tokens", "token_embd", [vocabulary, hidden]),
    plan("model.norm", "output_norm", [hidden]),
  ];
  if (!config.tie_word_embeddings) plans.push(plan("lm_head", "output", [vocabulary, hidden]));
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const from = `model.layers.${layer}`;
    const to = `blk.${layer}`;
    plans.push(
      plan(`${from}.input_layernorm`, `${to}.attn_norm`, [hidden]),
      plan(`${from}.self_attn.q_proj`, `${to}.attn_q`, [hidden, hidden], headSize(config)),
      plan(`${from}.self_attn.k_proj`, `${to}.attn_k`, [keyRows, hidden], headSize(config)),
      plan(`${from}.self_attn.v_proj`, `${to}.attn_v`, [keyRows, hidden]),
      plan(`${from}.self_attn.o_proj`, `${to}.attn_output`, [hidden, hidden]),
      plan(`${from}.post_attention_layernorm`, `${to}.ffn_norm`, [hidden]),
      plan(`${from}.mlp.gate_proj`, `${to}.ffn_gate`, [inner, hidden]),
      plan(`${from}.mlp.up_proj`, `${to}.ffn_up`, [inner, hidden]),
      plan(`${from}.mlp.down_proj`, `${to}.ffn_down`, [hidden, inner]),
    );
  }
  return plans;
}
