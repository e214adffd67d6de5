import { setMaxListeners } from "node:events";
import type { ModelCall, ModelCapabilities, ModelReply, ModelRequest } from "../types/model.js";
import { droppedToolsCheck } from "./dropped-tools.js";
import { type Endpoint, type HttpModelOptions, withCurrentKey } from "./endpoint.js";
import { issuedIds } from "./issued-ids.js";
import { negotiator, type Offer } from "./negotiate.js";
import { withPlainKeys } from "./plain-keys.js";

/** One HTTP request. `endpoint.headers` are the ones to send with it. */
export type Attempt = (
  request: ModelRequest,
  context: { call: ModelCall; offer: Offer; endpoint: Endpoint },
) => Promise<ModelReply>;

/** A model's `stream`, with all that does not depend on the API: its key, refused features, call ids and tools' keys. */
export function requestSender(
  target: { endpoint: Endpoint; capabilities: ModelCapabilities; options: HttpModelOptions },
  attempt: Attempt,
): (request: ModelRequest, call: ModelCall) => Promise<ModelReply> {
  const { capabilities, options } = target;
  const negotiate = negotiator();
  const ids = issuedIds(target.endpoint);
  const checkTools = droppedToolsCheck(capabilities);
  const isClaude = /claude/i.test(target.endpoint.modelId);

  return async (asked, call) => {
    const [request, withOwnKeys] = isClaude ? withPlainKeys(asked) : [asked];
    const keyed = await withCurrentKey(target.endpoint, options);
    const mayLoseTools = request.tools?.length && options.capabilities?.tools === undefined;
    const endpoint = mayLoseTools ? { ...keyed, inspect: (response: Response) => checkTools(keyed, response) } : keyed;
    const reply = await negotiate((offer) =>
      withOwnSignal(call, (own) =>
        attempt({ ...request, messages: ids.restore(request.messages, offer) }, { call: own, offer, endpoint }),
      ),
    );
    return ids.keep(withOwnKeys?.(reply) ?? reply);
  };
}

/** The SDKs never remove their listener, and the caller's signal may serve any number of calls. */
async function withOwnSignal(call: ModelCall, send: (call: ModelCall) => Promise<ModelReply>): Promise<ModelReply> {
  const { signal } = call;
  const own = new AbortController();
  const abort = (): void => own.abort(signal.reason);
  signal.throwIfAborted();
  setMaxListeners(0, signal);
  signal.addEventListener("abort", abort);
  try {
    return await send({ ...call, signal: own.signal });
  } finally {
    signal.removeEventListener("abort", abort);
  }
}
