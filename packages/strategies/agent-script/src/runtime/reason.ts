import { type Generated, kangaeError, type Run, type ToolMessage, userMessage } from "@kangae/core";
import { MAX_EMPTY_REPLIES, MAX_MODEL_CALLS } from "../limits.js";
import type { TopicTool } from "../program.js";
import { portableName } from "../text.js";
import { addText, execute, type Prompt } from "./statements.js";
import { answerCall, extraTools, isAvailable, type Visit } from "./tools.js";
import { valueIn } from "./turn.js";
import { render } from "./values.js";

export interface Reply {
  text: string;
  truncated: boolean;
}

/** Calls the model until it replies. Returns nothing if the topic is left, or the turn ends, before that. */
export async function reason(run: Run, visit: Visit): Promise<Reply | undefined> {
  const { turn, topic, messages } = visit;
  let emptyReplies = 0;
  for (let isFirstPass = true; ; isFirstPass = false) {
    const prompt = await buildPrompt(run, visit);
    if (visit.destination !== undefined) return undefined;
    const offered = topic.tools.filter((tool) => isAvailable(run, visit, tool, prompt));
    const reply = await askModel(run, visit, prompt, offered, isFirstPass);

    if (reply.calls.length > 0) {
      const results: ToolMessage[] = [];
      for (const call of reply.calls) results.push(await answerCall(run, visit, call, offered, prompt));
      messages.push(reply.message, ...results);
      if (visit.failure) throw visit.failure;
      if (visit.destination !== undefined || turn.ending) return undefined;
    } else if (reply.text.trim()) {
      messages.push(reply.message);
      turn.isCollecting = prompt.collecting !== undefined;
      return { text: reply.text.trim(), truncated: reply.truncated };
    } else if (++emptyReplies > MAX_EMPTY_REPLIES) {
      throw kangaeError("empty_replies", `The model gave ${emptyReplies} empty replies in ${topic.name}.`);
    } else {
      messages.push(userMessage(turn.prompts.emptyReply));
    }
  }
}

async function buildPrompt(run: Run, visit: Visit): Promise<Prompt> {
  const { turn, topic } = visit;
  const prompt: Prompt = { text: "" };
  visit.destination = await execute(run, turn, topic.instructions, { prompt });
  if (!prompt.collecting || visit.isCollectCancelled) return { text: prompt.text };
  const { variable, message } = prompt.collecting;
  const captureTool = portableName(`capture_${variable}`);
  addText(prompt, turn.prompts.collect({ message, captureTool, cancelTool: "cancel_collection" }));
  return prompt;
}

function askModel(
  run: Run,
  visit: Visit,
  prompt: Prompt,
  offered: readonly TopicTool[],
  isFirstPass: boolean,
): Promise<Generated> {
  const { turn, topic, messages } = visit;
  if (++turn.modelCalls > MAX_MODEL_CALLS) {
    throw kangaeError("too_many_model_calls", `The turn took ${MAX_MODEL_CALLS} model calls without an answer.`);
  }
  if (messages.at(-1)?.role === "assistant") messages.push(userMessage(turn.prompts.takeOver));
  const system = topic.system ?? turn.program.system;
  const { role, temperature, maxOutputTokens, isRouter } = topic.model ?? {};
  const own = run.tools.filter(({ name }) => offered.some((tool) => tool.name === name));
  return run.generate({
    label: topic.name,
    final: true,
    system: [system && render(valueIn(run, turn, system)), prompt.text].filter(Boolean).join("\n\n"),
    messages,
    tools: [...own, ...extraTools(run, visit)],
    toolChoice: isRouter && isFirstPass && own.length > 0 ? "required" : undefined,
    model: role,
    temperature,
    maxOutputTokens,
  });
}
