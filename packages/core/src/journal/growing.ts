/** A list that only grows, so that a branch can share what it had then, at no cost however long that is. */
export interface Growing<Item> {
  /** Only the first `shared` of these are part of the list. */
  base: readonly Item[];
  shared: number;
  own: Item[];
}

export function growing<Item>(own: Item[]): Growing<Item> {
  return { base: own, shared: 0, own };
}

/** A branch cannot be branched. */
export function branchOf<Item>({ own }: Growing<Item>): Growing<Item> {
  return { base: own, shared: own.length, own: [] };
}

export function lengthOf({ shared, own }: Growing<unknown>): number {
  return shared + own.length;
}

export function itemAt<Item>({ base, shared, own }: Growing<Item>, index: number): Item | undefined {
  return index < shared ? base[index] : own[index - shared];
}

export function itemsFrom<Item>({ base, shared, own }: Growing<Item>, start: number): Item[] {
  return base.slice(start, shared).concat(own.slice(Math.max(0, start - shared)));
}
