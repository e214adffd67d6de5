import { assistantMessage, examplesFor, type Message, type ToolSpec, userMessage } from "@kangae/core";
import { ANSWERS, CALLS, DECISIONS, GOAL, PLANS, QUESTION } from "./examples.js";
import { isPending, NO_TOOL, type Proposed, type Step } from "./plan.js";

/** The `…Examples` are worked turns, for small models only. */
export interface PlanExecutePrompts {
  planner(tools: readonly ToolSpec[]): string;
  plannerExamples(tools: readonly ToolSpec[]): readonly Message[];
  /** An earlier step, as the executor sees it. These go between the thread and `step`. */
  result(step: Step): string;
  /** The executor's task. A reply that starts with `FAILED:` goes to the replanner. */
  step(work: { request: string; goal: string; step: Step; earlier: readonly Step[] }): string;
  /** Asks for a written thought before a step's call. A model that reasons natively is not sent it. */
  scratchpad: string;
  stepExamples(tools: readonly ToolSpec[]): readonly Message[];
  /** Asks for the arguments of a call that the executor left out. `task` is what `step` wrote. */
  missedCall(task: string, tool: ToolSpec): string;
  replanner(tools: readonly ToolSpec[]): string;
  replannerExamples(tools: readonly ToolSpec[]): readonly Message[];
  progress(goal: string, steps: readonly Step[]): string;
  rejection(reason: string): string;
  invalidPlan(problem: string): string;
  /** Goes before `progress` and `answer` once anything has been written. `calls` has a line for each write. */
  writes(calls: string): string;
  answer(steps: readonly Step[]): string;
  answerExamples(): readonly Message[];
}

function toolLine({ name, description, inputSchema: { $schema: _, ...input }, outputSchema }: ToolSpec): string {
  const returns = outputSchema ? ` Returns: ${JSON.stringify(outputSchema)}` : "";
  return `- ${name}: ${description} Arguments: ${JSON.stringify(input)}${returns}\n`;
}

function wording({ step, input = {}, called = JSON.stringify(input) }: Proposed & Pick<Step, "called">): string {
  return called === "{}" ? step : `${step} ${called}`;
}

function line(step: Step): string {
  return `${step.number}. [${step.status}] ${wording(step)}${step.result === undefined ? "" : `\n   Result: ${step.result}`}`;
}

function task({ step }: { step: Proposed }): string {
  return `Do only the next step${step.tool === NO_TOOL ? ", and state its result" : `, using ${step.tool}`}. Never invent a result. If you cannot do it, or the results so far make it wrong or pointless, reply "FAILED:" and why.\nStep: ${wording(step)}`;
}

function progress(goal: string, steps: readonly Step[]): string {
  const last = steps.findLast((step) => !isPending(step));
  const left = steps.some(isPending) ? "More steps are pending." : "No step is pending.";
  const state = last?.status === "failed" ? "The last step failed." : left;
  return `Goal: ${goal}\n${steps.map(line).join("\n")}\n\nNew steps would start at ${(last?.number ?? 0) + 1}. ${state}`;
}

function answer(steps: readonly Step[]): string {
  return `Work done for my request:\n${steps.map(line).join("\n")}\n\nAnswer the request from these results, in the language I first used. Say plainly if something failed or was not done.`;
}

export function defaultPrompts(parallel: boolean): PlanExecutePrompts {
  const rules = (tools: readonly ToolSpec[]): string =>
    [
      `Each step is one action with one tool. ${parallel ? 'In "needs", list the steps that must finish first; the others run at the same time.' : "Steps run in order."} Use as few as you can, with none for writing the answer, and write in the language of the request.`,
      'Put the tool\'s arguments in "input" only if you know them now. An argument may be "{result-1}", the result of step 1, or a field of it, as in "{result-1.items[0].id}". Leave "input" out if a result must be read first.',
      `Tools:\n${tools.map(toolLine).join("")}- ${NO_TOOL}: a step of thinking or writing, or one that needs several tools.`,
    ].join("\n\n");
  const inForm = (plan: Proposed[], first: number): Proposed[] =>
    plan.map(({ step, tool, needs = [], input }, index) =>
      parallel ? { number: first + index, step, tool, needs, input } : { step, tool, input },
    );
  const turn = (question: string, reply: object): Message[] => [
    userMessage(question),
    assistantMessage(JSON.stringify(reply)),
  ];

  return {
    planner: (tools) =>
      `Plan the user's latest request. State the goal, work back from it to what must be found or done first, and list the steps.\n\n${rules(tools)}`,
    plannerExamples(tools: readonly ToolSpec[]): Message[] {
      const usable = examplesFor(tools, PLANS);
      // The empty plan alone would teach it never to plan.
      if (usable.every(({ steps }) => steps.length === 0)) return [];
      return usable.flatMap(({ request, goal, steps }) => turn(request, { goal, plan: inForm(steps, 1) }));
    },
    result: line,
    step: task,
    scratchpad: "Before you call the tool, say in one sentence what you know and what you need.",
    stepExamples: (tools) =>
      examplesFor(tools, CALLS).flatMap(
        ({ request, earlier, steps: [step], thought, input, result }, index): Message[] => {
          const [id, name] = [`example_${index}`, step.tool];
          return [
            userMessage([request, ...earlier.map(line), task({ step })].join("\n\n")),
            {
              role: "assistant",
              content: [
                { type: "text", text: thought },
                { type: "tool-call", id, name, input },
              ],
            },
            { role: "tool", callId: id, name, content: [{ type: "text", text: result }] },
          ];
        },
      ),
    missedCall: (text, { name, description }) =>
      `${text}\n\nThe tool ${name}: ${description}\nWrite the arguments of the call to ${name} that this step needs.`,
    replanner: (tools) =>
      [
        "You are checking the progress of a plan. Give a one-sentence reason, in the language of the request, and a decision:",
        '- "finish": the results are enough to answer, or nothing more can help.\n- "continue": the pending steps are still right.\n- "revise": a step failed, or a result changes what is needed. Put only the steps still to do in "plan". To run a finished step once more, give it "again": true.',
        rules(tools),
      ].join("\n\n"),
    replannerExamples: () =>
      DECISIONS.flatMap(({ steps, plan, ...reply }) =>
        turn(`${QUESTION}\n\n${progress(GOAL, steps)}`, { ...reply, plan: plan && inForm(plan, 2) }),
      ),
    progress,
    rejection: (reason) => `I do not accept that plan: ${reason}\nWrite a new one.`,
    invalidPlan: (problem) => `That plan cannot run. ${problem} Write it again, corrected.`,
    writes: (calls) => `These calls have changed things, whatever the steps report. Do not make them again:\n${calls}`,
    answer,
    answerExamples: () =>
      ANSWERS.flatMap(({ steps, reply }) => [userMessage(`${QUESTION}\n\n${answer(steps)}`), assistantMessage(reply)]),
  };
}
