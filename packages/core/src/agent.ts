import type { Guard } from "./engine/scope-parts.js";
import { AS_AGENT, type HostRun, type InnerAgent } from "./hooks/inner-agent.js";
import { userMessage } from "./messages.js";
import { defineAgent } from "./options.js";
import { replayRun } from "./runs/replay.js";
import { resumeRun } from "./runs/resume.js";
import { startRun, submitRun } from "./runs/start.js";
import { streamEvents } from "./runs/stream.js";
import { watchRun } from "./runs/watch.js";
import { agentFlows } from "./tools/prepare.js";
import type { Agent, AgentOptions } from "./types/agent.js";
import type { Message } from "./types/message.js";
import type { Run } from "./types/strategy.js";
import type { FlowTool } from "./types/tool.js";
import { AS_JSON } from "./values/output.js";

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
    asTool: ({ name = agent.name, description }) => agentTool(options, agent.guard, name, description),
  };
  return untyped as Agent<Output>;
}

function agentTool(options: AgentOptions, guard: Guard, name: string, description: string): FlowTool<{ task: string }> {
  const { strategy, model, models, limits, output, tools = [], instructions = "", playbook = false } = options;
  async function work(run: Run, messages: readonly Message[]): ReturnType<InnerAgent["work"]> {
    const result = await run.child(
      strategy,
      { messages, state: {} },
      { model, models, limits, tools, instructions, playbook },
    );
    const { answer, stopReason } = result;
    if (stopReason !== "answered" || !output) return { answer, stopReason };
    const request = {
      messages: [...messages, ...result.messages, userMessage(AS_JSON)],
      output,
      label: "typed answer",
    };
    const [typed] = await run.map("output", [request], (item, inner) => inner.generate(item), { model, instructions });
    return { answer, stopReason, output: typed?.output };
  }
  async function flow({ task }: { task: string }, run: Run): Promise<unknown> {
    const result = await (run as HostRun)[AS_AGENT]({ guard, output, messages: [userMessage(task)], work });
    if (result.stopReason !== "answered") return `${result.answer}\n(The agent stopped early: ${result.stopReason}.)`;
    return output ? result.output : result.answer;
  }
  agentFlows.set(flow, tools);
  return { name, description, input: TASK_SCHEMA, flow };
}
