import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DEFAULT_STRATEGY, type Project, type Selected, type Selection } from "@kangae/config";
import type { Candidate, Scorer } from "@kangae/eval";
import { selectionFrom } from "../agent-flags.js";
import { usageError } from "../exit.js";
import { type EvalFlags, listFrom } from "./eval-flags.js";

const RULES = ["auto", "exact", "contains", "f1", "numeric"] as const;
export const SERVER_VARIABLES = ["OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "OLLAMA_HOST"];

/** Every strategy with every model. */
export async function candidatesFrom(
  project: Project,
  flags: EvalFlags,
  notice: (message: string) => void,
): Promise<Candidate[]> {
  const strategies = listFrom("strategy", flags.strategy) ?? [undefined];
  const models = listFrom("model", flags.model) ?? [undefined];
  const candidates: Candidate[] = [];
  for (const model of models) {
    for (const strategy of strategies) {
      const selected = await project.select(selectionWith(flags, model, strategy));
      const { agent, selection, modelReason } = selected;
      if (modelReason && candidates.length === 0)
        notice(`Model: ${selected.model.provider}:${selected.model.id} (${modelReason})`);
      const name = [strategy ?? selection.agent ?? DEFAULT_STRATEGY, models.length > 1 && model]
        .filter(Boolean)
        .join(" · ");
      const meta = { cli: { cwd: process.cwd(), config: project.configFile ?? false, selection } };
      candidates.push({ name, agent, model: selected.model, settings: settingsOf(project, selected), meta });
    }
  }
  return candidates;
}

/** `--base-url` is for the provider of the first model, so that another provider's key is never sent to that server. */
export function selectionWith(flags: EvalFlags, model: string | undefined, strategy?: string): Selection {
  const [first = model] = listFrom("model", flags.model) ?? [];
  const baseUrl = model?.split(":")[0] === first?.split(":")[0] ? flags["base-url"] : undefined;
  return selectionFrom({ ...flags, model, strategy, "base-url": baseUrl });
}

/** Saved runs are not reused once any of this changes. */
function settingsOf({ configFile }: Project, { selection, tools, script, environmentFile }: Selected): unknown {
  const texts = [
    JSON.stringify(selection),
    ...[configFile, ...(script?.files ?? []), ...(environmentFile ? [environmentFile] : [])].map((file) =>
      file ? readFileSync(file, "latin1") : "",
    ),
  ];
  const variables = [...texts.join("").matchAll(/(?:\$\{|process\.env\.)(\w+)/g)].map(([, name = ""]) => name);
  // A new key changes no answer, and is often what mended the outage.
  const values = [...SERVER_VARIABLES, ...variables]
    .filter((name) => !/key|token|secret|password/i.test(name))
    .map((name) => process.env[name]);
  return [process.cwd(), texts, values, tools.map((tool) => ({ ...tool, input: undefined }))];
}

export async function scorerFrom(project: Project, flags: EvalFlags, [first]: Candidate[]): Promise<Scorer> {
  const { judge, scorer = judge ? "judge" : "auto" } = flags;
  if (judge && scorer !== "judge") throw usageError(`--judge cannot be used with --scorer ${scorer}.`);
  if (scorer === "judge" && first) {
    const selected = judge ? await project.select({ ...selectionWith(flags, judge), tools: [] }) : first;
    return { judge: selected.model };
  }
  return RULES.find((rule) => rule === scorer) ?? loadScorer(scorer);
}

async function loadScorer(file: string): Promise<Scorer> {
  if (!/\.[cm]?js$/.test(file) || !existsSync(file)) {
    throw usageError(
      `Unknown scorer "${file}". Choose from ${RULES.join(", ")} and judge, or name a .mjs file that exists.`,
    );
  }
  const loaded = await import(pathToFileURL(resolve(file)).href).catch((error) => {
    throw usageError(`${file} cannot be loaded: ${error?.message ?? error}`);
  });
  if (typeof loaded.default === "function") return loaded.default;
  throw usageError(`${file} must have a function as its default export: ({ answer, expected }) => true or false.`);
}
