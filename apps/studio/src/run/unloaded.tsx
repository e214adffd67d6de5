import { SearchX, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import type { RunView } from "../api/use-run.js";
import { t } from "../language/index.js";
import { hrefOf } from "../route.js";
import { Empty, Loading } from "../ui/states.js";

/** What stands in for a run that is not here yet, or not at all. */
export function Unloaded({ view }: { view: RunView }): ReactNode {
  if (view.isMissing) {
    return (
      <Empty icon={SearchX} title={t("There is no such run")}>
        <p>{t("It may have been deleted, or started with another API key.")}</p>
        <a className="button" href={hrefOf({ page: "new" })}>
          {t("Start a new run")}
        </a>
      </Empty>
    );
  }
  if (!view.problem) return <Loading />;
  return (
    <Empty icon={Unplug} title={t("This run cannot be loaded")}>
      <p>
        {view.problem} {t("Studio keeps trying.")}
      </p>
    </Empty>
  );
}
