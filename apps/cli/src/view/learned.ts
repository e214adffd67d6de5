import type { Learned } from "@kangae/learn";
import { table } from "./table.js";
import { count, dollars } from "./text.js";

const STOPPED = {
  complete: [],
  errors: [],
  interrupted: ["Learning was interrupted."],
  "cost-limit": ["The cap was reached before learning was done."],
};

export function learnedLines(learned: Learned): string[] {
  const { stages, before, after, validation, modelCalls, usd } = learned;
  const score = (correct: number | undefined): string[] =>
    correct === undefined
      ? ["-", "-"]
      : [`${Number(correct.toFixed(1))}/${validation.length}`, `${((100 * correct) / validation.length).toFixed(1)}%`];
  const rows = [
    ["Stage", "Entries", "Correct", "Accuracy", "Kept"],
    ...(before === undefined ? [] : [["before", "", ...score(before), ""]]),
    ...stages.map(({ stage, entries, correct, kept, reason }) => [
      stage,
      String(entries),
      ...score(correct),
      kept ? "yes" : `no: ${reason}`,
    ]),
    ...(after === undefined ? [] : [["after", "", ...score(after), ""]]),
  ];
  const wantsNoTools = stages.some(({ stage, kept, correct }) => stage === "answers" && !kept && correct === undefined);
  return [
    table(rows),
    "",
    ...STOPPED[learned.status],
    ...verdict(learned),
    ...(wantsNoTools
      ? ["An answer with no call can teach an agent to skip its tools. If the task needs none, add --tools none."]
      : []),
    `${count(modelCalls, "model call")}${usd ? `, ${dollars(usd)}` : ""}.`,
  ];
}

function verdict({ status, stages, validation, before, after, comparison }: Learned): string[] {
  if (!stages.some(({ kept }) => kept)) return status === "complete" ? ["Nothing gained."] : [];
  if (validation.length === 0) return ["No row was set aside, so the gain is not measured."];
  if (before === undefined || after === undefined || !comparison) return ["The gain is not measured."];
  const rows = `${count(validation.length, "row")} set aside`;
  if (after <= before) return [`Nothing gained on the ${rows}.`];
  const { first, wins, losses, p, withinNoise } = comparison;
  const [better, worse] = first === "after" ? [wins, losses] : [losses, wins];
  const chance = p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
  return [
    `Better on ${better} and worse on ${worse} of the ${rows}, ${withinNoise ? "which is within noise" : "which is more than noise"} (${chance}).`,
  ];
}
