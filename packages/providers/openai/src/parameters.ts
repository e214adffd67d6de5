import type { ImagePart, JsonObject, ModelRequest, ToolSpec } from "@kangae/core";
import {
  flatToolSchema,
  memoise,
  type Offer,
  portableToolSchema,
  strictSchema,
  unsupported,
  withSchemaInWords,
} from "@kangae/core/provider";
import type { Target } from "./target.js";

type Format = { type: "json_object" } | { type: "json_schema"; name: string; schema: JsonObject; strict: boolean };

const STRICT_RULES = {
  keywords: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems"],
  optional: false,
};

const NO_TOOL_CHOICE = unsupported("tool_choice");
const NO_TEMPERATURE = unsupported("temperature");
const NO_EFFORT =
  /reasoning[._ ]effort|'reasoning'|not support thinking|think value|reasoning is mandatory|budget \d+ is invalid|only works in thinking mode/i;
const NO_FORMAT_WITH_TOOLS = /function calling.*response.mime.type|json mode cannot be combined with tool/i;
// A complaint about one schema is not a refusal of them all.
const NO_FORMAT = /^(?!.*invalid schema).*(response_format|text\.format|json_schema|json_object)/i;
const BAD_SCHEMA = /schema|grammar|\bstrict\b/i;

const strictForm = memoise((schema: JsonObject) => strictSchema(schema, STRICT_RULES));
const parametersOf = memoise(portableToolSchema);
const flatParametersOf = memoise(flatToolSchema);

export function functionOf({ name, description, inputSchema }: ToolSpec, target: Target): ToolFunction {
  const parameters = (target.isOllama ? flatParametersOf : parametersOf)(inputSchema);
  return { name, description: description.toWellFormed(), parameters };
}

interface ToolFunction {
  name: string;
  description: string;
  parameters: JsonObject;
}

export function dataURL({ mediaType, data }: ImagePart): string {
  return `data:${mediaType};base64,${data}`;
}

export function chooseTools(
  { tools = [], toolChoice = "auto" }: ModelRequest,
  target: Target,
  offer: Offer,
): { tools?: readonly ToolSpec[]; choice?: "none" | "required" } {
  if (tools.length === 0) return {};
  if (toolChoice === "auto") return { tools };
  if (!target.isOllama && offer(`tool_choice ${toolChoice}`, NO_TOOL_CHOICE)) {
    return { tools, choice: toolChoice };
  }
  return toolChoice === "none" ? {} : { tools };
}

export function chooseTemperature({ temperature }: ModelRequest, target: Target, offer: Offer): number | undefined {
  if (temperature === undefined || !target.capabilities.sampling) return undefined;
  return offer("temperature", NO_TEMPERATURE) ? temperature : undefined;
}

/** Each model takes a subset of the efforts. One that cannot stop reasoning is asked to do little of it. */
export function chooseEffort({ reasoning }: ModelRequest, offer: Offer): ModelRequest["reasoning"] {
  if (reasoning === undefined) return undefined;
  const efforts = reasoning === "none" ? (["none", "low"] as const) : [reasoning];
  const complaintAbout = (effort: string): RegExp => new RegExp(`${NO_EFFORT.source}|value: '${effort}'`, "i");
  return efforts.find((effort) => offer(`effort ${effort}`, complaintAbout(effort)));
}

/** The system text, and the strongest way of enforcing the output schema that the server has not refused. */
export function chooseOutput(
  request: ModelRequest,
  target: Target,
  offer: Offer,
): { system?: string; format?: Format } {
  const { outputSchema: schema } = request;
  const system = request.system?.toWellFormed() || undefined;
  if (!schema) return { system };
  const isAllowed = !request.tools?.length || offer("format with tools", NO_FORMAT_WITH_TOOLS);
  const format = isAllowed ? chooseFormat(schema, offer) : undefined;
  // OpenAI shows the schema to the model. Most other servers only turn it into a grammar.
  const shown = target.endpoint.official && format?.type === "json_schema";
  return { system: shown ? system : withSchemaInWords(system, schema), format };
}

function chooseFormat(schema: JsonObject, offer: Offer): Format | undefined {
  if (offer("json_schema", NO_FORMAT)) {
    const key = JSON.stringify(schema);
    const strict = strictForm(schema);
    const format = { type: "json_schema", name: "output" } as const;
    if (strict && offer(`strict ${key}`, BAD_SCHEMA)) return { ...format, schema: strict, strict: true };
    if (offer(`loose ${key}`, BAD_SCHEMA)) return { ...format, schema, strict: false };
  }
  return offer("json_object", NO_FORMAT) ? { type: "json_object" } : undefined;
}
