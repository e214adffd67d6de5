import type { Limits, Model, Playbook } from "@kangae/core";
import type { Sample } from "@kangae/eval";
import { createPlaybook, type LearnOptions, learn } from "@kangae/learn";
import { react } from "@kangae/react";
import type { Task } from "./task.js";

export type Course = Pick<LearnOptions, "stages" | "validation" | "attempts">;

/**
 * Gives what `kangae learn` makes of the train rows of a task's agent, learning it on first use.
 * The model is its own teacher.
 */
export function learner(
  train: readonly Task[],
  { model, limits, ...course }: Course & { model: Model; limits: Limits },
): (task: Task) => Promise<Playbook | undefined> {
  const playbooks = new Map<string, Playbook>();

  function scorer(sample: Sample): boolean {
    const task = train.find(({ id }) => id === sample.fields.id);
    return task?.isRight({ ...sample, calls: [...sample.calls] }) === true;
  }

  return async ({ agent: name, instructions, tools, output }) => {
    if (playbooks.has(name)) return playbooks.get(name);
    const cases = train.flatMap(({ id, agent, question, expect }) =>
      agent === name && expect ? [{ id, fields: { id }, turns: [{ input: question, expect }] }] : [],
    );
    if (cases.length === 0) return undefined;
    const agent = { model, strategy: react(), instructions, tools, output };
    const learned = await learn({ ...course, agent, teacher: model, cases, scorer, limits });
    if (learned.status !== "complete") throw new Error(`Learning stopped: ${learned.error ?? learned.status}`);
    console.error(`${name}: ${JSON.stringify({ before: learned.before, stages: learned.stages })}`);
    playbooks.set(name, createPlaybook(learned.playbook));
    return playbooks.get(name);
  };
}
