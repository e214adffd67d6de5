import { z } from "@hono/zod-openapi";
import type { JsonObject } from "@kangae/core";

export const Id = z
  .string()
  .min(1)
  .max(200)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "Must have no control characters");

/** A URL cannot carry `.` or `..` as a segment, so such a thread could never be read or deleted. */
export const ThreadId = Id.refine((text) => !/^\.\.?$/.test(text), "Must not be . or ..");

const MAX_ITEMS = 20_000;

/** A list whose length is checked before its items, and whose first bad item is the only one reported. */
export function list<Item>(item: z.ZodType<Item>, least = 0): z.ZodType<Item[]> {
  function upToFirstFault(given: unknown[], context: z.RefinementCtx): Item[] {
    const parsed: Item[] = [];
    for (const [index, value] of given.entries()) {
      const { data, error } = item.safeParse(value);
      for (const issue of error?.issues ?? []) context.addIssue({ ...issue, path: [index, ...issue.path] });
      if (error) break;
      parsed.push(data);
    }
    return parsed;
  }
  const { $schema: _, ...items } = z.toJSONSchema(item, { io: "input" });
  const unchecked = z.array(z.unknown()).min(least).max(MAX_ITEMS, `Is over the limit of ${MAX_ITEMS} items`);
  return unchecked.meta({ items }).transform(upToFirstFault);
}

const ErrorInfo = z.object({ code: z.string(), message: z.string() });
export const ErrorBody = z.object({ error: ErrorInfo }).openapi("Error");

const Status = z.enum(["running", "suspended", "completed", "failed", "cancelled", "diverged"]);
const wait = z.boolean().optional().describe("Answer once the run has stopped, rather than at once");

const Part = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string() }),
  z.strictObject({ type: z.literal("image"), mediaType: z.string(), data: z.string().describe("Base64") }),
  z.strictObject({ type: z.literal("file"), name: z.string(), data: z.string().describe("Base64") }),
]);

export const Vars = z
  .record(z.string(), z.unknown())
  .optional()
  .describe("Only the keys that the agent lists in requestVars") as z.ZodType<JsonObject | undefined>;

export const StartBody = z.strictObject({
  input: z.union(
    [z.string(), list(Part, 1)],
    `Must be the task as text, or a list of up to ${MAX_ITEMS} text, image and file parts`,
  ),
  replaces: Id.optional().describe("A run of the thread, whose turn this one takes the place of"),
  denyPending: z.boolean().optional().describe("Denies what the thread is waiting for, and goes on"),
  agent: Id.optional(),
  strategy: Id.optional(),
  threadId: ThreadId.optional().describe("The conversation to continue or begin"),
  vars: Vars,
  wait,
});

export const AnswersBody = z.strictObject({
  answers: z
    .record(z.string(), z.unknown())
    .refine((answers) => Object.keys(answers).length > 0, "Must answer at least one question")
    .describe("By question id"),
  wait,
});

export const ResumeBody = z.strictObject({ wait });

export const ForkBody = z.strictObject({ step: z.int().min(1).optional().describe("Default 1"), wait });

export const FeedbackBody = z.strictObject({
  good: z.boolean().optional(),
  correct: z.string().optional().describe("The answer that it should have given. Give this or `good`"),
  comment: z.string().optional(),
});

export const ListQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  before: Id.optional().describe("The `next` of the page before"),
  status: Status.optional(),
  threadId: Id.optional(),
});

export const Position = z.string().regex(/^\d{0,15}$/, "Must be the id of an event");

export const RunSummary = z
  .object({
    runId: z.string(),
    threadId: z.string(),
    status: Status,
    agent: z.string(),
    strategy: z.string(),
    model: z.string(),
    task: z.string(),
    forkOf: z.string().optional().describe("The run that this is a fork of"),
    mark: z.enum(["good", "bad"]).optional().describe("What its feedback says"),
    createdAt: z.number().describe("Epoch milliseconds"),
    updatedAt: z.number(),
  })
  .openapi("RunSummary");

const Question = z.object({
  id: z.string(),
  kind: z.enum(["input", "approval", "unknown-outcome"]),
  prompt: z.string(),
  path: z.string(),
  tool: z.string().optional(),
  input: z.unknown().optional(),
  choices: z.array(z.string()).readonly().optional(),
  needsPerson: z.boolean().optional(),
});

const Usage = z.object({
  modelCalls: z.number(),
  toolCalls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  usd: z.number().optional().describe("Left out when a price is unknown"),
});

export const Run = RunSummary.extend({
  files: z.array(z.string()).optional().describe("The names of the files that came with the task"),
  answer: z.string(),
  output: z.unknown().optional(),
  stopReason: z.string().optional(),
  stopDetails: z
    .object({ message: z.string(), cutShort: z.boolean().optional() })
    .optional()
    .describe("What a stopReason other than answered means"),
  error: ErrorInfo.optional(),
  sources: z.array(z.object({ id: z.string(), title: z.string().optional(), url: z.string().optional() })).optional(),
  unread: z.array(z.string()).optional().describe("What the answer names, though the run did not read it"),
  replaces: z.string().optional().describe("The run whose turn, with all that followed it, this one replaced"),
  questions: z.array(Question),
  feedback: FeedbackBody.extend({ good: z.boolean(), actor: z.string().optional(), at: z.number() }).optional(),
  usage: Usage,
  seconds: z.number(),
}).openapi("Run");

export const AgentList = z.object({
  agents: z.array(
    z.object({
      name: z.string(),
      strategy: z.string(),
      takes: z.enum(["any", "plans", "none"]).describe("Which strategies may replace its own"),
      model: z.string(),
      tools: z.array(z.object({ name: z.string(), description: z.string() })),
    }),
  ),
  strategies: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      translations: z.record(z.string(), z.string()).describe("The description, by language"),
      nests: z.boolean(),
      plans: z.boolean(),
    }),
  ),
});
