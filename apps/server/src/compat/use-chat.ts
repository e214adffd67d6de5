import { z } from "@hono/zod-openapi";
import { createUiWriter, uiMessages } from "@kangae/ai-sdk/ui";
import { type Answers, kangaeError, type RunEvent, type RunResult, type RunTrace, readThread } from "@kangae/core";
import type { App, Call, Services } from "../http/context.js";
import { problemOf } from "../http/errors.js";
import { eventStream, json, route } from "../http/route.js";
import { Id, list, ThreadId, Vars } from "../http/schemas.js";
import { type Format, message, streamResponse } from "../http/streams.js";
import type { Identity } from "../identity.js";
import type { Log } from "../log.js";
import { conversationOf, partFromUrl, type Turn } from "./conversation.js";
import { answered } from "./reply.js";

const Part = z.object({
  type: z.string(),
  text: z.string().optional(),
  url: z.string().optional(),
  filename: z.string().optional(),
  state: z.string().optional(),
  approval: z.object({ id: z.string(), approved: z.boolean().optional(), reason: z.string().optional() }).optional(),
});

const UiMessage = z.object({ id: Id, role: z.enum(["system", "user", "assistant"]), parts: list(Part) });
type UiMessage = z.infer<typeof UiMessage>;

const ChatBody = z.object({
  id: ThreadId,
  messages: list(UiMessage, 1),
  trigger: z.enum(["submit-message", "regenerate-message"]).optional(),
  messageId: Id.optional(),
  vars: Vars,
});
type ChatBody = z.infer<typeof ChatBody>;

/** The page has what the run recorded up to `after`. Calls that began by `liveAfter` have streamed text without it. */
type Shown = { runId: string; after?: number; liveAfter?: number };

