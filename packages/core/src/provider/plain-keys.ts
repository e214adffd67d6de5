import type { Json, JsonObject } from "../types/json.js";
import type { Message } from "../types/message.js";
import type { ModelReply, ModelRequest } from "../types/model.js";
import { digest } from "../values/json.js";
import { renameKeys } from "../values/json-text.js";
import { memoise } from "../values/memoise.js";
import { isObject } from "../values/object.js";
import { pointerKeys } from "../values/pointer.js";
import { mapSchema } from "./schema.js";

// Claude refuses a tool with an argument such as `都市` or `$filter`. It is shown another name, which is mapped back.

interface Renamed {
  schema: JsonObject;
  /** Between names in quotes, as they stand in JSON. */
  forth: Map<string, string>;
  back: Map<string, string>;
}

const PLAIN_KEY = /^[\w.-]{1,64}$/;

/** The digest keeps an alias apart from every other key, including those of a record, which are data. */
function aliasOf(name: string): string {
  if (PLAIN_KEY.test(name)) return name;
  const readable = name.match(/[a-z\d]+/gi)?.join("_") ?? "field";
  return `${readable.slice(0, 50)}_${digest(name).slice(0, 6)}`;
}

const renamed = memoise((original: JsonObject): Renamed => {
  const forth = new Map<string, string>();
  function rename(name: string): string {
    if (!PLAIN_KEY.test(name)) forth.set(JSON.stringify(name), JSON.stringify(aliasOf(name)));
    return aliasOf(name);
  }
  const schema = mapSchema(original, (copy) => {
    if (isObject(copy.properties)) {
      const entries = Object.entries(copy.properties).map(([name, inner]) => [rename(name), labelled(inner, name)]);
      copy.properties = Object.fromEntries(entries);
    }
    if (Array.isArray(copy.required)) copy.required = copy.required.map((name) => rename(String(name)));
    if (typeof copy.$ref === "string") copy.$ref = copy.$ref.replace(/(?<=\/properties\/)[^/]+/g, aliasOfSegment);
    return copy;
  });
  return { schema, forth, back: new Map([...forth].map(([name, alias]) => [alias, name])) };
});

function aliasOfSegment(segment: string): string {
  return aliasOf(pointerKeys(`#/${segment}`).join(""));
}

function labelled(schema: Json, name: string): Json {
  if (PLAIN_KEY.test(name) || !isObject(schema)) return schema;
  return { ...schema, description: schema.description ? `${name}: ${schema.description}` : name };
}

/** Later stages convert each message once, by its identity. */
const histories = new WeakMap<Message, { inputs: string; message: Message }>();

function withAliases(message: Message, tools: Map<string, Renamed>): Message {
  if (message.role !== "assistant") return message;
  const content = message.content.map((part) => {
    const forth = part.type === "tool-call" && tools.get(part.name)?.forth;
    return forth ? { ...part, input: JSON.parse(renameKeys(JSON.stringify(part.input), forth)) } : part;
  });
  const changed = content.filter((part, index) => part !== message.content[index]);
  if (changed.length === 0) return message;
  const inputs = JSON.stringify(changed);
  if (histories.get(message)?.inputs !== inputs) histories.set(message, { inputs, message: { ...message, content } });
  return histories.get(message)?.message as Message;
}

/** The request with plain keys in its tools and earlier calls, and the way back for the reply. */
export function withPlainKeys(request: ModelRequest): [ModelRequest, (reply: ModelReply) => ModelReply] {
  const all = (request.tools ?? []).map(({ name, inputSchema }) => [name, renamed(inputSchema)] as const);
  const affected = new Map(all.filter(([, { forth }]) => forth.size > 0));
  if (affected.size === 0) return [request, (reply) => reply];

  const tools = request.tools?.map((tool) => ({
    ...tool,
    inputSchema: affected.get(tool.name)?.schema ?? tool.inputSchema,
  }));
  function withOwnKeys(part: ModelReply["content"][number]): ModelReply["content"][number] {
    const back = part.type === "tool-call" && affected.get(part.name)?.back;
    return back ? { ...part, arguments: renameKeys(part.arguments, back) } : part;
  }
  return [
    { ...request, tools, messages: request.messages.map((message) => withAliases(message, affected)) },
    (reply) => ({ ...reply, content: reply.content.map(withOwnKeys) }),
  ];
}
