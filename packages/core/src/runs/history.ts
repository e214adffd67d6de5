import type { RunLog } from "../journal/run-log.js";
import type { Thread } from "../journal/thread.js";
import { ownMessages, standingTurns } from "../journal/turns.js";
import { isFile, isPinned, textOf } from "../messages.js";
import type { Message } from "../types/message.js";
import { fingerprint } from "../values/json.js";

// A client knows what was said, and the thread knows what was done too. So the thread stands as far as the two agree.

/** Where a turn's messages join the thread. */
export interface Join {
  added: Message[];
  /** The turn to go back to, and how many messages to take off the end of those that it started from. */
  replaced?: { run: RunLog; dropped: number };
}

/** A message of the user's, at `index`, and the text that answered it. */
interface Exchange {
  index: number;
  /** Left out if a hook changed it, so that the client's copy cannot be compared. */
  said?: string;
  reply: string;
}

/** What is new in a client's whole conversation. Nothing, if `given` shares no start with the thread. */
export function joinHistory(thread: Thread, given: readonly Message[], isWhole: boolean): Join | undefined {
  const ours = standingTurns(thread).flatMap((run) => {
    const own = ownMessages(thread, run);
    return exchangesOf(run, own).map((exchange) => ({ ...exchange, run, length: own.length }));
  });
  const theirs = exchangesIn(given);
  const agreedFrom = (offset: number): number =>
    theirs.findIndex((exchange, index) => index === theirs.length - 1 || !agree(exchange, ours[offset + index]));

  // A client may send only the latest part of a long conversation.
  let [offset, agreed] = [0, agreedFrom(0)];
  for (let later = 1; theirs[0]?.reply && later + agreed < ours.length; later++) {
    const count = agreedFrom(later);
    if (count > agreed) [offset, agreed] = [later, count];
  }
  if (!isWhole && agreed < 1 && theirs[0]?.said !== ours[0]?.said) return undefined;

  // What a hook has changed is replaced as a whole.
  const isInOnePiece = (at: number): boolean =>
    ours[at]?.run === ours[at - 1]?.run && ours[at]?.index === ours[at - 1]?.index;
  while (agreed > 0 && isInOnePiece(offset + agreed)) agreed--;
  const first = theirs[agreed]?.index ?? 0;
  const added = given.filter((message, index) => index >= first || isPinned(message));
  const parting = ours[offset + agreed];
  return { added, replaced: parting && { run: parting.run, dropped: parting.length - parting.index } };
}

/** In place of the messages with which the user began that turn. Its files stay, unless `added` has some. */
export function joinInPlaceOf(thread: Thread, run: RunLog, added: Message[]): Join {
  const own = ownMessages(thread, run);
  const hasFiles = added.some(isFile);
  const lastKept = own.findLastIndex((message) => !isSaid(message) || (isFile(message) && !hasFiles));
  return { added, replaced: { run, dropped: own.length - 1 - lastKept } };
}

/** The engine's own word to the model, in the user's role. */
export function isNotice({ content }: Message): boolean {
  return content.some((part) => part.type === "text" && part.report && !part.file);
}

export function isSaid(message: Message): boolean {
  return message.role === "user" && !isPinned(message) && !isNotice(message);
}

function exchangesOf({ start: { given }, end }: RunLog, own: readonly Message[]): Exchange[] {
  const exchanges = exchangesIn(own, end?.answer);
  if (given === undefined) return exchanges;
  const { index = 0 } = exchanges[0] ?? {};
  return Array.from({ length: given }, (_, at) => ({
    index,
    reply: at === given - 1 ? unspaced(end?.answer ?? "") : "",
  }));
}

function exchangesIn(messages: readonly Message[], lastReply = ""): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const [index, message] of messages.entries()) {
    const last = exchanges.at(-1);
    if (message.role === "assistant" && last) last.reply += unspaced(textOf(message));
    if (!isSaid(message)) continue;
    const images = message.content.filter(({ type }) => type === "image");
    exchanges.push({ index, said: textOf(message).trim() + (images.length > 0 ? fingerprint(images) : ""), reply: "" });
  }
  const last = exchanges.at(-1);
  if (last) last.reply += unspaced(lastReply);
  return exchanges;
}

/** A client may also hold the text that came before an answer, or only as much as had streamed when its user left. */
function agree(theirs: Exchange, ours: Exchange | undefined): boolean {
  if (!ours || theirs.said !== (ours.said ?? theirs.said)) return false;
  return theirs.reply.endsWith(ours.reply) || ours.reply.startsWith(theirs.reply);
}

function unspaced(text: string): string {
  return text.replace(/\s+/g, "");
}
