import { AS_JSON } from "./engine/closing.js";
import { userMessage } from "./messages.js";
import { defineAgent } from "./options.js";
import { replayRun } from "./runs/replay.js";
import { resumeRun } from "./runs/resume.js";
import { startRun, submitRun } from "./runs/start.js";
import { streamEvents } from "./runs/stream.js";
import { watchRun } from "./runs/watch.js";
import { agentFlows } from "./tools/prepare.js";
import type { Agent, AgentOptions } from "./types/agent.js";
import type { Run } from "./types/strategy.js";
import type { FlowTool } from "./types/tool.js";

const TASK_SCHEMA = {
  type: "object",
  properties: { task: { type: "string", minLength: 1, description: "The whole task, with every fact it needs" } },
  required: ["task"],
};

export function createAgent<Output = unknown>(options: AgentOptions<Output>): Agent<Output> {
  const agent = defineAgent(options);
  const untyped: Agent = {
    name: agent.name,
    store: agent.store,
    requestVars: [...(agent.requestVars ?? [])],
    run: (input, runOptions) => startRun(agent, input, runOptions),
    stream: (input, runOptions) => streamEvents((streaming) => startRun(agent, input, streaming), runOptions),
    watch: (runId, watchOptions) => watchRun(agent.store, runId, watchOptions),
    submit: (input, submitOptions) => submitRun(agent, input, submitOptions),
    resume: (runId, answers, resumeOptions) => resumeRun(agent, runId, answers, resumeOptions),
    replay: (exported) => replayRun(agent, exported),
    asTool: ({ name = agent.name, description }) => agentTool(options, name, description),
  };
  return untyped as Agent<Output>;
}

function agentTool(options: AgentOptions, name: string, description: string): FlowTool<{ task: string }> {
  const { strategy, model, models, limits, output, tools = [], instructions = "", playbook = false } = options;
  async function flow({ task }: { task: string }, run: Run): Promise<unknown> {
    const messages = [userMessage(task)];
    const result = await run.child(
      strategy,
      { messages, state: {} },
      { model, models, limits, tools, instructions, playbook },
    );
    if (result.stopReason !== "answered") return `${result.answer}\n(The agent stopped early: ${result.stopReason}.)`;
    if (!output) return result.answer;
    const request = {
      messages: [...messages, ...result.messages, userMessage(AS_JSON)],
      output,
      label: "typed answer",
    };
    const [typed] = await run.map("output", [request], (item, inner) => inner.generate(item), { model, instructions });
    return typed?.output;
  }
  agentFlows.set(flow, tools);
  return { name, description, input: TASK_SCHEMA, flow };
}
