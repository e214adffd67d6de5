import type { ThreadRecord } from "@kangae/core";
import { ListFilter } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { type Catalogue, listThreads } from "../api/client.js";
import { usePolled } from "../api/use-polled.js";
import { t } from "../language/index.js";
import { namesOf } from "../model/choice.js";
import { hrefOf } from "../route.js";
import { Picker } from "../ui/picker.js";
import { Problem } from "../ui/states.js";
import { LOOKS } from "../ui/status.js";
import { DownloadCases } from "./feedback.js";
import { RunLink } from "./run-link.js";

const PAGE = 40;
const TYPING_MS = 200;
const NO_FILTERS = { text: "", status: "", agent: "", strategy: "", mark: "" };

export function ThreadList({ catalogue, currentId }: { catalogue: Catalogue; currentId?: string }): ReactNode {
  const [typed, setTyped] = useState(NO_FILTERS);
  const [{ filters, pages }, setQuery] = useState({ filters: NO_FILTERS, pages: 1 });
  const [showsFilters, setShowsFilters] = useState(false);
  useEffect(() => {
    const timer = setTimeout(
      () => setQuery((old) => (old.filters === typed ? old : { filters: typed, pages: 1 })),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  const load = useCallback(async () => {
    const threads: ThreadRecord[] = [];
    let before: string | undefined;
    do {
      const page = await listThreads({ ...filters, before, limit: Math.min(200, pages * PAGE - threads.length) });
      threads.push(...page.threads);
      before = page.next;
    } while (before && threads.length < pages * PAGE);
    return { threads, hasMore: before !== undefined };
  }, [filters, pages]);
  const { value, problem } = usePolled(load);

  const picker = (
    key: keyof typeof NO_FILTERS,
    label: string,
    among: string[],
    nameOf?: (name: string) => string,
  ): ReactNode => (
    <Picker
      label={label}
      value={typed[key]}
      unset={t("Any")}
      among={among}
      nameOf={nameOf}
      onPick={(picked) => setTyped({ ...typed, [key]: picked })}
    />
  );

  function toggleFilters(): void {
    // A filter that cannot be seen would hide runs for no visible reason.
    if (showsFilters) setTyped({ ...NO_FILTERS, text: typed.text });
    setShowsFilters(!showsFilters);
  }

  return (
    <>
      <search className="row">
        <input
          className="field"
          type="search"
          aria-label={t("Search")}
          placeholder={t("Search")}
          maxLength={200}
          value={typed.text}
          onChange={({ target }) => setTyped({ ...typed, text: target.value })}
        />
        <button
          type="button"
          className="icon"
          aria-label={t("Filter")}
          aria-expanded={showsFilters}
          onClick={toggleFilters}
        >
          <ListFilter />
        </button>
        {showsFilters && (
          <>
            {picker("status", t("Status"), Object.keys(LOOKS), (name) => LOOKS[name as keyof typeof LOOKS].label)}
            {picker("agent", t("Agent"), namesOf(catalogue.agents))}
            {picker("strategy", t("Strategy"), [
              ...catalogue.agents.map(({ strategy }) => strategy),
              ...namesOf(catalogue.strategies),
            ])}
            {picker("mark", t("Feedback"), ["good", "bad"], (name) => (name === "good" ? t("Good") : t("Wrong")))}
            <DownloadCases agent={typed.agent} />
          </>
        )}
      </search>
      <div className="scroll">
        <Problem>{problem}</Problem>
        {value?.threads.length === 0 && (
          <p className="hint">
            {Object.values(filters).some(Boolean)
              ? t("No conversation fits.")
              : t("No runs yet. Those you start will be listed here.")}
          </p>
        )}
        {value?.threads.map((row) => (
          <RunLink
            key={row.threadId}
            run={row}
            href={hrefOf({ page: "run", runId: row.runId })}
            isCurrent={row.runId === currentId}
          />
        ))}
        {value?.hasMore && (
          <button type="button" className="more" onClick={() => setQuery({ filters, pages: pages + 1 })}>
            {t("Show more")}
          </button>
        )}
      </div>
    </>
  );
}
