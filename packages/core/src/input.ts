import { kangaeError } from "./errors.js";
import { asQuoted, readFilePart } from "./files.js";
import { textOf, userMessage } from "./messages.js";
import type { AgentOptions } from "./types/agent.js";
import type { AgentInput, ContentPart, FilePart, InputMessage, Message } from "./types/message.js";
import { isObject } from "./values/object.js";

const MAX_INPUT_LENGTH = 20_000_000;
const MAX_FILES = 100;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** The input's messages. Each file is read into a message of its own, before the one that held it. */
export async function readInput(
  agent: Pick<AgentOptions, "readDocument" | "model">,
  input: AgentInput,
  signal?: AbortSignal,
): Promise<Message[]> {
  const given = listOf(input);
  const filesIn = (message: InputMessage): FilePart[] =>
    message?.role === "user" && Array.isArray(message.content) ? [...message.content].filter(isFile) : [];
  const count = given.flatMap(filesIn).length;
  if (count === 0) return checked(given);
  if (count > MAX_FILES) throw invalid(`The input has ${count} files, and the limit is ${MAX_FILES}.`);
  const messages: InputMessage[] = [];
  for (const message of given) {
    const files = filesIn(message);
    for (const file of files) messages.push(userMessage([await readFilePart(agent, file, signal)]));
    const content = files.length > 0 && message.content.filter((part) => !isFile(part) && !isBlank(part));
    if (!content) messages.push(message);
    else if (content.length > 0) messages.push({ ...message, content } as Message);
  }
  return messagesFrom(messages);
}

/** Checked before anything is stored, because one bad message would fail every later turn of the thread. */
export function messagesFrom(input: AgentInput): Message[] {
  return checked(listOf(input));
}

function listOf(input: AgentInput): InputMessage[] {
  if (typeof input !== "string" && !Array.isArray(input)) {
    throw invalid("The input must be a string, a list of text, image and file parts, or a list of messages.");
  }
  const text = JSON.stringify(input, (_key, value) => (typeof value === "string" ? value.toWellFormed() : value));
  if (text.length > MAX_INPUT_LENGTH) throw invalid(`The input is over the limit of ${MAX_INPUT_LENGTH} characters.`);
  const copy = JSON.parse(text);
  return typeof copy === "string" || !copy[0]?.role ? [userMessage(copy)] : copy;
}

function checked(given: InputMessage[]): Message[] {
  for (const message of given) checkMessage(message);
  const messages = given.filter((message) => message.role !== "system") as Message[];
  let awaited: string[] = [];
  for (const message of messages) {
    if (message.role === "tool" ? !awaited.includes(message.callId) : awaited.length > 0) {
      throw invalid(
        "Each tool call in the input must be followed by its result, and each result must follow its call.",
      );
    }
    awaited =
      message.role === "tool"
        ? awaited.filter((id) => id !== message.callId)
        : message.content.flatMap((part) => (part.type === "tool-call" ? [part.id] : []));
  }
  const task = messages.at(-1);
  if (task?.role !== "user") throw invalid("The last message of the input must be the user's.");
  if (!task.content.some((part) => part.type === "image" || part.text.trim())) throw invalid("The task is empty.");

  const system = given.flatMap((message) => (message.role === "system" && textOf(message).trim()) || []).join("\n\n");
  return [
    ...(system ? [userMessage([{ type: "text", text: system, pinned: true }])] : []),
    ...messages.map((message) =>
      message.role === "user" ? { ...message, content: message.content.map(asQuoted) } : message,
    ),
  ];
}

function checkMessage(message: InputMessage): void {
  if (
    !isObject(message as unknown) ||
    !["system", "user", "assistant", "tool"].includes(message.role) ||
    !Array.isArray(message.content)
  ) {
    throw invalid(
      'A message needs a role ("system", "user", "assistant" or "tool") and a list of parts as its content.',
    );
  }
  for (const part of message.content) {
    const isOwnKind =
      message.role === "assistant"
        ? (part?.type === "reasoning" && typeof part.text === "string") ||
          (part?.type === "tool-call" && isObject(part.input))
        : message.role !== "system" && isImage(part as ContentPart);
    if (!isOwnKind && !(part?.type === "text" && typeof part.text === "string")) {
      throw invalid(
        `A part must be { type: "text", text } or { type: "image", mediaType, data }, with base64 data and one of ${IMAGE_TYPES.join(", ")}. A user's may be { type: "file", name, data }, with a name of up to 255 characters and data that is not empty.`,
      );
    }
  }
}

function isImage(part: ContentPart): boolean {
  return part?.type === "image" && IMAGE_TYPES.includes(part.mediaType) && isBase64(part.data);
}

function isFile(part: unknown): part is FilePart {
  const { type, name, data } = Object(part);
  return type === "file" && typeof name === "string" && name.length > 0 && name.length <= 255 && isBase64(data);
}

function isBase64(data: unknown): boolean {
  return typeof data === "string" && data !== "" && !/[^\w+/=]/.test(data);
}

function isBlank(part: unknown): boolean {
  return isObject(part) && part.type === "text" && typeof part.text === "string" && !part.text.trim();
}

function invalid(message: string): Error {
  return kangaeError("invalid_input", message);
}
