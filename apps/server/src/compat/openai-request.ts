import { z } from "@hono/zod-openapi";
import type { InputMessage } from "@kangae/core";
import { Id, list } from "../http/schemas.js";
import { conversationOf, partFromUrl, type Turn } from "./conversation.js";
import { unsupported } from "./reply.js";

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string() }) }),
  z.object({ type: z.literal("file"), file: z.object({ filename: z.string().optional(), file_data: z.string() }) }),
]);

/** Fields that are not listed, such as `temperature`, are ignored: strategies choose their own. */
export const ChatRequest = z.object({
  model: Id.describe("AGENT, STRATEGY or AGENT:STRATEGY"),
  messages: list(
    z.object({
      role: z.enum(["system", "developer", "user", "assistant"]),
      content: z.union([z.string(), list(Part)], "Must be text, or a list of text, image_url and file parts").nullish(),
    }),
    1,
  ),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.number().nullish().describe("Only 1"),
  tool_choice: z.unknown().optional().describe("Only auto or none, since a request's tools are ignored"),
  function_call: z.unknown().optional().describe("Only auto or none"),
  response_format: z.object({ type: z.string() }).nullish().describe("Only text"),
});

/** Refuses what the caller would count on and not get. */
export function inputOf({
  messages,
  n,
  tool_choice,
  function_call,
  response_format,
}: z.infer<typeof ChatRequest>): InputMessage[] {
  // Chat clients offer their own tools with every request, and do not mind if none is called.
  if ([tool_choice, function_call].some((choice) => choice && choice !== "auto" && choice !== "none")) {
    throw unsupported(
      "A request cannot force a call to its own tools. Give tools to the agent in the server's config.",
    );
  }
  if ((n ?? 1) !== 1) throw unsupported("n must be 1. To vote among samples, use the model self-consistency.");
  if ((response_format?.type ?? "text") !== "text") {
    throw unsupported("response_format must be text. An agent with an output schema gives its value as kangae.output.");
  }
  return conversationOf(messages.map(({ role, content }) => ({ role, parts: partsOf(content ?? "") })));
}

function partsOf(content: string | z.infer<typeof Part>[]): Turn["parts"] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return content.map((part) => {
    if (part.type === "text") return part;
    return part.type === "file"
      ? partFromUrl(part.file.file_data, part.file.filename)
      : partFromUrl(part.image_url.url);
  });
}
