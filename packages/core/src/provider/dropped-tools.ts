import { kangaeError } from "../errors.js";
import type { ModelCapabilities } from "../types/model.js";
import type { Endpoint } from "./endpoint.js";

const PROPS_TIMEOUT_MS = 5000;

/**
 * llama-server takes tools that its chat template has no place for, and answers as if there were none. So once a
 * response shows that this is the server, it is asked about the template, and the engine is sent back to use text.
 */
export function droppedToolsCheck(
  capabilities: ModelCapabilities,
): (endpoint: Endpoint, response: Response) => Promise<void> {
  let asking: Promise<boolean> | undefined;

  async function dropsTools({ baseURL, modelId, query, headers, fetch }: Endpoint): Promise<boolean> {
    const url = `${baseURL.replace(/\/v1$/, "")}/props?${new URLSearchParams({ ...query, model: modelId })}`;
    const sent = Object.entries(headers).filter((header): header is [string, string] => header[1] !== null);
    try {
      const response = await fetch(url, { headers: sent, signal: AbortSignal.timeout(PROPS_TIMEOUT_MS) });
      return Object(await response.json()).chat_template_caps?.supports_tools === false;
    } catch {
      // A server that will not say is taken at its word.
      return false;
    }
  }

  return async (endpoint, response) => {
    if (response.headers.get("server") !== "llama.cpp") return;
    asking ??= dropsTools(endpoint);
    if (!(await asking)) return;
    capabilities.tools = false;
    throw kangaeError(
      "tools_dropped",
      `The chat template at ${endpoint.baseURL} has no place for tools, so they are called in text. For native calls, start llama-server with --chat-template-file.`,
    );
  };
}
