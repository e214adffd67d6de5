import { listStrategies, type Project, type Selected, type Selection } from "@kangae/config";
import { kangaeError } from "@kangae/core";

/** Which of the server's agents runs, and with what strategy in place of its own. */
export type Choice = { agent: string; strategy?: string };

/** The agents that this process serves. */
export interface Catalog {
  /** The default one is first. */
  agents: Selected[];
  /** Checks what a request asked for. Only names on offer pass, so a request can load no package or file. */
  choose(asked: Partial<Choice>): Choice;
  /** Reads `AGENT`, `STRATEGY` or `AGENT:STRATEGY`, for protocols that have one field for both. */
  chooseByName(name: string): Choice;
  select(choice: Choice): Promise<Selected>;
}

const MAX_NESTING = 3;

export async function openCatalog(project: Project, base: Selection): Promise<Catalog> {
  const configured = base.agent === undefined && project.agentNames.length > 0 ? project.agentNames : [base.agent];
  const ordered = configured.toSorted((a, b) => Number(b === "default") - Number(a === "default"));
  const byName = new Map<string, Selected>();
  for (const agent of ordered) {
    const selected = await project.select({ ...base, agent });
    checkServable(selected, project, byName);
    byName.set(selected.agent.name, selected);
  }
  const names = [...byName.keys()];
  const strategies = listStrategies();
  const offered = strategies.map(({ name }) => name).join(", ");
  const variants = new Map<string, Promise<Selected>>();

  function find(agent: string): Selected {
    const selected = byName.get(agent);
    if (selected) return selected;
    throw kangaeError("unknown_agent", `There is no agent "${agent}". This server has: ${names.join(", ")}.`);
  }

  function isOffered(strategy: string): boolean {
    const layers = strategy.split("/");
    return (
      layers.length <= MAX_NESTING &&
      layers.every((layer, index) =>
        strategies.some(({ name, nests }) => name === layer && (nests || index === layers.length - 1)),
      )
    );
  }

  function choose({ agent = names[0] ?? "", strategy }: Partial<Choice>): Choice {
    const own = find(agent);
    // Naming the agent's own strategy keeps the options that the config gave it.
    if (strategy === undefined || strategy === own.strategy.name) return { agent, strategy: base.strategy };
    if (own.script) throw kangaeError("unknown_strategy", `Agent "${agent}" runs a script, so it takes no strategy.`);
    if (own.reviewsPlans && !strategies.some(({ name, plans }) => plans && name === strategy.split("/")[0])) {
      const mend = `Choose from ${strategies.flatMap(({ name, plans }) => (plans ? name : [])).join(", ")}.`;
      throw kangaeError("unknown_strategy", `Agent "${agent}" has its plans reviewed, so it needs one. ${mend}`);
    }
    if (isOffered(strategy)) return { agent, strategy };
    const nesting = `Up to ${MAX_NESTING} may be nested, as in reflexion/plan-execute.`;
    throw kangaeError("unknown_strategy", `There is no strategy "${strategy}". Choose from ${offered}. ${nesting}`);
  }

  function chooseByName(name: string): Choice {
    if (byName.has(name)) return choose({ agent: name });
    if (isOffered(name) || name === find(names[0] ?? "").strategy.name) return choose({ strategy: name });
    const agent = name.slice(0, Math.max(0, name.lastIndexOf(":")));
    if (byName.has(agent)) return choose({ agent, strategy: name.slice(agent.length + 1) });
    const choices = `an agent (${names.join(", ")}), a strategy (${offered}), or AGENT:STRATEGY`;
    throw kangaeError("model_not_found", `There is no model "${name}". Name ${choices}.`);
  }

  async function select({ agent, strategy }: Choice): Promise<Selected> {
    const own = find(agent);
    if (strategy === undefined || strategy === base.strategy) return own;
    const key = JSON.stringify([agent, strategy]);
    const variant = variants.get(key) ?? project.select({ ...own.selection, strategy });
    variants.set(key, variant);
    variant.catch(() => variants.delete(key));
    return variant;
  }

  return { agents: [...byName.values()], choose, chooseByName, select };
}

function checkServable({ agent }: Selected, project: Project, others: ReadonlyMap<string, Selected>): void {
  if (others.has(agent.name)) throw kangaeError("invalid_config", `Two agents are named "${agent.name}". Rename one.`);
  if (agent.store === project.store) return;
  const mend = 'Remove its "store", and choose the place with KANGAE_HOME or DATABASE_URL.';
  throw kangaeError("invalid_config", `A server keeps all runs in one store, but "${agent.name}" has its own. ${mend}`);
}
