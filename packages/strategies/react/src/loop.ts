import {
  type Generated,
  type GenerateRequest,
  type Run,
  type StrategyInput,
  type StrategyOutput,
  userMessage,
} from "@kangae/core";

const MAX_EMPTY_REPLIES_IN_A_ROW = 2;

export interface Loop {
  /** All of a request but its messages and tools. */
  request(): Omit<GenerateRequest, "messages" | "tools">;
  /** Sent after a reply with neither text nor a call. */
  emptyReply: string;
  onReply?(reply: Generated): void;
}

/** Asks the model and runs its calls, until it answers. */
export async function reactLoop(run: Run, input: StrategyInput, loop: Loop): Promise<StrategyOutput> {
  const messages = [...input.messages];
  let emptyReplies = 0;
  while (true) {
    const request = loop.request();
    const reply = await run.generate({ ...request, messages, tools: run.tools, final: true });
    loop.onReply?.(reply);

    if (reply.calls.length > 0) {
      emptyReplies = 0;
      const results = await Promise.all(reply.calls.map((call) => run.callTool(call)));
      messages.push(reply.message, ...results.map(({ message }) => message));
    } else if (reply.text.trim()) {
      const added = [...messages.slice(input.messages.length), reply.message];
      return { answer: reply.text.trim(), messages: added, stopReason: reply.truncated ? "outputLength" : "answered" };
    } else if (++emptyReplies > MAX_EMPTY_REPLIES_IN_A_ROW) {
      return { answer: "", stopReason: "emptyAnswer" };
    } else {
      // In text, a reply with no move may still hold a thought to go on from.
      if (request.toolsInText && reply.message.content.length > 0) messages.push(reply.message);
      messages.push(userMessage(loop.emptyReply));
    }
  }
}
