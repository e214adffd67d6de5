import { type Run, textOf } from "@kangae/core";
import { clip, oneLine } from "@kangae/core/helpers";
import { type Asking, askThoughts, askValue, askVotes } from "./ask.js";

const MAX_NOTE_LENGTH = 300;

export interface Node<State> {
  id: number;
  /** The nodes from the root to this one's parent. */
  ancestors: readonly Node<State>[];
  thought: string;
  state: State;
  /** Set once the state is complete. */
  answer?: string;
  /** What a check in code said. Nothing, when there is none or it cannot tell. */
  passed?: boolean;
  score?: number;
}

export interface Tree<State> {
  root: Node<State>;
  /** Expands and judges, and returns the children worth going on with, best first. A proved solution comes alone. */
  grow(parents: readonly Node<State>[]): Promise<Node<State>[]>;
  /** Whether the user's `check` accepts an answer. */
  test(answer: string | undefined): Promise<boolean | undefined>;
}

export function createTree<State>(run: Run, asking: Asking<State>): Tree<State> {
  const { problem, concurrency, check } = asking;
  const task = textOf(asking.messages.at(-1));
  const root: Node<State> = { id: 0, ancestors: [], thought: task, state: problem.start(task) };
  const values = new Map<string, number>();
  const keyOf = (state: State): string => problem.key?.(state) ?? problem.describe(state);
  let lastId = root.id;

  async function expand(parents: readonly Node<State>[]): Promise<Node<State>[]> {
    const offered = await run.map("expand", parents, ({ state }, scope) => askThoughts(scope, asking, state), {
      concurrency,
    });
    const children: Node<State>[] = [];
    const seen = new Set<string>();
    for (const [index, parent] of parents.entries()) {
      const ancestors = [...parent.ancestors, parent];
      let isBarren = true;
      for (const thought of offered[index] ?? []) {
        const state = problem.next(parent.state, thought);
        if (state === undefined) continue;
        isBarren = false;
        const merges = asking.repeats === "merge";
        const identity = merges ? keyOf(state) : JSON.stringify([...ancestors.map((node) => node.thought), thought]);
        const isRepeat = seen.has(identity);
        seen.add(identity);
        if (isRepeat && merges) continue;
        const score = isRepeat ? 0 : undefined;
        children.push({ id: ++lastId, ancestors, thought, state, answer: problem.answer(state), score });
      }
      if (isBarren)
        run.note("dead-end", { text: `No usable step follows: ${noteText(parent.thought)}`, node: parent.id });
    }
    return children;
  }

  async function test(answer: string | undefined): Promise<boolean | undefined> {
    if (!check || answer === undefined) return undefined;
    return run.step("check", async () => Boolean(await check(answer, task)));
  }

  /** The user's `check` has the last word, unless the problem has already ruled the state out. */
  async function checkInCode(node: Node<State>): Promise<void> {
    const byProblem = problem.check?.(node.state);
    node.passed = byProblem === false ? false : ((await test(node.answer)) ?? byProblem);
    if (node.passed !== undefined) node.score = Number(node.passed);
  }

  async function judge(nodes: readonly Node<State>[]): Promise<void> {
    if (asking.evaluate === "vote") {
      const shares = await askVotes(
        run,
        asking,
        nodes.map(({ state }) => state),
      );
      for (const [index, node] of nodes.entries()) node.score = shares[index];
      return;
    }
    const unknown = new Map<string, State>();
    for (const { state } of nodes) {
      const key = keyOf(state);
      if (!values.has(key) && !unknown.has(key)) unknown.set(key, state);
    }
    await run.map(
      "value",
      [...unknown],
      async ([key, state], scope) => values.set(key, await askValue(scope, asking, state)),
      { concurrency },
    );
    for (const node of nodes) node.score = values.get(keyOf(node.state));
  }

  function select(children: readonly Node<State>[]): Node<State>[] {
    const least = asking.evaluate === "value" ? asking.minValue : 0;
    return children
      .filter(({ passed, score = 0 }) => passed !== false && score >= least)
      .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
      .slice(0, asking.breadth);
  }

  /** `rank` is the node's place among those kept, from 1. */
  function show({ id, ancestors, thought, score }: Node<State>, rank: number): void {
    const parent = ancestors.at(-1)?.id ?? null;
    run.note("node", {
      text: noteText(thought),
      ...(noteText(thought) !== thought && { thought }),
      id,
      parent,
      depth: ancestors.length,
      score: score ?? null,
      rank: rank || null,
    });
  }

  async function grow(parents: readonly Node<State>[]): Promise<Node<State>[]> {
    const children = await expand(parents);
    await Promise.all(children.map(checkInCode));
    const solution = children.find(({ passed }) => passed);
    if (!solution) await judge(children.filter(({ score }) => score === undefined));
    const kept = solution ? [solution] : select(children);
    for (const child of children) show(child, kept.indexOf(child) + 1);
    return kept;
  }

  show(root, 1);
  return { root, grow, test };
}

export function noteText(text: string): string {
  return clip(oneLine(text), MAX_NOTE_LENGTH);
}
