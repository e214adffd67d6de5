import { clip } from "@kangae/core/helpers";
import { type ReactNode, useState } from "react";
import { t } from "../language/index.js";

interface Props {
  text: string;
  isCode?: boolean;
  foldAt?: number;
}

/** Text from a model, a tool or a person. It is never read as markup. */
export function LongText({ text, isCode = false, foldAt = 4000 }: Props): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const isFolded = !isWhole && text.length > foldAt;
  return (
    <div className={isCode ? "text code" : "text"}>
      {isFolded ? clip(text, foldAt) : text}
      {isFolded && (
        <button type="button" className="more" onClick={() => setWhole(true)}>
          {t("Show all {n} characters", { n: text.length })}
        </button>
      )}
    </div>
  );
}
