import { createHash } from "node:crypto";
import type {
  ContentBlockParam,
  DocumentBlockParam,
  ImageBlockParam,
  TextBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import type { AssistantMessage, ContentPart, Message } from "@kangae/core";
import { memoise, pdfOf, portableContent, portableInput, portableToolName } from "@kangae/core/provider";

export const OWNER = "anthropic";

/** What a reply's thinking is bound to: digests of the request, and of the last thinking block in that request. */
export type Binding = { prefix: string; after: string };

/** A reasoning part's opaque data. `signature` is a redacted block's data. */
export type Signed = Binding & { signature: string; redacted?: true };

export interface Converted {
  role: "user" | "assistant";
  /** Empty when the message has nothing that can be sent. */
  plain: ContentBlockParam[];
  /** Of `plain`, since a signature does not cover the thinking before it. */
  digest: string;
  /** For a turn whose thinking is intact: its blocks with that thinking in place, and its last block's digest. */
  thinking?: Binding & { blocks: ContentBlockParam[]; last: string };
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 16);
}

export const convert = memoise((message: Message): Converted => {
  if (message.role === "assistant") return assistantTurn(message);
  const content = portableContent(message.content).map(contentBlock);
  const plain: ContentBlockParam[] =
    message.role === "user"
      ? content
      : [{ type: "tool_result", tool_use_id: message.callId, content, ...(message.isError && { is_error: true }) }];
  return { role: "user", plain, digest: digest(JSON.stringify(plain)) };
});

function contentBlock(part: ContentPart): TextBlockParam | ImageBlockParam | DocumentBlockParam {
  const pdf = part.type === "text" && pdfOf(part);
  if (pdf)
    return {
      type: "document",
      title: pdf.name,
      source: { type: "base64", media_type: "application/pdf", data: pdf.data },
    };
  if (part.type === "text") return part;
  return { type: "image", source: { type: "base64", media_type: part.mediaType as "image/png", data: part.data } };
}

function assistantTurn({ content }: AssistantMessage): Converted {
  // A turn may not end in thinking, and the newest blocks may always be left out.
  const end = content.findLastIndex((part) => part.type !== "reasoning" && assistantBlock(part)) + 1;
  const parts = content.slice(0, end);
  const blocks = parts.flatMap((part) => assistantBlock(part) ?? []);
  const plain = blocks.filter(({ type }) => type === "text" || type === "tool_use");
  const turn: Converted = { role: "assistant", plain, digest: digest(JSON.stringify(plain)) };

  const signed = parts.flatMap((part) => signatureOf(part) ?? []);
  const [first] = signed;
  let last = first?.after;
  for (const { after, signature } of signed) last = after === last ? digest(signature) : undefined;
  if (first && last) turn.thinking = { prefix: first.prefix, after: first.after, blocks, last };
  return turn;
}

function signatureOf({ type, opaque }: AssistantMessage["content"][number]): Signed | undefined {
  return type === "reasoning" && opaque?.provider === OWNER ? (opaque.data as Signed) : undefined;
}

function assistantBlock(part: AssistantMessage["content"][number]): ContentBlockParam | undefined {
  if (part.type === "text") return /\S/.test(part.text) ? { type: "text", text: part.text.toWellFormed() } : undefined;
  if (part.type === "tool-call") {
    return { type: "tool_use", id: part.id, name: portableToolName(part.name), input: portableInput(part.input) };
  }
  const signed = signatureOf(part);
  if (!signed) return undefined;
  if (signed.redacted) return { type: "redacted_thinking", data: signed.signature };
  return { type: "thinking", thinking: part.text, signature: signed.signature };
}
