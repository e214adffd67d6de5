import { hash } from "node:crypto";
import type { NearestEntries, Playbook } from "@kangae/core";
import { asQuestion, taskKey } from "../text.js";
import type { Example, PlaybookData } from "../types.js";
import { checkPlaybook, checkSize } from "./check.js";
import { best, keywordScorer } from "./rank.js";

export const DEFAULT_MAX_TOKENS = 800;
const DEFAULT_MAX_EXAMPLES = 16;
/** An example on another subject still shows the form of the work, so a task that is near to none gets this many. */
const LEAST_EXAMPLES = 3;

/** A playbook for `createAgent`, from what its file holds. */
export function createPlaybook(data: PlaybookData): Playbook {
  return playbookFrom(data, { hidesOwn: false });
}

/** With `hidesOwn`, no task is shown its own solution, so that the rows that were learned from can still fail. */
export function playbookFrom(data: PlaybookData, { hidesOwn }: { hidesOwn: boolean }): Playbook {
  checkPlaybook(data, () => "The playbook");
  const {
    maxTokens = DEFAULT_MAX_TOKENS,
    maxExamples = DEFAULT_MAX_EXAMPLES,
    instructions = "",
    lessons = [],
    examples = [],
  } = data;
  const content = JSON.stringify([maxTokens, maxExamples, instructions, lessons, examples, hidesOwn]);
  checkSize(Buffer.byteLength(content), "The playbook");
  const scoreExamples = keywordScorer(examples.map(({ question }) => question));
  const scoreLessons = keywordScorer(lessons);
  const keys = examples.map(taskKey);

  function nearest(task: string, { tools, vars }: Parameters<Playbook["nearest"]>[1]): NearestEntries {
    const question = asQuestion(task);
    const key = taskKey({ question, seed: vars.seed });
    const scores = scoreExamples(question);
    const at = (index: number): Example => examples[index] as Example;
    const isUsable = (index: number): boolean =>
      !(hidesOwn && keys[index] === key) && (at(index).calls ?? []).every(({ tool }) => tools.has(tool));
    const near = best(scores, maxExamples, (index) => scores[index] !== 0 && isUsable(index));
    // A bare answer to another question would only teach an agent to do without its tools.
    const showsForm = (index: number): boolean => tools.size === 0 || Boolean(at(index).calls?.length);
    const lacking = Math.max(0, Math.min(LEAST_EXAMPLES, maxExamples) - near.length);
    const chosen = [
      ...near,
      ...best(scores, lacking, (index) => scores[index] === 0 && showsForm(index) && isUsable(index)),
    ];
    return {
      lessons: best(scoreLessons(question), lessons.length, () => true).map((index) => ({
        id: `#${index + 1}`,
        text: lessons[index] as string,
      })),
      examples: chosen.map((index) => {
        const { id = `#${index + 1}`, question, calls, answer } = at(index);
        return { id, question, calls, answer };
      }),
      holdsTask: chosen.some((index) => keys[index] === key) || undefined,
    };
  }

  return {
    version: hash("sha256", content, "hex").slice(0, 16),
    maxTokens,
    instructions: instructions.trim() || undefined,
    nearest,
  };
}
