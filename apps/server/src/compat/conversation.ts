import type { ContentPart, FilePart, InputMessage } from "@kangae/core";
import { unsupported } from "./reply.js";

export type Part = ContentPart | FilePart;

export interface Turn {
  role: string;
  parts: Part[];
}

/** For a file that comes with no name. The reader tells PDF and Office files by their content. */
const EXTENSIONS: Record<string, string> = {
  "application/pdf": ".pdf",
  "text/csv": ".csv",
  "text/html": ".html",
  "text/markdown": ".md",
};

/** A client's history as a run's input. Other roles, such as a client's record of tool results, are left out. */
export function conversationOf(turns: readonly Turn[]): InputMessage[] {
  return turns.flatMap(({ role, parts }, index): InputMessage[] => {
    const said = parts.filter((part) => part.type !== "text" || part.text.trim() !== "");
    // An empty last message stays, to be refused as an empty task.
    if (said.length === 0) return role === "user" && index === turns.length - 1 ? [{ role, content: [] }] : [];
    if (role === "user") return [{ role, content: said }];
    const content = said.filter((part) => part.type === "text");
    if (role === "assistant") return [{ role, content }];
    return role === "system" || role === "developer" ? [{ role: "system", content }] : [];
  });
}

export function partFromData(mediaType: string, data: string, name?: string): Part {
  if (mediaType.startsWith("image/")) return { type: "image", mediaType, data };
  const extension = Object.hasOwn(EXTENSIONS, mediaType) ? EXTENSIONS[mediaType] : "";
  return { type: "file", name: name || `attachment${extension}`, data };
}

/** The server fetches no URL that a request names. */
export function partFromUrl(url: string, name?: string): Part {
  const [head, mediaType = ""] = /^data:([\w/.+-]*)(?:;[\w-]+=[^;,]*){0,4};base64,/.exec(url) ?? [];
  if (!head) throw unsupported("Send an image or a file as its data in base64. The server does not fetch URLs.");
  return partFromData(mediaType, url.slice(head.length), name);
}
