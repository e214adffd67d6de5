import { dataOf, noteText } from "@kangae/timeline";
import { Flag, NotebookText } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../language/index.js";
import { Latest } from "../ui/latest.js";
import { LongText } from "../ui/long-text.js";
import { Card, type PanelProps } from "./card.js";

export function NotesPanel({ notes }: PanelProps): ReactNode {
  return (
    <Card icon={NotebookText} title={t("Notes")}>
      <div className="card-body">
        <Latest items={notes} most={12}>
          {(note) => (
            <div key={note.seq} className="note">
              <span className="badge muted">{note.name}</span>
              <LongText text={noteText(note)} />
            </div>
          )}
        </Latest>
      </div>
    </Card>
  );
}

export function EpisodesPanel({ notes }: PanelProps): ReactNode {
  return (
    <Card icon={Flag} title={t("Episodes")}>
      <div className="card-body">
        <Latest items={dataOf(notes, "episode")} most={10}>
          {({ text, reward, done }, position) => (
            <div key={position} className="note">
              <span className={`badge ${done && reward > 0 ? "good" : "muted"}`}>
                {t("reward {reward}", { reward: String(reward) })}
              </span>
              <LongText text={text} />
            </div>
          )}
        </Latest>
      </div>
    </Card>
  );
}
