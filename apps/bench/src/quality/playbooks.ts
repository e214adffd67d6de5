import type { Model, Playbook } from "@kangae/core";
import { createPlaybook, learn } from "@kangae/learn";
import { react } from "@kangae/react";
import type { Task } from "./task.js";

const learned = new Map<string, Playbook>();

/** What `kangae learn` makes of the labelled train rows of the task's agent. It calls no model. */
export async function playbookFor(task: Task, train: () => Task[], model: Model): Promise<Playbook | undefined> {
  const { label, instructions, tools, output } = task;
  if (!label) return undefined;
  if (!learned.has(label.agent)) {
    const cases = train().flatMap(({ id, question, label: own }) =>
      own?.agent === label.agent ? [{ id, turns: [{ input: question, expect: own.expect }] }] : [],
    );
    if (cases.length === 0) return undefined;
    const agent = { model, strategy: react(), instructions, tools, output };
    const { playbook } = await learn({ agent, cases, stages: ["labels"], validation: 0 });
    learned.set(label.agent, createPlaybook(playbook));
  }
  return learned.get(label.agent);
}
