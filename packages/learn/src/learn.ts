import { compareResults, type Report } from "@kangae/eval";
import { planFrom } from "./plan.js";
import { createPlaybook } from "./playbook/create.js";
import { stepsOf, type Work } from "./stages.js";
import { openTrials } from "./trials.js";
import type { Learned, LearnOptions, PlaybookData, StageResult } from "./types.js";

const correctIn = (report: Report | undefined): number | undefined => report?.candidates[0]?.correct;

/** Builds a playbook in stages, from cheap to dear, and scores each on cases that it sets aside. */
export async function learn(options: LearnOptions): Promise<Learned> {
  const plan = planFrom(options);
  const { start = { format: 1 }, agent } = options;
  createPlaybook(start);
  const trials = await openTrials(options);
  const work: Work = { options, plan, trials, bare: [] };
  const { validation } = plan;
  const isStopped = (): boolean => trials.state.status !== "complete";

  async function score(step: string, playbook: PlaybookData): Promise<Report | undefined> {
    const report = validation.length > 0 ? await trials.run({ step, cases: validation, agent, playbook }) : undefined;
    return isStopped() ? undefined : report;
  }

  const stages: StageResult[] = [];
  let playbook = start;
  let before: Report | undefined;
  let after: Report | undefined;
  for (const { stage, mustGain, propose } of stepsOf(plan)) {
    const { entries, whyNone, playbook: proposed } = await propose(work, playbook);
    if (entries === 0) {
      if (whyNone) stages.push({ stage, entries, kept: false, reason: isStopped() ? "stopped first" : whyNone });
      continue;
    }
    // A playbook that is over a limit is refused before anything is spent on scoring it.
    createPlaybook(proposed);
    if (!before) after = before = await score("scoring before", start);
    const report = await score(`scoring ${stage}`, proposed);
    const correct = correctIn(report);
    const gain = correct === undefined ? undefined : Math.round((correct - (correctIn(after) ?? 0)) * 1e6);
    const reason = objection(gain, mustGain);
    stages.push({ stage, entries, kept: !reason, correct, reason });
    if (!reason) [playbook, after] = [proposed, report];
  }

  if (!isStopped()) await trials.finish();
  const named = (report: Report, candidate: string): Report["results"] =>
    report.results.map((result) => ({ ...result, candidate }));
  const [comparison] =
    before && after && after !== before
      ? compareResults(["before", "after"], [...named(before, "before"), ...named(after, "after")])
      : [];
  const scores = { before: correctIn(before), after: correctIn(after), comparison };
  return { ...trials.state, playbook, validation: validation.map(({ id }) => id), ...scores, stages };
}

function objection(gain: number | undefined, mustGain: boolean): string | undefined {
  if (gain === undefined) return mustGain ? "it must show a gain, and was not scored" : undefined;
  if (gain < 0) return "it scored lower";
  return gain === 0 && mustGain ? "it gained nothing" : undefined;
}
