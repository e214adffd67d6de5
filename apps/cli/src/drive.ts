import type { Answers, Question, ResumeOptions, RunResult } from "@kangae/core";
import { askInPlace, canAskInPlace } from "./ask.js";
import { EXIT } from "./exit.js";
import { commandLine } from "./invocation.js";
import type { Session } from "./session.js";
import { printJson, printLine, printProblem, printStatus } from "./view/output.js";
import { questionLines, sourceLines, stopLines, usageLine } from "./view/summary.js";

export interface DriveFlags {
  yes?: boolean;
  json?: boolean;
  quiet?: boolean;
  strict?: boolean;
  owner?: string;
  actor?: string;
}

/** Takes a run as far as it can go here: `--yes` and a person at the terminal answer what they can. */
export async function drive(
  session: Session,
  flags: DriveFlags,
  start: (options: ResumeOptions) => Promise<RunResult>,
): Promise<RunResult> {
  let result = await untilInterrupted(session, flags, start);
  while (result.status === "suspended") {
    const { runId, questions } = result;
    const answers = await gatherAnswers(questions, flags);
    if (Object.keys(answers).length === 0) break;
    result = await untilInterrupted(session, flags, (options) => session.agent.resume(runId, answers, options));
  }
  return result;
}

async function untilInterrupted(
  { progress }: Session,
  { yes, strict, owner, actor }: DriveFlags,
  start: (options: ResumeOptions) => Promise<RunResult>,
): Promise<RunResult> {
  const controller = new AbortController();
  const interrupt = (): void => (controller.signal.aborted ? process.exit(EXIT.cancelled) : controller.abort());
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await start({ signal: controller.signal, onEvent: progress.onEvent, approveAll: yes, strict, owner, actor });
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    progress.pause();
  }
}

async function gatherAnswers(questions: Question[], { json }: DriveFlags): Promise<Answers> {
  const answers: Answers = {};
  for (const question of !json && canAskInPlace() ? questions : []) {
    const answer = await askInPlace(question);
    if (answer === undefined) return {};
    answers[question.id] = answer;
  }
  return answers;
}

/** Prints the answer on stdout and everything else on stderr, and gives the exit status. */
export function reportResult(session: Session, flags: DriveFlags, result: RunResult): number {
  const { status, stopReason, answer, output, error, runId } = result;
  // A script that asked for a value would take prose on stdout for one.
  const lacksOutput = session.hasOutput && status === "completed" && output === undefined;
  if (flags.json) printJson(result);
  else if (output !== undefined) printJson(output);
  else if (answer) (session.hasOutput ? printStatus : printLine)(answer);

  const hasOwnStore = session.agent.store !== session.project.store;
  const storeFlags = hasOwnStore
    ? ["--config", session.project.configFile ?? "", "--agent", session.selection.agent ?? ""]
    : [];
  const resume = (...args: string[]): string => commandLine("resume", runId, ...storeFlags, ...args);
  if (!flags.json) for (const line of sourceLines(result, flags.quiet)) printStatus(line);
  for (const line of stopLines(result)) printStatus(line);
  if (error) printProblem(error.message);
  if (lacksOutput) printProblem(`The run stopped (${stopReason}) before it had an answer that fits the output schema.`);
  for (const question of result.questions) printStatus(questionLines(question, resume).join("\n"));
  // A run that failed before it did anything is better started again, and its error stays the one line.
  const hasWork = result.usage.inputTokens + result.usage.toolCalls > 0;
  const mayGoOn = hasWork && error?.code !== "answer_denied";
  if (status === "cancelled" || (status === "failed" && mayGoOn)) printStatus(`To go on from here: ${resume()}`);
  if (!flags.quiet && (hasWork || status !== "failed")) session.progress.notice(usageLine(result));
  return lacksOutput ? EXIT.failed : EXIT[status];
}
