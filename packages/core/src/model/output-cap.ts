import { MIN_OUTPUT_TOKENS } from "../engine/budget.js";
import { errorInfo } from "../errors.js";
import type { Model, ModelRequest } from "../types/model.js";
import type { ModelFacts } from "./catalogue.js";

/** Under a limit on tokens or dollars, no reply is open-ended. This is the cap when the budget could pay for more. */
const USUAL_CAP = 32_000;
const CAP_REFUSED = /max_?(completion_|output_|new_)?tokens|in the completion/i;

/** No catalogue states how much output a model allows, so it is learned from refusals. */
const acceptedCaps = new WeakMap<Model, number>();

/** The output to ask for when the request names no limit. */
export function wantedOutput(model: Model, { contextWindow = Infinity }: ModelFacts, inputTokens: number): number {
  // The estimate of a prompt errs on the high side, so a window that it fills still has some room.
  const inWindow = contextWindow === Infinity ? Infinity : Math.max(contextWindow - inputTokens, contextWindow / 8);
  return Math.floor(Math.min(acceptedCaps.get(model) ?? model.capabilities.replyTokens ?? USUAL_CAP, inWindow));
}

/** Sends the request with the budget's cap, and with half of it for as long as the server refuses that as too high. */
export async function withOutputCap<Reply>(
  model: Model,
  request: ModelRequest,
  outputCap: number,
  send: (request: ModelRequest) => Promise<Reply>,
): Promise<Reply> {
  if (outputCap >= (request.maxOutputTokens ?? Infinity)) return send(request);
  let isModelsLimit = false;
  for (let cap = outputCap; ; cap = Math.floor(cap / 2)) {
    try {
      const reply = await send({ ...request, maxOutputTokens: cap });
      if (isModelsLimit) acceptedCaps.set(model, cap);
      return reply;
    } catch (error) {
      const { code, message } = errorInfo(error, "");
      const isRefused = (code === "bad_request" || code === "context_overflow") && CAP_REFUSED.test(message);
      if (!isRefused || cap < 2 * MIN_OUTPUT_TOKENS) throw error;
      // What fits beside one long prompt says nothing about the next.
      isModelsLimit = code === "bad_request" && !/context/i.test(message);
    }
  }
}
