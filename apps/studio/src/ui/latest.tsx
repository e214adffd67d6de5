import { type ReactNode, useState } from "react";
import { t } from "../language/index.js";

interface Props<Item> {
  items: readonly Item[];
  most: number;
  keeps?: "start" | "end";
  /** `position` is the item's place in the whole list, which only ever grows, so it serves as a key. */
  children(item: Item, position: number): ReactNode;
}

/** One end of a list, with a button for more, so that a long run does not make a large page. */
export function Latest<Item>({ items, most, keeps = "end", children }: Props<Item>): ReactNode {
  const [shown, setShown] = useState(most);
  const n = Math.max(0, items.length - shown);
  const from = keeps === "end" ? n : 0;
  const more = n > 0 && (
    <button type="button" className="more" onClick={() => setShown(shown * 4)}>
      {keeps === "end" ? t("Show {n} earlier", { n }) : t("Show {n} later", { n })}
    </button>
  );
  return (
    <>
      {keeps === "end" && more}
      {items.slice(from, from + shown).map((item, index) => children(item, from + index))}
      {keeps === "start" && more}
    </>
  );
}
