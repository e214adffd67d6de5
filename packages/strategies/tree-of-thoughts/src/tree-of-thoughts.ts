import { type Run, type Strategy, type StrategyInput, type StrategyOutput, userMessage } from "@kangae/core";
import { settingsFrom, type TreeOptions } from "./options.js";
import { breadthFirst, depthFirst } from "./search.js";
import { createTree, noteText } from "./tree.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  unsolved: { message: "No answer passed the check" },
  emptyFrontier: { message: "Every path reached a dead end, so this is a best-effort answer", cutShort: true },
};

/** Searches a tree of steps that the model proposes and the `judge` model scores. It uses no tools. */
export function treeOfThoughts<State = readonly string[]>(options: TreeOptions<State> = {}): Strategy {
  const settings = settingsFrom(options);
  const { problem, prompts, depth } = settings;
  const search = settings.search === "depth-first" ? depthFirst : breadthFirst;

  async function solve(run: Run, { messages }: StrategyInput): Promise<StrategyOutput> {
    const tree = createTree(run, { ...settings, messages });
    const best = await search(tree, depth);
    const path = [...best.ancestors, best];
    const steps = path.slice(1).map(({ thought }) => thought);
    function conclude(answer: string, stopReason = "answered"): StrategyOutput {
      const text = noteText(steps.join(" → ")) || "No step was kept.";
      run.note("path", { text, ids: path.map(({ id }) => id), solved: stopReason === "answered" });
      return { answer, stopReason };
    }
    if (best.answer !== undefined) return conclude(best.answer);

    const { text, truncated } = await run.generate({
      label: "answer",
      final: true,
      system: problem.instructions,
      messages: [...messages, userMessage(prompts.conclude(steps.length > 0 ? problem.describe(best.state) : ""))],
    });
    const answer = text.trim();
    const passed = (await tree.test(answer)) ?? best.passed;
    if (truncated) return conclude(answer, "outputLength");
    if (passed) return conclude(answer);
    if (steps.length < depth) return conclude(answer, "emptyFrontier");
    return conclude(answer, passed === false || problem.check ? "unsolved" : "answered");
  }

  return { name: "tree-of-thoughts", usesTools: false, stopReasons: STOP_REASONS, run: solve };
}
