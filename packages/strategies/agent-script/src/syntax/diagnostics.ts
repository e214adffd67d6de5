import { MAX_DIAGNOSTICS } from "../limits.js";
import { printable, safeLine } from "../text.js";

const EXCERPT_WIDTH = 120;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{1f300}-\u{3ffff}]/gu;

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  /** A script with an error does not load. */
  severity: "error" | "warning";
  code: string;
  message: string;
  suggestion: string;
  sourceLine: string;
}

/** A function puts off the search for a similar name, which is wasted on a problem that is not kept. */
export type Suggestion = string | (() => string);

export interface Report {
  error(at: Position, code: string, message: string, suggestion: Suggestion): void;
  warn(at: Position, code: string, message: string, suggestion: Suggestion): void;
  /** The result of `read`, or nothing when it fails with a syntax error, which is then reported. */
  attempt<Value>(read: () => Value): Value | undefined;
  /** No more errors are being kept, so there is no use in looking for them. */
  isFull(): boolean;
  diagnostics(): Diagnostic[];
}

type SyntaxProblem = Error & { at: Position; suggestion: Suggestion };

/** Abandons the line that is being read. `Report.attempt` catches it. */
export function syntaxError(at: Position, message: string, suggestion: Suggestion): SyntaxProblem {
  return Object.assign(new Error(message), { at, suggestion });
}

export function createReport(lines: readonly string[]): Report {
  const found: Diagnostic[] = [];
  const counts = { error: 0, warning: 0 };
  const brokenLines = new Set<number>();

  function reporter(severity: Diagnostic["severity"]): Report["error"] {
    return ({ line, column }, code, message, suggestion) => {
      // A second syntax error on a line is nearly always an echo of the first.
      if (code === "syntax" && brokenLines.has(line)) return;
      if (code === "syntax") brokenLines.add(line);
      if (++counts[severity] > MAX_DIAGNOSTICS + 1) return;
      const overflow = {
        code: "too_many_problems",
        message: `There are more than ${MAX_DIAGNOSTICS} ${severity}s, and the rest are not shown.`,
        suggestion: "Mend these, then check the file again.",
      };
      const advice = typeof suggestion === "string" ? suggestion : suggestion();
      const problem = { code, message: safeLine(message, 400), suggestion: safeLine(advice, 400) };
      const sourceLine = lines[line - 1] ?? "";
      found.push({ severity, line, column, ...(counts[severity] > MAX_DIAGNOSTICS ? overflow : problem), sourceLine });
    };
  }

  const error = reporter("error");
  return {
    error,
    warn: reporter("warning"),
    attempt<Value>(read: () => Value): Value | undefined {
      try {
        return read();
      } catch (thrown) {
        const { at, message, suggestion } = thrown as SyntaxProblem;
        if (!at) throw thrown;
        error(at, "syntax", message, suggestion);
        return undefined;
      }
    },
    isFull: () => counts.error > MAX_DIAGNOSTICS,
    diagnostics: () => found.toSorted((a, b) => a.line - b.line || a.column - b.column),
  };
}

/** A diagnostic as plain text: where and what, the source line with a caret under the place, and the suggestion. */
export function formatDiagnostic(diagnostic: Diagnostic, file: string): string {
  const { severity, line, column, code, message, suggestion, sourceLine } = diagnostic;
  const from = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
  const shown = (end: number): string => printable(sourceLine.slice(from, end).replaceAll("\t", "   ").toWellFormed());
  const caret = " ".repeat(shown(column - 1).replace(WIDE, "  ").length);
  const margin = " ".repeat(String(line).length);
  return [
    `${printable(file)}:${line}:${column}: ${severity}: ${message} [${code}]`,
    `  ${line} | ${shown(from + EXCERPT_WIDTH)}`,
    `  ${margin} | ${caret}^`,
    `  ${margin} = ${suggestion}`,
  ].join("\n");
}
