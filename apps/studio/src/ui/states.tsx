import { CircleAlert, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../language/index.js";

export function Problem({ children, onRetry }: { children: ReactNode; onRetry?(): void }): ReactNode {
  if (!children) return null;
  return (
    <div className="problem" role="alert">
      <CircleAlert />
      <div>{children}</div>
      {onRetry && (
        <button type="button" className="button small" onClick={onRetry}>
          {t("Try again")}
        </button>
      )}
    </div>
  );
}

export function Notice({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="notice">
      <TriangleAlert />
      <div>{children}</div>
    </div>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <props.icon />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="empty loading" role="status" aria-label={t("Loading")}>
      <LoaderCircle className="spin" />
    </div>
  );
}
