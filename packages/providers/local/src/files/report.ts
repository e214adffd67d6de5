const barWidth = 20;
const clearLine = "\r\x1b[K";
const verbs = { download: "Downloading", import: "Importing" };

/** Counted in bytes. The last report of a stage has `done` equal to `total`. */
export interface ModelProgress {
  stage: "download" | "import";
  model: string;
  done: number;
  total: number;
}

interface Reporter {
  onNotice(message: string): void;
  onProgress(progress: ModelProgress): void;
}

interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** A terminal gets one line that is redrawn. A log gets a line for each fifth of the work. */
export function stderrReporter(output: Output): Reporter {
  let lastShown = "";

  function onProgress({ stage, done, total }: ModelProgress): void {
    const percent = Math.floor((100 * done) / total);
    const step = `${stage} ${output.isTTY ? percent : Math.floor(percent / 20)}`;
    if (step === lastShown) return;
    lastShown = step;

    const amount = `${percent}% of ${formatBytes(total)}`;
    if (!output.isTTY) {
      output.write(`${verbs[stage]}: ${amount}\n`);
      return;
    }
    const bar = "#".repeat(Math.floor((barWidth * percent) / 100)).padEnd(barWidth, "-");
    // A line that wraps cannot be redrawn.
    const line = `${verbs[stage]} [${bar}] ${amount}`.slice(0, (output.columns || 80) - 1);
    output.write(`${clearLine}${line}${done === total ? "\n" : ""}`);
  }

  function onNotice(message: string): void {
    output.write(`${output.isTTY ? clearLine : ""}${message}\n`);
  }

  return { onNotice, onProgress };
}
