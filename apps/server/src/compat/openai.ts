import { z } from "@hono/zod-openapi";
import { listStrategies } from "@kangae/config";
import { type RunEvent, type RunResult, readRun, type Usage } from "@kangae/core";
import type { App, Services } from "../http/context.js";
import { problemOf } from "../http/errors.js";
import { json, route } from "../http/route.js";
import { Id } from "../http/schemas.js";
import { type Format, message, streamResponse } from "../http/streams.js";
import type { Log } from "../log.js";
import { untilStopped } from "../runs/service.js";
import { ChatRequest, inputOf } from "./openai-request.js";
import { turnFor, waitingReply } from "./openai-waiting.js";
import { answered, createReply, type Reply } from "./reply.js";

interface Head {
  id: string;
  created: number;
  model: string;
}

const Theirs = z.looseObject({});

export function addOpenAi(app: App, { backend: { catalog, store }, runs, streams, log }: Services): void {
  const started = nowInSeconds();
  const modelOf = (id: string): object => ({ id, object: "model", created: started, owned_by: "kangae" });
  // A strategy's name stands for the default agent with that strategy, and a script takes none.
  const strategies = catalog.agents[0]?.script ? [] : listStrategies();
  const names = [...catalog.agents.map(({ agent }) => agent), ...strategies].map(({ name }) => name);
  const responses = { 200: json("As OpenAI's API gives it", Theirs) };

  route(app, { method: "get", path: "/v1/models", summary: "List agents and strategies as models", responses }, (c) =>
    c.json({ object: "list", data: [...new Set(names)].map(modelOf) }),
  );

  route(app, { method: "get", path: "/v1/models/{id}", summary: "Check a model's name", responses }, (c, { id }) => {
    catalog.chooseByName(id);
    return c.json(modelOf(id));
  });

  const headers = z.object({ "idempotency-key": Id.optional() });
  route(
    app,
    { method: "post", path: "/v1/chat/completions", summary: "Run as a chat", body: ChatRequest, headers, responses },
    async (c, { body }) => {
      const turn = await turnFor(runs, c.var.owner, inputOf(body));
      const choice = catalog.chooseByName(body.model);
      const { strategy } = await catalog.select(choice);
      const watchRun = streams.reserve(c);
      const { runId, isNew } = await runs.start(c.var.identity, {
        choice,
        ...turn,
        idempotencyKey: c.req.header("idempotency-key"),
      });
      const watch = watchRun(runId);
      c.header("Kangae-Run-Id", runId);
      // OpenAI's clients would otherwise answer an error by starting the run again, writes and all.
      c.header("X-Should-Retry", "false");
      const head = { id: runId, created: nowInSeconds(), model: body.model };
      if (body.stream) {
        const reply = createReply(strategy, isNew);
        return streamResponse(c, watch, chunks(head, reply, Boolean(body.stream_options?.include_usage), log));
      }

      await untilStopped(watch);
      const result = answered(runId, (await readRun(store, runId)).result);
      const reply = { role: "assistant", content: contentOf(result), refusal: null };
      const choices = [{ index: 0, message: reply, logprobs: null, finish_reason: finishOf(result) }];
      return c.json({ ...head, object: "chat.completion", choices, usage: usageOf(result.usage), ...extrasOf(result) });
    },
  );
}

function chunks(head: Head, reply: Reply, includesUsage: boolean, log: Log): Format {
  let result: RunResult | undefined;
  let thinker: string | undefined;

  const chunk = (fields: object): string => message({ ...head, object: "chat.completion.chunk", ...fields });
  const delta = (fields: object): string => chunk({ choices: [{ index: 0, delta: fields, finish_reason: null }] });

  function write(event: RunEvent): string {
    if ("seq" in event) result = event.type === "result" ? event.result : undefined;
    const { answer, thinking } = reply.sort(event);
    if (answer) return delta({ content: answer });
    if (!thinking || !("id" in event)) return "";
    // Calls that run side by side would come out interleaved, so one holds the floor until it ends.
    thinker ??= event.id;
    return thinker === event.id ? delta({ reasoning_content: thinking }) : "";
  }

  function endThinking(event: RunEvent): string {
    if (event.type !== "model-result" || event.id !== thinker) return "";
    thinker = undefined;
    return delta({ reasoning_content: "\n\n" });
  }

  function ending(final: RunResult): string {
    const rest = reply.rest(contentOf(final));
    return [
      rest ? delta({ content: rest }) : "",
      chunk({ choices: [{ index: 0, delta: {}, finish_reason: finishOf(final) }], ...extrasOf(final) }),
      includesUsage ? chunk({ choices: [], usage: usageOf(final.usage) }) : "",
      "data: [DONE]\n\n",
    ].join("");
  }

  return {
    opening: delta({ role: "assistant", content: "" }),
    write: (events) => events.map((event) => write(event) + endThinking(event)).join(""),
    closing: (error) => (error ? message({ error: problemOf(error, log).error }) : ending(answered(head.id, result))),
  };
}

function contentOf(result: RunResult): string {
  return result.status === "suspended" ? waitingReply(result) : result.answer;
}

/** Clients take `length` to mean an answer that was cut off, and some then throw it away. */
function finishOf({ stopDetails }: RunResult): string {
  return stopDetails?.cutShort ? "length" : "stop";
}

function extrasOf({ runId, status, stopReason, stopDetails, questions, output, sources, unread }: RunResult): object {
  return { kangae: { runId, status, stopReason, stopDetails, questions, output, sources, unread } };
}

function usageOf({ inputTokens, outputTokens, cacheReadTokens }: Usage): object {
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
    prompt_tokens_details: { cached_tokens: cacheReadTokens },
  };
}

function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}
