import type { JsonObject } from "../types/json.js";
import type { ModelRequest, ToolSpec } from "../types/model.js";
import type { GenerateRequest } from "../types/strategy.js";
import type { DataId, StoredRequest } from "./entries.js";
import type { Pool } from "./pool.js";

/** A request before it is adapted to a model. It does not depend on the model, so a fork can change that. */
export type IntendedRequest = ModelRequest & Pick<GenerateRequest, "scratchpad" | "examples" | "toolsInText">;

/** Equal requests get equal ids, so the stored form is also the request's fingerprint. */
export function storeRequest(pool: Pool, request: IntendedRequest): StoredRequest {
  const put = (value: unknown): DataId | undefined => (value ? pool.put(value) : undefined);
  return {
    system: put(request.system),
    scratchpad: put(request.scratchpad),
    tools: request.tools?.length ? pool.put(request.tools.map(pool.put)) : undefined,
    outputSchema: put(request.outputSchema),
    examples: request.examples?.length ? pool.putList(request.examples) : undefined,
    messages: pool.putList(request.messages),
    toolChoice: request.toolChoice,
    temperature: request.temperature,
    maxOutputTokens: request.maxOutputTokens,
    reasoning: request.reasoning,
    toolsInText: request.toolsInText || undefined,
  };
}

export function isSameRequest(a: StoredRequest, b: StoredRequest): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function loadRequest(pool: Pool, stored: StoredRequest): ModelRequest {
  const { system, tools, outputSchema, messages, ...rest } = stored;
  const { scratchpad: _scratchpad, examples: _examples, toolsInText: _toolsInText, ...settings } = rest;
  return {
    ...settings,
    ...(system ? { system: pool.get<string>(system) } : {}),
    ...(tools ? { tools: pool.get<DataId[]>(tools).map((id) => pool.get<ToolSpec>(id)) } : {}),
    ...(outputSchema ? { outputSchema: pool.get<JsonObject>(outputSchema) } : {}),
    messages: pool.getList(messages),
  };
}
