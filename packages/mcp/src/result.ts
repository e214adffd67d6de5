import { isDeepStrictEqual } from "node:util";
import { type ContentPart, kangaeError, textOf } from "@kangae/core";
import { clip } from "@kangae/core/helpers";
import { quoteInexactNumbers } from "@kangae/core/provider";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import type { Server } from "./config.js";
import { EXACT_CONTENT } from "./exact.js";
import { MAX_IMAGE_CHARACTERS, MAX_TEXT_CHARACTERS } from "./limits.js";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** A server's result as a tool's value: structured data, text, or text and images. Throws a result that is an error. */
export function toolValue(result: CallToolResult, redact: Server["redact"]): unknown {
  const { content, structuredContent, isError } = result;
  const parts = content.map(toPart);
  const images = parts.filter((part) => part.type === "image");
  let text = textOf({ content: parts });

  if (structuredContent !== undefined) {
    const isRepeated = isDeepStrictEqual(parseJson(text), structuredContent);
    const isWholeResult = text === "" || isRepeated;
    // A server written in JavaScript can keep a long id's digits only in its text.
    const value = result[EXACT_CONTENT] ?? (isRepeated ? exactValue(text, structuredContent) : structuredContent);
    const json = JSON.stringify(value);
    const fits = json.length <= MAX_TEXT_CHARACTERS && redact(json) === json;
    if (isWholeResult && fits && !isError && images.length === 0) return value;
    if (isWholeResult) text = json;
    else if (!repeats(value, content)) text = `${text}\n${json}`;
  }

  text = redact(text);
  const notice = `\n[${text.length - MAX_TEXT_CHARACTERS} more characters cut. Ask for less at a time.]`;
  text = clip(text, MAX_TEXT_CHARACTERS, notice);
  if (isError) throw kangaeError("mcp_tool_error", text || "The tool failed and gave no reason.");
  if (images.length === 0) return text || "The tool succeeded and returned nothing.";
  return text ? [{ type: "text", text }, ...images] : images;
}

function toPart(block: ContentBlock): ContentPart {
  switch (block.type) {
    case "text":
      return { type: "text", text: block.text };
    case "image":
    case "audio":
      return binaryPart(block.mimeType, block.data);
    case "resource_link":
      return {
        type: "text",
        text: [`Resource ${block.name}: ${block.uri}`, block.description ?? ""].join("\n").trim(),
      };
    case "resource": {
      const { resource } = block;
      if ("text" in resource) return { type: "text", text: `Resource ${resource.uri}:\n${resource.text}` };
      return binaryPart(resource.mimeType ?? "binary data", resource.blob);
    }
  }
}

/** A provider refuses a whole request over one image that it cannot take, and the image would stay in the thread. */
function binaryPart(mediaType: string, data: string): ContentPart {
  const usable = IMAGE_TYPES.includes(mediaType) && data !== "" && data.length <= MAX_IMAGE_CHARACTERS;
  if (usable) return { type: "image", mediaType, data };
  return { type: "text", text: `[Not shown: ${Buffer.byteLength(data, "base64")} bytes of ${mediaType}]` };
}

/** Servers often wrap their content in an object and send both, which would double the tokens. */
function repeats(structured: unknown, content: ContentBlock[]): boolean {
  const shown = new Set(leaves(content));
  return leaves(structured).every((leaf) => shown.has(leaf));
}

function leaves(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leaves) : [value];
}

function exactValue(json: string, parsed: unknown): unknown {
  const exact = quoteInexactNumbers(json);
  return exact === json ? parsed : JSON.parse(exact);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
