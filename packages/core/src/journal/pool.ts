import { kangaeError } from "../errors.js";
import type { Json } from "../types/json.js";
import type { Message } from "../types/message.js";
import { deepFreeze, digest } from "../values/json.js";
import type { DataId, EntryBody, EntryOf, ListId } from "./entries.js";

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
  values: readonly Json[];
  links: readonly Link[];
  byDigest: ReadonlyMap<string, DataId>;
  byIdentity: WeakMap<object, DataId>;
  byEdge: ReadonlyMap<string, ListId>;
}

type Link = { parent: ListId; message: DataId };

/** A list nearly always extends a recent one: a request's examples, its messages, or their compacted form. */
const RECENT_LISTS = 3;

interface Walk {
  messages: readonly Message[];
  prefixes: ListId[];
}

/** `record` must pass the entry back to `load` before it returns. */
export function createPool(record: (entry: EntryBody) => void, base?: Base): Pool {
  const values: Json[] = base?.values.slice() ?? [null];
  const byDigest = new Map<string, DataId>();
  const byIdentity = new WeakMap<object, DataId>();
  const links: Link[] = base?.links.slice() ?? [{ parent: 0, message: 0 }];
  const byEdge = new Map<string, ListId>();
  const [sharedValues, sharedLinks] = [values.length, links.length];
  let recent: Walk[] = [];

  const idOf = (value: object): DataId | undefined =>
    byIdentity.get(value) ?? below(sharedValues, base?.byIdentity.get(value));
  const listAt = (edge: string): ListId | undefined => byEdge.get(edge) ?? below(sharedLinks, base?.byEdge.get(edge));

  function load(entry: EntryOf<"data" | "link">): void {
    const expected = entry.type === "data" ? values.length : links.length;
    if (entry.id !== expected || (entry.type === "link" && entry.parent >= expected)) throw missing(entry.type);
    if (entry.type === "data") {
      values.push(deepFreeze(entry.value));
      byDigest.set(digest(JSON.stringify(entry.value)), entry.id);
      if (typeof entry.value === "object" && entry.value) byIdentity.set(entry.value, entry.id);
      return;
    }
    let { parent } = entry;
    for (const message of entry.messages) {
      byEdge.set(`${parent} ${message}`, links.length);
      parent = links.push({ parent, message }) - 1;
    }
  }

  function put(value: unknown): DataId {
    const known = idOf(value as object);
    if (known !== undefined) return known;
    const print = digest(JSON.stringify(value));
    let id = byDigest.get(print) ?? below(sharedValues, base?.byDigest.get(print));
    if (id === undefined) {
      id = values.length;
      record({ type: "data", id, value: value as Json });
    }
    if (typeof value === "object" && value) byIdentity.set(value, id);
    return id;
  }

  function get<Value>(id: DataId): Value {
    if (values[id] === undefined) throw missing("data");
    return values[id] as Value;
  }

  function putPrefixes(messages: readonly Message[]): ListId[] {
    const [nearest] = recent
      .map((walk) => ({ walk, shared: sharedLength(walk.messages, messages) }))
      .sort((a, b) => b.shared - a.shared);
    const prefixes = nearest?.walk.prefixes.slice(0, nearest.shared) ?? [];
    const rest = messages.slice(prefixes.length).map(put);
    for (const [index, message] of rest.entries()) {
      const parent = prefixes.at(-1) ?? 0;
      const edge = `${parent} ${message}`;
      if (listAt(edge) === undefined) record({ type: "link", id: links.length, parent, messages: rest.slice(index) });
      prefixes.push(listAt(edge) as ListId);
    }
    const extended = nearest && nearest.shared === nearest.walk.messages.length ? nearest.walk : undefined;
    const others = recent.filter((walk) => walk !== extended);
    recent = [{ messages: [...messages], prefixes }, ...others].slice(0, RECENT_LISTS);
    return prefixes;
  }

  function getList(id: ListId, last = Infinity): Message[] {
    const messages: Message[] = [];
    const prefixes: ListId[] = [];
    for (let next = id; next !== 0 && messages.length < last; ) {
      const link = links[next];
      if (!link) throw missing("link");
      messages.push(get(link.message));
      prefixes.push(next);
      next = link.parent;
    }
    messages.reverse();
    // A turn goes on from the first list that it reads, which then need not be looked up message by message.
    if (recent.length === 0 && last === Infinity) recent = [{ messages: [...messages], prefixes: prefixes.reverse() }];
    return messages;
  }

  return {
    load,
    put,
    get,
    has: (id) => id > 0 && values[id] !== undefined,
    idOf,
    putPrefixes,
    putList: (messages) => putPrefixes(messages).at(-1) ?? 0,
    getList,
    branch: (recordOwn) => createPool(recordOwn, { values, links, byDigest, byIdentity, byEdge }),
  };
}

function below(bound: number, id: number | undefined): number | undefined {
  return id !== undefined && id < bound ? id : undefined;
}

function sharedLength(a: readonly Message[], b: readonly Message[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function missing(type: string): Error {
  return kangaeError(
    "journal_corrupt",
    `The journal is damaged: a ${type} entry is missing. Restore it from a backup.`,
  );
}
