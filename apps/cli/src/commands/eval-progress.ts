import type { CaseResult, Progress } from "@kangae/eval";
import { printStatus } from "../view/output.js";
import { count, dollars, duration, safeLine } from "../view/text.js";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

/** A bar on a terminal, and a line for each case in a log. */
export function showProgress(): { update(progress: Progress & { step?: string }): void; clear(): void } {
  const hasBar = Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
  let startedAt = Date.now();

  function update({ done, total, reused, usd, latest, step }: Progress & { step?: string }): void {
    if (!latest) startedAt = Date.now();
    if (!latest && reused > 0)
      printStatus(`Reusing ${count(reused, "saved result")} of ${total}. --fresh starts again.`);
    if (!hasBar) {
      if (latest)
        printStatus(
          `${done}/${total} ${safeLine(`${step ?? latest.candidate}, case ${latest.caseId}: ${outcome(latest)}`)}`,
        );
      return;
    }
    const bar = "#".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "-");
    const minutesLeft = Math.ceil((((Date.now() - startedAt) / (done - reused)) * (total - done)) / 60_000);
    const parts = [
      step,
      `[${bar}] ${done}/${total}`,
      usd > 0 && dollars(usd),
      latest && `about ${minutesLeft} min left`,
    ];
    process.stderr.write(
      CLEAR_LINE +
        parts
          .filter(Boolean)
          .join("  ")
          .slice(0, (process.stderr.columns || 80) - 1),
    );
  }

  function clear(): void {
    if (hasBar) process.stderr.write(CLEAR_LINE);
  }
  return { update, clear };
}

function outcome({ score = 0, error, spent }: CaseResult): string {
  if (error) return `error (${error.code})`;
  const verdict = { 0: "wrong", 1: "right" }[score] ?? `scored ${score.toFixed(2)}`;
  return `${verdict}, ${duration(spent.seconds * 1000)}`;
}
