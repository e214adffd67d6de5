import type { Json, ToolSpec } from "@kangae/core";
import { demand, demandTools, IMAGE_URL, subschemas } from "./rules.js";
import type { Conversation, MockError, MockMessage, Wire } from "./types.js";

const NOT_STRICT = [
  ...["oneOf", "allOf", "not", "if", "patternProperties", "propertyNames", "prefixItems", "uniqueItems"],
  ...["contains", "dependentRequired", "dependentSchemas", "minProperties", "maxProperties"],
];

function demandStrict(root: Wire): void {
  const invalid = "Invalid schema for response_format or function:";
  demand(root.type === "object" && !root.anyOf, `${invalid} the root must be an object.`);
  for (const schema of subschemas(root)) {
    for (const keyword of NOT_STRICT) demand(!(keyword in schema), `${invalid} '${keyword}' is not permitted.`);
    demand(schema.type ?? schema.anyOf ?? schema.$ref, `${invalid} every schema must have a 'type' key.`);
    if (![schema.type].flat().includes("object")) continue;
    demand(schema.additionalProperties === false, `${invalid} 'additionalProperties' must be false.`);
    for (const name of Object.keys(schema.properties ?? {})) {
      demand(schema.required?.includes(name), `${invalid} 'required' is missing '${name}'.`);
    }
  }
}

/** `functions` are the flat definitions: Chat nests each under `function`. */
export function readTools(functions: Wire[], body: Wire): Pick<Conversation, "tools" | "toolChoice"> {
  demand(functions.length <= 128, "Invalid 'tools': array too long.", { code: "array_above_max_length" });
  demand(functions.length > 0 || !body.tool_choice, "'tool_choice' is only allowed when 'tools' are specified.");
  const tools = functions.map(
    ({ name, description = "", parameters }): ToolSpec => ({ name, description, inputSchema: parameters }),
  );
  demandTools(tools, 64);
  for (const { name, parameters, strict } of functions) {
    const invalid = `Invalid schema for function '${name}':`;
    demand(parameters.properties, `${invalid} object schema missing properties.`);
    for (const schema of subschemas(parameters)) {
      demand(schema.type !== "array" || "items" in schema, `${invalid} array schema missing items.`);
    }
    if (strict) demandStrict(parameters);
  }
  return { tools, toolChoice: typeof body.tool_choice === "object" ? "required" : (body.tool_choice ?? "auto") };
}

/** `format` is flat: Chat nests its details under `json_schema`. */
export function readFormat(format: Wire, prompt: Wire): Pick<Conversation, "outputSchema"> {
  if (format?.type === "json_object") {
    demand(/json/i.test(JSON.stringify(prompt)), "The input must contain the word 'json' to use 'json_object'.");
  }
  if (format?.type !== "json_schema") return {};
  demand(format.name && format.schema, "A 'json_schema' format needs a 'name' and a 'schema'.");
  if (format.strict) demandStrict(format.schema);
  return { outputSchema: format.schema };
}

export function readContent(
  content: Wire,
  textType: string,
  imageType?: string,
): Pick<MockMessage, "text" | "images" | "files"> {
  if (typeof content === "string") return { text: content, images: [] };
  demand(Array.isArray(content) && content.length > 0, "Invalid 'content': expected a string or a list of parts.");
  const texts: string[] = [];
  const images: string[] = [];
  const files: string[] = [];
  const fileType = imageType && (imageType === "image_url" ? "file" : "input_file");
  for (const part of content) {
    if (fileType && part.type === fileType) {
      const { filename, file_data = "" } = (fileType === "file" ? part.file : part) ?? {};
      demand(filename, "Missing required parameter: 'filename'.");
      demand(
        file_data.startsWith("data:application/pdf;base64,JVBERi0"),
        "Invalid file data: expected a PDF as a data URL.",
      );
      files.push(filename);
      continue;
    }
    demand(part.type === textType || part.type === imageType, `Invalid content type '${part.type}' for this role.`);
    if (part.type === textType) texts.push(part.text);
    else images.push(part.image_url.url ?? part.image_url);
  }
  for (const url of images) demand(IMAGE_URL.test(url), "Invalid image.", { code: "invalid_image_format" });
  return { text: texts.join("\n"), images, ...(files.length > 0 && { files }) };
}

/** OpenAI lets malformed arguments through, but compatible servers parse them to fill their chat template. */
export function readArguments(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    demand(false, "A tool call's 'arguments' must be a string of JSON.");
    return null;
  }
}

export function errorBody({ status, message = "Scripted error.", type, code, param }: MockError): Wire {
  const usualType = status >= 500 ? "server_error" : "invalid_request_error";
  return { error: { message, type: type ?? usualType, param: param ?? null, code: code ?? null } };
}

export function overflow(tokens: number, window: number): MockError {
  const message = `This model's maximum context length is ${window} tokens, but the input has ${tokens} tokens.`;
  return { status: 400, code: "context_length_exceeded", message };
}
