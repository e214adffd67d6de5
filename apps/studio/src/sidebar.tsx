import { Inbox, Keyboard, LogOut, Menu, Plus, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Catalogue, listRuns } from "./api/client.js";
import { apiKey, setApiKey } from "./api/key.js";
import { usePolled } from "./api/use-polled.js";
import { t } from "./language/index.js";
import logo from "./logo.svg";
import { goTo, hrefOf, type Route } from "./route.js";
import { ThreadList } from "./run/thread-list.js";
import { Dialog } from "./ui/dialog.js";
import { ThemeSwitch } from "./ui/theme-switch.js";
import { useShortcut } from "./ui/use-shortcut.js";

const SHORTCUTS = {
  n: t("Start a new run"),
  i: t("Open the inbox"),
  "/": t("Write a message"),
  "Shift Enter": t("Add a line to it"),
  s: t("Go to the steps"),
  "↑ ↓ Home End": t("Move through them"),
  Enter: t("Open a step"),
  f: t("Fork from the open step"),
  c: t("Compare with another run"),
  Esc: t("Close, or leave a text box"),
};

export function Sidebar({ route, catalogue }: { route: Route; catalogue: Catalogue }): ReactNode {
  // In a narrow window the list is a drawer.
  const [isOpen, setOpen] = useState(false);
  const [showsKeys, setShowsKeys] = useState(false);
  useShortcut("n", () => goTo({ page: "new" }));
  useShortcut("i", () => goTo({ page: "inbox" }));
  useShortcut("?", () => setShowsKeys(true));
  useEffect(() => {
    const closeOnLink = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest("a")) setOpen(false);
    };
    document.addEventListener("click", closeOnLink);
    return () => document.removeEventListener("click", closeOnLink);
  }, []);

  function forgetKey(): void {
    setApiKey(undefined);
    location.reload();
  }

  return (
    <nav className="sidebar" aria-label={t("Runs")} data-open={isOpen}>
      <div className="brand">
        <img src={logo} alt="" />
        <b>Kangae</b> <span className="muted">Studio</span>
        <button
          type="button"
          className="icon"
          aria-label={t("Runs")}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? <X /> : <Menu />}
        </button>
      </div>
      <div className="drawer">
        <a className="button new-run" href={hrefOf({ page: "new" })}>
          <Plus /> {t("New run")} <kbd>n</kbd>
        </a>
        <InboxLink isCurrent={route.page === "inbox"} />
        <ThreadList catalogue={catalogue} currentId={route.page === "run" ? route.runId : undefined} />
        <footer>
          <ThemeSwitch />
          {apiKey() && (
            <button type="button" className="icon" aria-label={t("Forget the API key")} onClick={forgetKey}>
              <LogOut />
            </button>
          )}
          <button
            type="button"
            className="icon"
            aria-label={t("Keyboard shortcuts")}
            onClick={() => setShowsKeys(true)}
          >
            <Keyboard />
          </button>
        </footer>
      </div>
      {showsKeys && (
        <Dialog title={t("Keyboard shortcuts")} onClose={() => setShowsKeys(false)}>
          <dl className="shortcuts">
            {Object.entries(SHORTCUTS).map(([keys, meaning]) => (
              <div key={keys}>
                <dt>{meaning}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </nav>
  );
}

const MOST_COUNTED = 99;
const listWaiting = (): ReturnType<typeof listRuns> => listRuns({ status: "suspended", limit: MOST_COUNTED });

function InboxLink({ isCurrent }: { isCurrent: boolean }): ReactNode {
  const { runs = [], next } = usePolled(listWaiting).value ?? {};
  return (
    <a className="inbox-link" href={hrefOf({ page: "inbox" })} aria-current={isCurrent ? "page" : undefined}>
      <Inbox /> {t("Inbox")}
      {runs.length > 0 && <span className="badge warn">{`${runs.length}${next ? "+" : ""}`}</span>}
    </a>
  );
}
