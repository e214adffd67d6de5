import type { Catalogue } from "../api/client.js";

/** An empty `strategy` is the agent's own, with the options that its config gives it. */
export interface Choice {
  agent: string;
  strategy: string;
  child: string;
}

export function strategyName({ strategy, child }: Choice): string | undefined {
  return [strategy, child].filter(Boolean).join("/") || undefined;
}

/** How to go on as the thread's last turn was asked for. If its agent is not here, the default one takes over. */
export function choiceOf(asked: { agent: string; strategy?: string }, { agents }: Catalogue): Choice {
  if (!agents.some(({ name }) => name === asked.agent))
    return { agent: agents[0]?.name ?? "", strategy: "", child: "" };
  const [strategy = "", ...inner] = asked.strategy?.split("/") ?? [];
  return { agent: asked.agent, strategy, child: inner.join("/") };
}

/** The strategies that the server lets this agent use in place of its own. */
export function offeredTo(agent: string, { agents, strategies }: Catalogue): Catalogue["strategies"] {
  const takes = agents.find(({ name }) => name === agent)?.takes;
  return strategies.filter(({ plans }) => takes === "any" || (takes === "plans" && plans));
}

export function namesOf(list: readonly { name: string }[]): string[] {
  return list.map(({ name }) => name);
}
