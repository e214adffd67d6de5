import { kangaeError, type Model, type ModelCall, type ModelReply, type ModelRequest } from "@kangae/core";
import { type Endpoint, leanFetch, negotiator, type Offer, readEvents } from "@kangae/core/provider";
import type { OpenAI } from "openai/client";
import { chatReader } from "./chat/reply.js";
import { chatRequests } from "./chat/request.js";
import { responsesReader } from "./responses/reply.js";
import { responsesRequests } from "./responses/request.js";
import type { OnDelta, ReplyReader, Target } from "./target.js";

interface Api {
  path: string;
  requests(target: Target): (request: ModelRequest, offer: Offer) => object;
  reader(endpoint: Endpoint, onDelta: OnDelta, sent: object): ReplyReader<never>;
}

const APIS: Record<"chat" | "responses", Api> = {
  chat: { path: "/chat/completions", requests: chatRequests, reader: chatReader },
  responses: { path: "/responses", requests: responsesRequests, reader: responsesReader },
};

export function connect(apiName: keyof typeof APIS, target: Target): Pick<Model, "prepare" | "stream"> {
  if (!Object.hasOwn(APIS, apiName)) {
    throw kangaeError("invalid_option", `api must be "chat" or "responses", not ${JSON.stringify(apiName)}.`);
  }
  const api = APIS[apiName];
  const { endpoint, extraBody } = target;
  const build = api.requests(target);
  const negotiate = negotiator();
  let loading: Promise<OpenAI> | undefined;

  function load(): Promise<OpenAI> {
    loading ??= createClient(endpoint);
    return loading;
  }

  return {
    async prepare(): Promise<void> {
      await load();
    },
    async stream(request: ModelRequest, call: ModelCall): Promise<ModelReply> {
      const client = await load();
      return negotiate(async (offer) => {
        const body = { ...build(request, offer), ...extraBody };
        const reader = api.reader(endpoint, call.onDelta, body);
        const send = (): Promise<Response> =>
          client.post(api.path, { body, stream: true, signal: call.signal }).asResponse();
        await readEvents(endpoint, call, send, reader.read, "arguments");
        return reader.reply();
      });
    },
  };
}

async function createClient({ baseURL, headers, query, official }: Endpoint): Promise<OpenAI> {
  // The package's main entry also loads its clients for other clouds.
  const { OpenAI: Client } = await import("openai/client");
  return new Client({
    baseURL,
    // The SDK insists on a key. The endpoint's headers replace this one, or remove it.
    apiKey: "unused",
    adminAPIKey: null,
    ...(!official && { organization: null, project: null }),
    defaultHeaders: headers,
    defaultQuery: query,
    maxRetries: 0,
    fetch: fetchKeepingErrors,
  });
}

/** The SDK keeps only a failed response's `error` field, which several compatible servers do not have. */
async function fetchKeepingErrors(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await leanFetch(url, init);
  if (response.status < 400) return response;
  const error = await response.text().catch(() => "");
  return new Response(JSON.stringify({ error }), { status: response.status, headers: response.headers });
}
