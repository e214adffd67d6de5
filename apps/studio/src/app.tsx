import { Unplug } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type Catalogue, getCatalogue } from "./api/client.js";
import { useIsRefused } from "./api/key.js";
import { useLoaded } from "./api/use-loaded.js";
import { t } from "./language/index.js";
import { ComparePage } from "./pages/compare-page.js";
import { InboxPage } from "./pages/inbox-page.js";
import { KeyPage } from "./pages/key-page.js";
import { NewPage } from "./pages/new-page.js";
import { RunPage } from "./pages/run-page.js";
import { hrefOf, useRoute } from "./route.js";
import { Sidebar } from "./sidebar.js";
import { Empty, Loading } from "./ui/states.js";

export function App(): ReactNode {
  return useIsRefused() ? <KeyPage /> : <Connection />;
}

function Connection(): ReactNode {
  const { value, problem, retry } = useLoaded(getCatalogue);
  if (value) return <Workspace catalogue={value} />;
  return (
    <main className="alone">
      {problem ? (
        <Empty icon={Unplug} title={t("Studio cannot start")}>
          <p>{problem}</p>
          <button type="button" className="button" onClick={retry}>
            {t("Try again")}
          </button>
        </Empty>
      ) : (
        <Loading />
      )}
    </main>
  );
}

function Workspace({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  return (
    <div className="workspace">
      <button type="button" className="primary skip" onClick={() => main.current?.focus()}>
        {t("Skip the list of runs")}
      </button>
      <Sidebar route={route} catalogue={catalogue} />
      <main ref={main} tabIndex={-1}>
        {route.page === "new" && <NewPage catalogue={catalogue} />}
        {route.page === "inbox" && <InboxPage />}
        {route.page === "run" && (
          <RunPage key={route.runId} runId={route.runId} step={route.step} catalogue={catalogue} />
        )}
        {route.page === "compare" && <ComparePage key={hrefOf(route)} runId={route.runId} otherId={route.otherId} />}
      </main>
    </div>
  );
}
