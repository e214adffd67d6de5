import { kangaeError, type Model, type ModelRequest } from "@kangae/core";
import { type Endpoint, type Offer, readEvents, requestSender } from "@kangae/core/provider";
import type { OpenAI } from "openai/client";
import { chatReader } from "./chat/reply.js";
import { chatRequests } from "./chat/request.js";
import { responsesReader } from "./responses/reply.js";
import { responsesRequests } from "./responses/request.js";
import type { OnDelta, ReplyReader, Target, Warn } from "./target.js";

interface Api {
  path: string;
  requests(target: Target): (request: ModelRequest, offer: Offer, warn: Warn) => object;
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
  const build = api.requests(target);
  let loading: Promise<OpenAI> | undefined;

  function load(): Promise<OpenAI> {
    loading ??= createClient(target.endpoint);
    return loading;
  }

  return {
    async prepare(): Promise<void> {
      await load();
    },
    stream: requestSender(target, async (request, { call, offer, endpoint }) => {
      const client = await load();
      const warnings: Parameters<Warn>[] = [];
      const body = { ...build(request, offer, (...warning) => warnings.push(warning)), ...target.options.extraBody };
      const reader = api.reader(endpoint, call.onDelta, body);
      const send = (): Promise<Response> =>
        client.post(api.path, { body, headers: endpoint.headers, stream: true, signal: call.signal }).asResponse();
      const reply = await readEvents(endpoint, call, send, reader.read, "arguments").then(reader.reply, reader.recover);
      // Only the request that was accepted is worth a warning.
      for (const warning of warnings) call.onWarning?.(...warning);
      return reply;
    }),
  };
}

async function createClient({ baseURL, query, official, fetch }: Endpoint): Promise<OpenAI> {
  // The package's main entry also loads its clients for other clouds.
  const { OpenAI: Client } = await import("openai/client");
  return new Client({
    baseURL,
    // The SDK insists on a key. Each request's headers replace this one, or remove it.
    apiKey: "unused",
    adminAPIKey: null,
    ...(!official && { organization: null, project: null }),
    defaultQuery: query,
    maxRetries: 0,
    fetch: async (url, init) => keepingErrors(await fetch(url, init)),
  });
}

/** The SDK keeps only a failed response's `error` field, which several compatible servers do not have. */
async function keepingErrors(response: Response): Promise<Response> {
  if (response.status < 400) return response;
  const error = await response.text().catch(() => "");
  return new Response(JSON.stringify({ error }), { status: response.status, headers: response.headers });
}
