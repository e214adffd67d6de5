import { kangaeError } from "../errors.js";
import type { Json } from "../types/json.js";
import type { Message } from "../types/message.js";
import { deepFreeze, digest } from "../values/json.js";
import { sharedLength } from "../values/unusual.js";
import type { DataId, EntryBody, EntryOf, ListId } from "./entries.js";
import { branchOf, type Growing, growing, itemAt, lengthOf } from "./growing.js";

/** A thread's values and message lists, each stored once, so that the log grows only by what is new. */
export interface Pool {
  load(entry: EntryOf<"data" | "link">): void;
  /** Stores the value if it is new. Objects are also recognised by identity, which saves hashing them again. */
  put(value: unknown): DataId;
  get<Value = Json>(id: DataId): Value;
  has(id: DataId): boolean;
  /** The id of an object that has been through `put` or `get`. */
  idOf(value: object): DataId | undefined;
  /** Stores the list if it is new, and returns the id of each of its prefixes. */
  putPrefixes(messages: readonly Message[]): readonly ListId[];
  putList(messages: readonly Message[]): ListId;
  /** With `last`, only so many from its end. */
  getList(id: ListId, last?: number): Message[];
  /** A pool that has what this one has now, and from here on grows by itself. A branch cannot be branched. */
  branch(record: (entry: EntryBody) => void): Pool;
}

/** What a branch starts from. The indexes are shared, and hold only for the ids that were there at the time. */
interface Base {
  values: Growing<Json>;
  links: Growing<Link>;
  byDigest: ReadonlyMap<string, DataId>;
  byIdentity: WeakMap<object, DataId>;
  byEdge: ReadonlyMap<string, ListId>;
  longest: Walk;
}

type Link = { parent: ListId; message: DataId; length: number };

/** A list nearly always extends a recent one: a request's examples, its messages, or their compacted form. */
const RECENT_LISTS = 3;

interface Walk {
  messages: readonly Message[];
  prefixes: readonly ListId[];
}

/** `record` must pass the entry back to `load` before it returns. */
export function createPool(record: (entry: EntryBody) => void, base?: Base): Pool {
  const values = base ? branchOf(base.values) : growing<Json>([null]);
  const byDigest = new Map<string, DataId>();
  const byIdentity = new WeakMap<object, DataId>();
  const links = base ? branchOf(base.links) : growing([{ parent: 0, message: 0, length: 0 }]);
  const byEdge = new Map<string, ListId>();
  let recent: Walk[] = [];
  /** The digest of the value that `put` is recording, which saves `load` from hashing it again. */
  let recording: string | undefined;
  /** The longest list that has been read, where reading any other can stop. Branches share it, and add only shared ids. */
  const longest: Walk = base?.longest ?? { messages: [], prefixes: [] };
  const isShared = (id: ListId): boolean => !base || id < links.shared;

  const idOf = (value: object): DataId | undefined =>
    byIdentity.get(value) ?? below(values.shared, base?.byIdentity.get(value));
  const listAt = (edge: string): ListId | undefined => byEdge.get(edge) ?? below(links.shared, base?.byEdge.get(edge));

  function load(entry: EntryOf<"data" | "link">): void {
    const expected = entry.type === "data" ? lengthOf(values) : lengthOf(links);
    if (entry.id !== expected || (entry.type === "link" && !itemAt(links, entry.parent))) throw missing(entry.type);
    if (entry.type === "data") {
      values.own.push(deepFreeze(entry.value));
      byDigest.set(recording ?? digest(JSON.stringify(entry.value)), entry.id);
      recording = undefined;
      if (typeof entry.value === "object" && entry.value) byIdentity.set(entry.value, entry.id);
      return;
    }
    let { parent } = entry;
    for (const message of entry.messages) {
      byEdge.set(`${parent} ${message}`, lengthOf(links));
      links.own.push({ parent, message, length: (itemAt(links, parent) as Link).length + 1 });
      parent = lengthOf(links) - 1;
    }
  }

  function put(value: unknown): DataId {
    const known = idOf(value as object);
    if (known !== undefined) return known;
    const print = digest(JSON.stringify(value));
    let id = byDigest.get(print) ?? below(values.shared, base?.byDigest.get(print));
    if (id === undefined) {
      id = lengthOf(values);
      recording = print;
      record({ type: "data", id, value: value as Json });
    }
    if (typeof value === "object" && value) byIdentity.set(value, id);
    return id;
  }

  function get<Value>(id: DataId): Value {
    const value = itemAt(values, id);
    if (value === undefined) throw missing("data");
    return value as Value;
  }

  function putPrefixes(messages: readonly Message[]): readonly ListId[] {
    const [nearest] = recent
      .map((walk) => ({ walk, shared: sharedLength(walk.messages, messages) }))
      .sort((a, b) => b.shared - a.shared);
    if (nearest?.shared === messages.length && nearest.walk.messages.length === messages.length) {
      recent = [nearest.walk, ...recent.filter((walk) => walk !== nearest.walk)];
      return nearest.walk.prefixes;
    }
    const prefixes = nearest?.walk.prefixes.slice(0, nearest.shared) ?? [];
    const rest = messages.slice(prefixes.length).map(put);
    for (const [index, message] of rest.entries()) {
      const parent = prefixes.at(-1) ?? 0;
      const edge = `${parent} ${message}`;
      if (listAt(edge) === undefined)
        record({ type: "link", id: lengthOf(links), parent, messages: rest.slice(index) });
      prefixes.push(listAt(edge) as ListId);
    }
    const extended = nearest && nearest.shared === nearest.walk.messages.length ? nearest.walk : undefined;
    const others = recent.filter((walk) => walk !== extended);
    recent = [{ messages: [...messages], prefixes }, ...others].slice(0, RECENT_LISTS);
    return prefixes;
  }

  function getList(id: ListId, last = Infinity): Message[] {
    const ownMessages: Message[] = [];
    const ownPrefixes: ListId[] = [];
    let known = 0;
    for (let next = id; next !== 0 && ownMessages.length < last; ) {
      const link = itemAt(links, next);
      if (!link) throw missing("link");
      if (last === Infinity && isShared(next) && longest.prefixes[link.length - 1] === next) {
        known = link.length;
        break;
      }
      ownMessages.push(get(link.message));
      ownPrefixes.push(next);
      next = link.parent;
    }
    const messages = longest.messages.slice(0, known).concat(ownMessages.reverse());
    const isLongest = isShared(id) && messages.length > longest.messages.length;
    if (last !== Infinity || (!isLongest && recent.length > 0)) return messages;
    const walk = {
      messages: messages.slice(),
      prefixes: longest.prefixes.slice(0, known).concat(ownPrefixes.reverse()),
    };
    if (isLongest) Object.assign(longest, walk);
    // A turn goes on from the first list that it reads, which then need not be looked up message by message.
    if (recent.length === 0) recent = [walk];
    return messages;
  }

  return {
    load,
    put,
    get,
    has: (id) => id > 0 && itemAt(values, id) !== undefined,
    idOf,
    putPrefixes,
    putList: (messages) => putPrefixes(messages).at(-1) ?? 0,
    getList,
    branch: (recordOwn) => createPool(recordOwn, { values, links, byDigest, byIdentity, byEdge, longest }),
  };
}

function below(bound: number, id: number | undefined): number | undefined {
  return id !== undefined && id < bound ? id : undefined;
}

function missing(type: string): Error {
  return kangaeError(
    "journal_corrupt",
    `The journal is damaged: a ${type} entry is missing. Restore it from a backup.`,
  );
}
