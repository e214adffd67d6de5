import type { Timeline } from "@kangae/timeline";
import type { ReactNode } from "react";
import { t } from "../language/index.js";
import { Latest } from "../ui/latest.js";
import { Notice } from "../ui/states.js";

/** What a deploy did to the run while it was paused. */
export function Changes({ timeline }: { timeline: Timeline }): ReactNode {
  const changes = timeline.rows.flatMap((row) => {
    const event = row.kind === "event" ? row.event : undefined;
    if (event?.type === "drift") return [{ title: t("The agent changed during this run."), text: event.description }];
    if (event?.type !== "restart") return [];
    return [{ title: t("The strategy started again from the calls so far."), text: event.reason }];
  });
  return (
    <Latest items={changes} most={3}>
      {({ title, text }, position) => (
        <Notice key={position}>
          <b>{title}</b> {text}
        </Notice>
      )}
    </Latest>
  );
}
