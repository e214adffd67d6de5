import type { Message } from "../types/message.js";

/** A shorter list is quick to read again. A longer one is known by its message at this position. */
const LONG = 32;

const seen = new WeakMap<Message, { messages: Message[]; positions: number[] }>();

/**
 * The messages with an image, a file, a report or a pin. Every model call looks for these in the whole conversation,
 * which extends that of the call before, so only what is new in it is read.
 */
export function unusualIn(messages: readonly Message[]): Message[] {
  const key = messages[LONG];
  if (!key) return messages.filter(isUnusual);
  const known = seen.get(key) ?? { messages: [], positions: [] };
  seen.set(key, known);
  const shared = sharedLength(known.messages, messages);
  known.messages.length = shared;
  known.positions = known.positions.filter((position) => position < shared);
  for (const message of messages.slice(shared)) {
    if (isUnusual(message)) known.positions.push(known.messages.length);
    known.messages.push(message);
  }
  return known.positions.map((position) => messages[position] as Message);
}

/** How many messages at the start of the two lists are the same objects. */
export function sharedLength(a: readonly Message[], b: readonly Message[]): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a[length] === b[length]) length++;
  return length;
}

function isUnusual({ content }: Message): boolean {
  return content.some(
    (part) => part.type === "image" || (part.type === "text" && (part.pinned || part.report || part.file)),
  );
}
