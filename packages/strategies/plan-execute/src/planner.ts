import { assistantMessage, type Json, type Message, type Run, userMessage } from "@kangae/core";
import type { Settings } from "./options.js";
import {
  isPending,
  isRepeat,
  link,
  NO_TOOL,
  type Proposal,
  type Proposed,
  proposalOf,
  proposalSchema,
  type Step,
} from "./plan.js";

/** One or two repeats at the end may be a check on the work before them. */
const LEAST_LOOP = 3;

export type Plan = { goal: string; steps: Step[] };

/** `plan` is the one that was given if it stands, and is left out when no more is to be done. */
type Verdict = { plan?: Plan; stopReason?: string };

/** Asks for the first plan, or what to do about `current`. One that cannot run, or is turned down, goes back. */
export async function consultPlanner(
  run: Run,
  settings: Settings,
  request: readonly Message[],
  { current, mayRevise = true }: { current?: Plan; mayRevise?: boolean } = {},
): Promise<Verdict> {
  const { prompts, parallel, maxReplans, review } = settings;
  const messages = [...request];
  let stopReason: string | undefined;
  for (let attempt = 0; attempt <= maxReplans; attempt++) {
    const { output } = await run.generate<Proposal>({
      model: "planner",
      label: current ? "replan" : "plan",
      system: (current ? prompts.replanner : prompts.planner)(run.tools),
      examples: (current ? prompts.replannerExamples : prompts.plannerExamples)(run.tools),
      messages,
      output: proposalSchema(run, settings, Boolean(current)),
    });
    const { goal = current?.goal ?? "", decision, reason, plan = [] } = output;
    if (decision) run.note("replan", { decision, reason, text: `${decision}. ${reason}` });
    if (decision === "finish") return {};
    if (decision === "continue") return { plan: current };
    messages.push(assistantMessage(JSON.stringify(output)));

    const steps = link(run, current?.steps ?? [], withoutLoop(run, plan, settings), parallel);
    if (typeof steps === "string") {
      run.note("invalid plan", { text: steps });
      messages.push(userMessage(prompts.invalidPlan(steps)));
      stopReason = "invalidPlan";
      continue;
    }
    if (!steps.some(isPending)) return {};
    const wording = (list: Step[]): string => JSON.stringify(proposalOf(list, parallel));
    if (current && wording(steps) === wording(current.steps)) return { plan: current };
    if (!mayRevise) return { stopReason: "replans" };
    const reviewed = review ? await askPerson(run, settings, { goal, steps }) : { goal, steps };
    if (typeof reviewed === "object") return { plan: reviewed };
    stopReason = "planRejected";
    if (!reviewed) break;
    messages.push(userMessage(prompts.rejection(reviewed)));
  }
  return { stopReason };
}

/** A planner in a loop writes the same steps until `maxSteps` stops it. The repeats of a shorter plan are meant. */
function withoutLoop(run: Run, plan: Proposed[], { maxSteps }: Settings): Proposed[] {
  if (plan.length < maxSteps) return plan;
  const kept = plan.findLastIndex((step, index) => plan.findIndex((other) => isRepeat(run, other, step)) === index) + 1;
  if (plan.length - kept < LEAST_LOOP) return plan;
  run.note("loop", {
    text: `The plan repeated itself up to maxSteps, so its last ${plan.length - kept} steps were left out.`,
  });
  return plan.slice(0, kept);
}

/** The plan as approved or edited, or the reason for turning it down. After an edit that cannot run, it asks again. */
async function askPerson(run: Run, { parallel, maxSteps }: Settings, { goal, steps }: Plan): Promise<Plan | string> {
  const fields = parallel ? "number, step, tool, needs, input" : "step, tool, input";
  const form = `The edit must be { goal, plan: [{ ${fields} }] }, with known tools and at most ${maxSteps} steps.`;
  for (let problem = ""; ; ) {
    const review = { goal, plan: proposalOf(steps, parallel) };
    const { approve, reason = "", input } = await run.ask({ prompt: `${problem} Run this plan?`.trim(), review });
    if (!approve) return reason;
    if (input === undefined) return { goal, steps };
    const edited = editedSteps(run, input, parallel);
    const fits = Array.isArray(edited) && edited.length <= maxSteps;
    const linked = fits ? link(run, steps, edited, parallel) : typeof edited === "string" ? `${edited} ${form}` : form;
    if (typeof linked !== "string") return { goal: String(Object(input).goal ?? goal), steps: linked };
    problem = linked;
  }
}

/** The steps, or what is wrong with the first that cannot run. Nothing, if the edit is no plan at all. */
function editedSteps({ tools }: Run, edit: Json, parallel: boolean): Proposed[] | string | undefined {
  const list: unknown = Array.isArray(edit) ? edit : Object(edit).plan;
  if (!Array.isArray(list)) return undefined;
  // A person who lists a step means it to run.
  const steps = list.map((item): Proposed => {
    const { number, step = item, tool = NO_TOOL, needs = [], input } = Object(item);
    return { step, tool, input, again: true, ...(parallel && { number, needs }) };
  });
  const names = [...tools.map(({ name }) => name), NO_TOOL];
  function problemOf({ number, step, tool, needs, input = {} }: Proposed): string | undefined {
    if (typeof step !== "string") return 'needs text as its "step"';
    if (!names.includes(tool)) return `has the tool ${JSON.stringify(tool)}, which is none of ${names.join(", ")}`;
    if (parallel && !(Number.isInteger(number) && Array.isArray(needs)))
      return 'needs a "number" and a list of "needs"';
    return input?.constructor === Object ? undefined : 'needs an object as its "input"';
  }
  const bad = steps.findIndex(problemOf);
  return bad < 0 ? steps : `Step ${bad + 1} ${problemOf(steps[bad] as Proposed)}.`;
}
