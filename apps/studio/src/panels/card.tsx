import type { Note, Timeline } from "@kangae/timeline";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export interface PanelProps {
  notes: readonly Note[];
  path: string;
  timeline: Timeline;
  isRunning: boolean;
}

interface Props {
  icon: LucideIcon;
  title: string;
  path?: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Card({ icon: Icon, title, path, aside, children }: Props): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <header>
        <Icon className="accent" />
        <h2>{title}</h2>
        {path?.includes("/") && <code className="scope">{path}</code>}
        <div className="aside">{aside}</div>
      </header>
      {children}
    </section>
  );
}
