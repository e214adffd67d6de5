import type { RunRecord } from "@kangae/core";
import { CircleCheck, CirclePause, CircleSlash, CircleX, LoaderCircle, type LucideIcon, Split } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../language/index.js";

type Status = RunRecord["status"];

export const LOOKS: Record<Status, { label: string; tone: string; Icon: LucideIcon }> = {
  running: { label: t("Running"), tone: "accent", Icon: LoaderCircle },
  suspended: { label: t("Waiting"), tone: "warn", Icon: CirclePause },
  completed: { label: t("Completed"), tone: "good", Icon: CircleCheck },
  failed: { label: t("Failed"), tone: "bad", Icon: CircleX },
  cancelled: { label: t("Cancelled"), tone: "muted", Icon: CircleSlash },
  diverged: { label: t("Diverged"), tone: "bad", Icon: Split },
};

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { label, tone, Icon } = LOOKS[status];
  return <Icon className={status === "running" ? `${tone} spin` : tone} role="img" aria-label={label} />;
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { label, tone, Icon } = LOOKS[status];
  return (
    <span className={`badge ${tone}`} role="status">
      <Icon className={status === "running" ? "spin" : undefined} />
      {label}
    </span>
  );
}