/** For the AI SDK's `useChat`. The thread is the record, so only what is new is read from the page's messages. */
export function addUseChat(app: App, { backend: { store }, runs, streams, log }: Services): void {
  async function standingTurns({ owner }: Identity, threadId: string): Promise<RunTrace[]> {
    const turns: RunTrace[] = [];
    for (const turn of await readThread(store, threadId, { owner })) {
      const replaced = turn.replaces ? turns.findLastIndex(({ record }) => record.runId === turn.replaces) : -1;
      if (replaced >= 0) turns.length = replaced;
      turns.push(turn);
    }
    return turns;
  }

  async function start(identity: Identity, body: ChatBody, turns: RunTrace[], agent?: string): Promise<Shown> {
    const { id: threadId, messages, trigger, messageId, vars } = body;
    const turnWith = (id?: string): RunTrace | undefined =>
      turns.findLast((turn) => messageIdOf(turn) === id || id?.startsWith(`${turn.record.runId}:`));
    const lastId = messages.at(-1)?.id ?? "";
    const same = turnWith(lastId);
    // The page is sending again after a reply that was lost.
    if (same && trigger !== "regenerate-message" && messageId === undefined) return fromStart(same);

    const known = messages.slice(0, -1).findLastIndex(({ id, role }) => role === "assistant" || turnWith(id));
    const { runId } = await runs.start(identity, {
      input: conversationOf(messages.slice(turns.length === 0 ? 0 : known + 1).map(turnOf)),
      choice: await runs.choose(identity.owner, threadId, { agent }),
      threadId,
      vars,
      turn: same ? { replaces: same.record.runId } : { wholeHistory: false, denyPending: true },
      client: { messageId: lastId },
    });
    return { runId };
  }

  async function approve(identity: Identity, { id, parts }: UiMessage, turns: RunTrace[]): Promise<Shown> {
    const turn = turns.findLast(({ record }) => record.runId === id);
    if (!turn) throw kangaeError("run_not_found", `There is no run ${JSON.stringify(id)} in this chat.`);
    const answers: Answers = {};
    let after: number | undefined;
    for (const { state, approval } of parts) {
      if (state !== "approval-responded" || approval?.approved === undefined) continue;
      const questionId = approval.id.slice(id.length + 1);
      const asked = turn.events.find((event) => event.type === "question" && event.question.id === questionId);
      const pause = asked && turn.events.find(({ type, seq }) => type === "result" && seq > asked.seq);
      if (pause) after = Math.max(after ?? -1, pause.seq);
      // The same answer twice is one answer. Another one is refused, since the first stands.
      const isRepeat = turn.events.some(
        (event) =>
          event.type === "answer" &&
          event.questionId === questionId &&
          Object(event.value).approve === approval.approved,
      );
      if (!isRepeat) answers[questionId] = { approve: approval.approved, reason: approval.reason };
    }
    if (Object.keys(answers).length > 0) await runs.answer(identity, id, answers);
    else if (after === undefined) throw kangaeError("invalid_request", "The last message answers no approval.");
    return { ...fromStart(turn), after };
  }

  function respond(c: Call, watchRun: ReturnType<typeof streams.reserve>, shown: Shown): Response {
    c.header("Kangae-Run-Id", shown.runId);
    c.header("X-Vercel-AI-UI-Message-Stream", "v1");
    return streamResponse(c, watchRun(shown.runId), uiStream(shown, log));
  }

  const path = "/v1/use-chat";
  const responses = { 200: eventStream("The AI SDK's UI message stream") };
  const query = z.object({ agent: Id.optional() });
  const post = { method: "post", path, summary: "Run or approve for useChat" } as const;
  route(app, { ...post, query, body: ChatBody, responses }, async (c, { body, query: { agent } }) => {
    const { identity } = c.var;
    const watchRun = streams.reserve(c);
    const turns = await standingTurns(identity, body.id);
    const last = body.messages.at(-1) as UiMessage;
    const shown = last.role === "assistant" ? approve(identity, last, turns) : start(identity, body, turns, agent);
    return respond(c, watchRun, await shown);
  });

  const history = { 200: json("The AI SDK's UI messages", z.array(z.looseObject({}))) };
  route(app, { method: "get", path: `${path}/{id}`, summary: "Read a chat", responses: history }, async (c, { id }) =>
    c.json(uiMessages(await standingTurns(c.var.identity, id), messageIdOf)),
  );

  const reconnect = { method: "get", path: `${path}/{id}/stream`, summary: "Replay and follow the last turn" } as const;
  route(app, { ...reconnect, responses }, async (c, { id }) => {
    const latest = (await standingTurns(c.var.identity, id)).at(-1);
    return latest ? respond(c, streams.reserve(c), fromStart(latest)) : c.body(null, 204);
  });
}

function messageIdOf({ meta }: RunTrace): string | undefined {
  return Object(meta?.client).messageId;
}

function fromStart({ record, events }: RunTrace): Shown {
  return { runId: record.runId, liveAfter: events.at(-1)?.seq };
}

/** A file with no `url` was read from the history, and its turn still has it. */
function turnOf({ role, parts }: UiMessage): Turn {
  return {
    role,
    parts: parts.flatMap(({ type, text, url, filename }) => {
      if (type === "file" && url) return partFromUrl(url, filename);
      return type === "text" && text !== undefined ? { type, text } : [];
    }),
  };
}

function uiStream({ runId, after = -1, liveAfter = -1 }: Shown, log: Log): Format {
  const write = createUiWriter(runId);
  const missed = new Set<string>();
  let result: RunResult | undefined;

  function translate(event: RunEvent): object[] {
    if (!("seq" in event)) return missed.has(event.id) ? [] : write(event);
    if (event.type === "model-call" && event.seq <= liveAfter) missed.add(event.id);
    result = event.type === "result" ? event.result : undefined;
    const chunks = write(event);
    return event.seq > after ? chunks : [];
  }

  function ending(): object {
    const { status } = result?.status === "cancelled" ? result : answered(runId, result);
    return { type: "finish", finishReason: status === "completed" ? "stop" : "other" };
  }

  return {
    opening: "",
    write: (events) =>
      events
        .flatMap(translate)
        .map((chunk) => message(chunk))
        .join(""),
    closing: (error) =>
      `${message(error ? { type: "error", errorText: problemOf(error, log).error.message } : ending())}data: [DONE]\n\n`,
  };
}
