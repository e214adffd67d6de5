import { z } from "@hono/zod-openapi";
import { type Answers, type Json, kangaeError, type Question, readRun, textOf } from "@kangae/core";
import type { App, Services } from "../http/context.js";
import { eventStream, route } from "../http/route.js";
import { Id, list, ThreadId } from "../http/schemas.js";
import { streamResponse } from "../http/streams.js";
import type { Identity } from "../identity.js";
import { agUiEvents, interruptId } from "./ag-ui-events.js";
import { conversationOf, partFromData, partFromUrl, type Turn } from "./conversation.js";
import { createReply, unsupported } from "./reply.js";

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.enum(["image", "document"]),
    metadata: z.unknown().optional(),
    source: z.object({ type: z.string(), value: z.string(), mimeType: z.string().optional() }),
  }),
]);

const AgUiMessage = z.union([
  z.object({
    role: z.literal("user"),
    id: z.string().max(1000).optional(),
    content: z.union([z.string(), list(Part)]),
  }),
  z.object({ role: z.enum(["system", "developer", "assistant"]), content: z.string().nullish() }),
  z.object({ role: z.enum(["tool", "activity", "reasoning"]) }),
]);

const ResumeEntry = z.object({
  interruptId: z.string(),
  status: z.enum(["resolved", "cancelled"]),
  payload: z.unknown().optional(),
});

/** `state` and `forwardedProps` are ignored. */
const RunAgentInput = z.object({
  threadId: ThreadId,
  runId: Id,
  messages: list(AgUiMessage),
  tools: list(z.unknown()).nullish().describe("Must be empty"),
  context: list(z.object({ description: z.string(), value: z.string() })).nullish(),
  resume: list(ResumeEntry).nullish(),
});

type Input = z.infer<typeof RunAgentInput>;

/** The Kangae run to show, from after which position, and whether this request set it going. */
type Begun = { runId: string; after?: number; isNew: boolean; streamsAnswer?: boolean };

export function addAgUi(app: App, { backend: { catalog, store }, runs, streams, log }: Services): void {
  async function start(identity: Identity, input: Input, asked: { agent?: string; strategy?: string }): Promise<Begun> {
    const { owner } = identity;
    const { threadId, messages, context } = input;
    const firstId = messages.find((message) => message.role === "user")?.id ?? null;
    const hasReplies = messages.some(({ role }) => role === "assistant");
    const turn = { wholeHistory: hasReplies || (await beganWith(owner, threadId, firstId)), denyPending: true };
    const notes = (context ?? []).map(({ description, value }) => textTurn("system", `${description}:\n${value}`));
    const choice = await runs.choose(owner, threadId, asked);
    const { streamsAnswer } = (await catalog.select(choice)).strategy;
    const begun = await runs.start(identity, {
      input: conversationOf([...notes, ...messages.map(turnOf)]),
      choice,
      threadId,
      turn,
      client: { firstId },
    });
    return { ...begun, streamsAnswer };
  }

  /** Only its id tells an edit of the first message from the next message of a client that keeps no history. */
  async function beganWith(owner: string | undefined, threadId: string, firstId: string | null): Promise<boolean> {
    const [latest] = firstId === null ? [] : await store.listRuns({ threadId, owner, limit: 1 });
    return latest !== undefined && Object((await readRun(store, latest.runId)).meta?.client).firstId === firstId;
  }

  /** A client may have to cancel its interrupts in order to send the message that its user typed instead. */
  async function isAnswering(owner: string | undefined, { threadId, resume, messages }: Input): Promise<boolean> {
    const last = messages.at(-1);
    if (!resume?.length) return false;
    if (last?.role !== "user" || resume.some(({ status }) => status === "resolved")) return true;
    const [latest] = await runs.findThread(owner, threadId);
    const task = (await readRun(store, latest?.runId ?? "")).messages.at(-1);
    return textOf(task) === textOf({ content: turnOf(last).parts.filter((part) => part.type === "text") });
  }

  async function resume(identity: Identity, threadId: string, entries: z.infer<typeof ResumeEntry>[]): Promise<Begun> {
    const [latest] = await runs.findThread(identity.owner, threadId);
    const runId = latest?.runId ?? "";
    const { questions, events } = await readRun(store, runId);
    const answers: Answers = {};
    for (const entry of entries) {
      const question = questions.find(({ id }) => interruptId(runId, id) === entry.interruptId);
      if (!question) throw kangaeError("question_not_found", `This thread has no open interrupt ${entry.interruptId}.`);
      if (entry.status === "cancelled" && question.kind === "input") {
        await runs.cancel(identity, runId);
        return { runId, after: events.at(-1)?.seq, isNew: false };
      }
      answers[question.id] = answerOf(question, entry);
    }
    return { runId, after: await runs.answer(identity, runId, answers), isNew: true };
  }

  route(
    app,
    {
      method: "post",
      path: "/v1/ag-ui",
      summary: "Run or resume for an AG-UI client",
      query: z.object({ agent: Id.optional(), strategy: Id.optional() }),
      body: RunAgentInput,
      responses: { 200: eventStream("AG-UI events") },
    },
    async (c, { body, query }) => {
      if (body.tools?.length) {
        throw unsupported(
          "A request cannot add tools. Leave them out, and give them to the agent in the server's config.",
        );
      }
      const { identity } = c.var;
      const watchRun = streams.reserve(c);
      const { runId, after, isNew, streamsAnswer } = (await isAnswering(c.var.owner, body))
        ? await resume(identity, body.threadId, body.resume ?? [])
        : await start(identity, body, query);
      c.header("Kangae-Run-Id", runId);
      const theirs = { threadId: body.threadId, runId: body.runId };
      const reply = createReply({ streamsAnswer }, isNew);
      return streamResponse(c, watchRun(runId, after), agUiEvents(theirs, runId, reply, log));
    },
  );
}

function textTurn(role: string, text: string): Turn {
  return { role, parts: [{ type: "text", text }] };
}

function turnOf(message: z.infer<typeof AgUiMessage>): Turn {
  const content = "content" in message ? (message.content ?? "") : "";
  if (typeof content === "string") return textTurn(message.role, content);
  const parts = content.map((part) => {
    if (part.type === "text") return part;
    const { type, value, mimeType = "" } = part.source;
    const { filename } = Object(part.metadata);
    const name = typeof filename === "string" ? filename : undefined;
    return type === "data" ? partFromData(mimeType, value, name) : partFromUrl(value, name);
  });
  return { role: message.role, parts };
}

function answerOf({ kind }: Question, { status, payload }: z.infer<typeof ResumeEntry>): Answers[string] {
  if (status === "resolved") return payload as Json;
  return kind === "approval" ? false : { action: "fail" };
}
