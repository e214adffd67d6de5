import type { ModelReply } from "@kangae/core";
import type { ProviderError } from "@kangae/core/provider";

const MAX_QUOTED_CHARACTERS = 2000;
const CALLED = /"name"\s*:\s*"([^"]+)"|<function=([\w.-]+)/;

/**
 * Groq checks the model's call or JSON itself, and reports a bad one as the request's error. This is what the model
 * wrote, so that it can be told what was wrong. It is empty when nothing can be made of it.
 */
export function refusedGeneration({ body, complaint }: ProviderError): ModelReply["content"] | undefined {
  const { code, failed_generation: written } = Object(Object(body()).error);
  if (code !== "tool_use_failed" && code !== "json_validate_failed") return undefined;
  if (typeof written !== "string" || !written.trim()) return [];
  const [, inJson, inTag] = (code === "tool_use_failed" && CALLED.exec(written)) || [];
  const name = inJson ?? inTag;
  if (name) {
    const quoted = written.slice(0, MAX_QUOTED_CHARACTERS).toWellFormed();
    return [{ type: "tool-call", name, arguments: "", problem: `the server refused ${quoted} (${complaint})` }];
  }
  const isText = code === "json_validate_failed" || /did not call a tool/i.test(complaint);
  return isText ? [{ type: "text", text: written }] : [];
}
