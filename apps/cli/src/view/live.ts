import { styleText } from "node:util";
import type { RunEvent } from "@kangae/core";
import { createLogUpdate } from "log-update";
import wrapAnsi from "wrap-ansi";
import { createEventWriter, type Progress } from "./events.js";
import { checklist, planOf } from "./notes.js";
import { withProgramsFolded } from "./programs.js";
import { safeLine, safeText } from "./text.js";

type Style = Parameters<typeof styleText>[0];

const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
/** More than a screen can show. */
const MAX_STREAMED_LENGTH = 8000;
const STYLES: [start: string, Style][] = [
  ["Action", "cyan"],
  ["Error", "red"],
  ["Warning", "yellow"],
  ["Stopping", "yellow"],
  ["Changed", "yellow"],
  ["Restart", "yellow"],
  ["Hook", "yellow"],
  ["Plan", "bold"],
  ["  [x]", "green"],
  ["  [!]", "red"],
  ["  [>]", "cyan"],
];

function paint(style: Style, text: string): string {
  return process.stderr.hasColors() ? styleText(style, text, { validateStream: false }) : text;
}

function painted(line: string): string {
  return paint(STYLES.find(([start]) => line.replace(/^│ /, "").startsWith(start))?.[1] ?? "dim", line);
}

/** Finished lines scroll up. Below them, redrawn in place, are the plan's checklist and the text that is arriving. */
export function createLiveProgress(): Progress {
  const redraw = createLogUpdate(process.stderr, { showCursor: true });
  const linesOf = withProgramsFolded(createEventWriter());
  const calls = new Map<string, { label: string; type?: string; text: string }>();
  let plan: string[] = [];
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    const [first, ...others] = calls.values();
    // With nothing in flight the screen is left alone, so that a model's download can draw its own bar.
    if (!first && plan.length === 0) {
      redraw.clear();
      return;
    }
    const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
    const status = first
      ? [paint("dim", `${frame} ${first.label}${others.length > 0 ? ` and ${others.length} more` : ""}`)]
      : [];
    const text = safeText(first?.text ?? "")
      .trim()
      .replaceAll("\t", "  ");
    const { columns, rows } = process.stderr;
    const wrap = (lines: string[]): string[] =>
      lines.flatMap((line) => wrapAnsi(line, columns || 80, { hard: true, trim: false }).split("\n"));
    // Lines that scroll off the top cannot be erased, so the region is kept shorter than the screen.
    const height = Math.max(4, (rows || 24) - 3);
    const top = wrap(plan.map(painted)).slice(-Math.ceil(height / 2));
    const streamed = text
      ? wrap([first?.type === "reasoning" ? paint("dim", text) : text]).slice(top.length - height)
      : [];
    redraw([...top, ...streamed, ...status].join("\n"));
  }

  function print(lines: string[]): void {
    if (lines.length === 0) return;
    redraw.clear();
    process.stderr.write(`${lines.map(painted).join("\n")}\n`);
  }

  function onEvent(event: RunEvent): void {
    timer ??= setInterval(draw, FRAME_MS).unref();
    if (!("seq" in event)) {
      const call = calls.get(event.id);
      if (!call) return;
      const earlier = call.type === event.type ? call.text.slice(-MAX_STREAMED_LENGTH) : "";
      Object.assign(call, { type: event.type, text: event.type === "reset" ? "" : earlier + event.text });
      return;
    }
    if (event.type === "model-call") calls.set(event.id, { label: safeLine(event.label ?? "thinking", 40), text: "" });
    if (event.type === "tool-call") calls.set(event.id, { label: safeLine(event.name, 64), text: "" });
    if (event.type === "model-result" || event.type === "tool-result") calls.delete(event.id);
    const revised = event.type === "note" ? planOf(event) : undefined;
    if (revised) plan = checklist(revised);
    else print(linesOf(event));
  }

  return {
    onEvent,
    notice: (message) => print([safeText(message)]),
    pause(): void {
      clearInterval(timer);
      timer = undefined;
      calls.clear();
      redraw.clear();
      print(plan);
      plan = [];
    },
  };
}
