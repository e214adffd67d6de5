import { dataOf } from "@kangae/timeline";
import { Repeat2 } from "lucide-react";
import type { ReactNode } from "react";
import { plural, t } from "../language/index.js";
import { Latest } from "../ui/latest.js";
import { Card, type PanelProps } from "./card.js";

export function TrialsPanel({ notes, path }: PanelProps): ReactNode {
  const trials = dataOf(notes, "evaluation");
  const lessons = new Map(dataOf(notes, "reflection").map(({ trial, text }) => [trial, text]));
  return (
    <Card icon={Repeat2} title={t("Trials")} path={path} aside={plural("{n} attempts", trials.length)}>
      <div className="card-body">
        <Latest items={trials} most={10}>
          {({ trial, text, pass, score }, position) => (
            <div key={position} className="trial">
              <span className={`letter ${pass === null ? "muted" : pass ? "good" : "bad"}`}>{trial}</span>
              <div className="stack">
                <p className="text">
                  {text}{" "}
                  {score !== null && (
                    <span className="badge muted">{t("score {n}", { n: Number(score.toFixed(2)) })}</span>
                  )}
                </p>
                {lessons.has(trial) && (
                  <p className="lesson">
                    <b>{t("Lesson")}</b> {lessons.get(trial)}
                  </p>
                )}
              </div>
            </div>
          )}
        </Latest>
      </div>
    </Card>
  );
}
