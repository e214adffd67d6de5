import type { RunRecord, ThreadRecord } from "@kangae/core";
import { GitFork, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { plural, t } from "../language/index.js";
import { ago, shortLine } from "../model/format.js";
import { StatusIcon } from "../ui/status.js";

interface Props {
  run: RunRecord & Partial<ThreadRecord>;
  href: string;
  isCurrent?: boolean;
}

export function RunLink({ run, href, isCurrent }: Props): ReactNode {
  const { title = run.task, turns = 1, forkOf, mark } = run;
  return (
    <a className="run-link" href={href} aria-current={isCurrent ? "page" : undefined}>
      <StatusIcon status={run.status} />
      <span className="run-task">{shortLine(title) || t("(no text)")}</span>
      <span className="run-meta">
        <span>{[run.strategy, turns > 1 && plural("{n} turns", turns)].filter(Boolean).join(" · ")}</span>
        {forkOf && <GitFork role="img" aria-label={t("A fork")} />}
        {mark === "good" && <ThumbsUp className="good" role="img" aria-label={t("Good")} />}
        {mark === "bad" && <ThumbsDown className="bad" role="img" aria-label={t("Wrong")} />}
        <time dateTime={new Date(run.createdAt).toISOString()}>{ago(run.createdAt)}</time>
      </span>
    </a>
  );
}
