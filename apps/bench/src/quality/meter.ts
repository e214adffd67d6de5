import type { Message, Model, ModelCall, ModelReply, ModelRequest } from "@kangae/core";

export interface Cost {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Meter {
  model: Model;
  /** What was spent since it was last taken. */
  take(): Cost;
}

/** Holds every arm to the same sampling and reply length, and counts every request that reaches the model. */
export function metered(model: Model, maxReplyTokens: number, trace?: (line: string) => void): Meter {
  let cost: Cost = { calls: 0, inputTokens: 0, outputTokens: 0 };

  async function stream(request: ModelRequest, call: ModelCall): Promise<ModelReply> {
    const temperature = model.capabilities.sampling ? (request.temperature ?? 0) : undefined;
    const maxOutputTokens = Math.min(request.maxOutputTokens ?? maxReplyTokens, maxReplyTokens);
    trace?.(`> ${describe(request.messages.at(-1)?.content ?? [])}`);
    cost.calls++;
    const reply = await model.stream({ ...request, temperature, maxOutputTokens }, call);
    trace?.(`< ${describe(reply.content)}`);
    cost.inputTokens += reply.usage?.inputTokens ?? 0;
    cost.outputTokens += reply.usage?.outputTokens ?? 0;
    return reply;
  }

  return {
    model: Object.create(model, { stream: { value: stream } }),
    take(): Cost {
      const spent = cost;
      cost = { calls: 0, inputTokens: 0, outputTokens: 0 };
      return spent;
    },
  };
}

function describe(parts: Message["content"] | ModelReply["content"]): string {
  return parts.map((part) => ("text" in part ? part.text : JSON.stringify(part))).join(" | ");
}
