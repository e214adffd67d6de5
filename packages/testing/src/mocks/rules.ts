import { createHash } from "node:crypto";
import type { ToolSpec } from "@kangae/core";
import type { MockError, MockMessage, Wire } from "./types.js";

export const IMAGE_URL = /^data:image\/(png|jpeg|gif|webp);base64,./;

export function refusal(error: MockError): Error {
  return Object.assign(new Error(error.message), { refusal: error });
}

/** Refuses the request with a 400 unless the condition holds. */
export function demand(condition: unknown, message: string, details: Partial<MockError> = {}): void {
  if (!condition) throw refusal({ status: 400, message, ...details });
}

export function demandAbsent(body: Wire, parameters: readonly string[]): void {
  for (const param of parameters) {
    const value = param.split(".").reduce((parent: Wire, key: string): Wire => parent?.[key], body);
    demand(value === undefined, `Unsupported parameter: '${param}' is not supported with this model.`, {
      code: "unsupported_parameter",
      param,
    });
  }
}

export function demandName(name: unknown, maxLength: number): void {
  const valid = typeof name === "string" && /^[\w-]+$/.test(name) && name.length <= maxLength;
  demand(valid, `Invalid tool name ${JSON.stringify(name)}: it must match ^[a-zA-Z0-9_-]{1,${maxLength}}$.`);
}

export function demandTools(tools: ToolSpec[], maxNameLength: number): void {
  demand(new Set(tools.map((tool) => tool.name)).size === tools.length, "Tool names must be unique.");
  for (const { name, inputSchema } of tools) {
    demandName(name, maxNameLength);
    const combined = ["oneOf", "anyOf", "allOf"].some((keyword) => keyword in inputSchema);
    demand(
      inputSchema.type === "object" && !combined,
      `Invalid schema for tool '${name}': the root must be an object with no oneOf, anyOf or allOf.`,
    );
    const hasOldTuple = [...subschemas(inputSchema)].some(({ items }) => Array.isArray(items));
    demand(!hasOldTuple, `Invalid schema for tool '${name}': in draft 2020-12, 'items' is one schema.`);
  }
}

/** Each call is answered once, straight after the turn that made it. `unanswered` words the API's own complaint. */
export function demandPairedCalls(messages: MockMessage[], unanswered: (id: string) => string): void {
  const open = new Set<string>();
  const seen = new Set<string>();
  const demandNoneOpen = (): void => demand(open.size === 0, unanswered([...open].join(", ")));
  for (const { role, callId = "", toolCalls } of messages) {
    if (role === "tool") {
      demand(open.delete(callId), `The tool result for '${callId}' follows no call with that id.`);
      continue;
    }
    demandNoneOpen();
    for (const { id } of toolCalls) {
      demand(id && !seen.has(id), `Tool call ids must be unique and not empty, unlike '${id}'.`);
      open.add(id);
      seen.add(id);
    }
  }
  demandNoneOpen();
}

/** A schema and every schema inside it. */
export function subschemas(schema: Wire): Wire[] {
  if (typeof schema !== "object" || schema === null) return [];
  const named = ["properties", "$defs", "definitions"].flatMap((keyword) => Object.values(schema[keyword] ?? {}));
  const listed = ["items", "prefixItems", "anyOf", "oneOf", "allOf"].flatMap((keyword) => schema[keyword] ?? []);
  return [schema, ...[...named, ...listed].flatMap(subschemas)];
}

export function message(role: MockMessage["role"], fields: Partial<MockMessage> = {}): MockMessage {
  return { role, text: "", images: [], toolCalls: [], ...fields };
}

/** Text as a stream would deliver it: in short pieces that respect no word or tag. */
export function pieces(text = ""): string[] {
  return text.match(/.{1,6}/gsu) ?? [];
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}
