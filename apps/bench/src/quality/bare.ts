import {
  type ActionTool,
  type AssistantMessage,
  type JsonObject,
  type Message,
  type Model,
  type ModelReply,
  type ModelRequest,
  type ToolCall,
  type ToolMessage,
  type ToolSpec,
  textOf,
  userMessage,
} from "@kangae/core";
import { type Attempt, isAction, type Task } from "./task.js";

const signal = new AbortController().signal;

/**
 * Every framework's default agent, with no engine: call the model, run its calls, and stop when it makes none.
 * A typed answer takes one more call, as it does in Kangae, unless there are no tools to call first.
 */
export async function bareLoop(task: Task, model: Model, maxCalls: number): Promise<Attempt> {
  const { instructions: system, output: outputSchema } = task;
  const tools = await Promise.all(task.tools.filter(isAction).map(specOf));
  const messages: Message[] = [userMessage(task.question)];
  const calls: ToolCall[] = [];
  async function ask(request: Partial<ModelRequest>): Promise<AssistantMessage> {
    const whole = { system, messages: [...messages], tools: tools.length > 0 ? tools : undefined, ...request };
    return messageOf(await model.stream(whole, { signal, onDelta() {} }), calls.length);
  }

  let answer = "";
  const turns = tools.length === 0 ? 0 : maxCalls - (outputSchema ? 1 : 0);
  for (let turn = 0; turn < turns; turn++) {
    const reply = await ask({});
    const made = reply.content.filter((part) => part.type === "tool-call");
    messages.push(reply);
    calls.push(...made);
    answer = textOf(reply);
    if (made.length === 0 || task.firstReplyOnly) break;
    for (const call of made) messages.push(await execute(task, call));
  }
  if (!outputSchema) return { answer, calls };
  if (messages.length > 1) messages.push(userMessage("Now give that answer as JSON in the required form."));
  const typed = textOf(await ask({ outputSchema, toolChoice: tools.length > 0 ? "none" : undefined }));
  return { answer: answer || typed, output: parse(typed), calls };
}

/** A tool that describes its data does so for this loop too. */
async function specOf({ name, description, input, overview }: ActionTool<JsonObject>): Promise<ToolSpec> {
  const whole = [description, await overview?.({ signal, vars: {} })].filter(Boolean).join(" ");
  return { name, description: whole, inputSchema: input as JsonObject };
}

function messageOf({ content }: ModelReply, earlierCalls: number): AssistantMessage {
  const parts = content.map((part, index): AssistantMessage["content"][number] => {
    if (part.type !== "tool-call") return part;
    const { id = `call_${earlierCalls}_${index}`, arguments: text, ...rest } = part;
    return { ...rest, id, input: Object(parse(text)) };
  });
  return { role: "assistant", content: parts };
}

async function execute({ tools }: Task, { id, name, input }: ToolCall): Promise<ToolMessage> {
  const result = (text: string): ToolMessage => ({ role: "tool", callId: id, name, content: [{ type: "text", text }] });
  const tool = tools.filter(isAction).find((tool) => tool.name === name);
  if (!tool) return { ...result(`There is no tool ${name}.`), isError: true };
  try {
    return result(String(await tool.execute(input, { signal, key: id, earlier: [], vars: {}, cite() {} })));
  } catch (error) {
    return { ...result((error as Error).message), isError: true };
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
