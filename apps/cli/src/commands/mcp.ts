import { Console } from "node:console";
import { openProject } from "@kangae/config";
import type { Agent, RunOptions } from "@kangae/core";
import { serveMcp } from "@kangae/mcp/server";
import { AGENT_FLAGS, LIMIT_FLAGS, limitsFrom, selectionFrom } from "../agent-flags.js";
import { EXIT } from "../exit.js";
import { defineCommand } from "../flags.js";
import { OWNER_FLAG, VAR_FLAG, varsFrom } from "../identity-flags.js";
import { metaOf } from "../session.js";
import { printStatus } from "../view/output.js";

export const command = defineCommand({
  flags: { ...AGENT_FLAGS, ...VAR_FLAG, ...OWNER_FLAG, ...LIMIT_FLAGS },
  async run(flags): Promise<number> {
    // Stdout carries the protocol, and a config file or one of its tools may log.
    Object.assign(console, new Console(process.stderr));
    const wanted = selectionFrom(flags);
    const limits = limitsFrom(flags);
    const vars = varsFrom(flags);
    const stopping = new AbortController();
    const stop = (): void => stopping.abort();
    process.once("SIGINT", stop).once("SIGTERM", stop);
    const cwd = process.cwd();
    const project = await openProject({ cwd, config: flags.config, onNotice: printStatus });
    try {
      const agents: Record<string, Agent> = {};
      const descriptions: Record<string, string | undefined> = {};
      const names = wanted.agent || project.agentNames.length === 0 ? [wanted.agent] : project.agentNames;
      for (const name of names) {
        const { agent, description, model, selection } = await project.select({ ...wanted, agent: name });
        const served = project.agentNames.find((known) => known === name) ?? agent.name;
        agents[served] = withRunOptions(agent, { limits, meta: metaOf(cwd, project, selection) });
        descriptions[served] = description;
        printStatus(`Serving ${served}, on ${model.provider}:${model.id}`);
      }
      await serveMcp(agents, { descriptions, vars, owner: flags.owner, signal: stopping.signal });
      return EXIT.completed;
    } finally {
      await project.close();
    }
  },
});

function withRunOptions(agent: Agent, fixed: RunOptions): Agent {
  return { ...agent, run: (input, options) => agent.run(input, { ...options, ...fixed }) };
}
