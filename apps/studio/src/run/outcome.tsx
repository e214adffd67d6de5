import type { Source } from "@kangae/core";
import { Code } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Run } from "../api/client.js";
import type { Draft } from "../api/watch-run.js";
import { language, t } from "../language/index.js";
import { prettyJson } from "../model/format.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Markdown } from "../ui/markdown.js";
import { Notice, Problem } from "../ui/states.js";

const MAX_DRAFTS = 3;
const DRAFT_TAIL = 1500;

export function Outcome({ run, actor }: { run: Run; actor?: string }): ReactNode {
  const { status, answer, output, stopReason = "", stopDetails, error, sources = [], unread = [], reward } = run;
  const [isPlain, setPlain] = useState(false);
  if (status === "cancelled") {
    return (
      <p className="muted">{actor ? t("{actor} cancelled this run.", { actor }) : t("This run was cancelled.")}</p>
    );
  }
  if (error) {
    return (
      <Problem>
        {error.message} <code>{error.code}</code>
      </Problem>
    );
  }
  if (status !== "completed") return null;
  const text = answer || t("(empty)");
  return (
    <section className="answer" aria-label={t("Answer")}>
      <header>
        <h2>{t("Answer")}</h2>
        {output === undefined && (
          <button
            type="button"
            className="icon"
            aria-label={t("Show as written")}
            title={t("Show as written")}
            aria-pressed={isPlain}
            onClick={() => setPlain(!isPlain)}
          >
            <Code />
          </button>
        )}
      </header>
      {output !== undefined && <LongText isCode text={prettyJson(output)} />}
      {output === undefined && (isPlain ? <LongText isCode text={text} /> : <Markdown text={text} />)}
      {reward !== undefined && <p className="muted">{t("reward {reward}", { reward: String(reward) })}</p>}
      {sources.length > 0 && <Sources sources={sources} />}
      {unread.length > 0 && (
        <Notice>{t("The answer names what the run never read: {names}", { names: unread.join(", ") })}</Notice>
      )}
      {stopDetails && (
        <Notice>
          {language === "en"
            ? `${stopDetails.message} (${stopReason}).`
            : t("The run stopped with {reason}, so this is its best effort.", { reason: stopReason })}
        </Notice>
      )}
    </section>
  );
}

function Sources({ sources }: { sources: readonly Source[] }): ReactNode {
  return (
    <section className="sources" aria-label={t("Sources")}>
      <h3>{t("Sources")}</h3>
      <Latest items={sources} most={10} keeps="start">
        {({ id, title, url = "" }) => (
          <p key={id}>
            {/^https?:/i.test(url) ? (
              <a href={url} target="_blank" rel="noreferrer">
                {title ?? id}
              </a>
            ) : (
              (title ?? id)
            )}{" "}
            {title && <span className="muted">{id}</span>}
          </p>
        )}
      </Latest>
    </section>
  );
}

/** What the model is writing now. */
export function Drafts({ drafts }: { drafts: readonly Draft[] }): ReactNode {
  if (drafts.length === 0) return <p className="draft muted">{t("Working")}</p>;
  return drafts.slice(0, MAX_DRAFTS).map(({ id, text, reasoning }) => {
    const written = text || reasoning;
    return (
      <p key={id} className={text ? "draft text" : "draft text muted"}>
        {written.length > DRAFT_TAIL ? `…${written.slice(-DRAFT_TAIL).toWellFormed()}` : written}
      </p>
    );
  });
}
