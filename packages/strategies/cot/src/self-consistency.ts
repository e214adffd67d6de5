import {
  type ChildResult,
  checkOptions,
  isModelFault,
  kangaeError,
  option,
  type Run,
  reportMessage,
  type Strategy,
  type StrategyInput,
  type StrategyOutput,
  type ToolResult,
  textOf,
} from "@kangae/core";
import { clip, oneLine } from "@kangae/core/helpers";
import { cot } from "./cot.js";
import { type SelfConsistencyPrompts, selfConsistencyPrompts } from "./prompts.js";
import { withTemperature } from "./temperature.js";
import { groupsOf, samplesNeeded, voteKeys } from "./vote.js";

const STOP_REASONS: Strategy["stopReasons"] = {
  noMajority: { message: "No majority of the samples gave this answer" },
  sampleFailed: { message: "The first sample changed something and then failed", cutShort: true },
};

const MAX_NOTE_LENGTH = 120;

export interface SelfConsistencyOptions {
  /** The most samples to take. Default 5. */
  samples?: number;
  /** Default 0.7. */
  temperature?: number;
  /** How many samples run at once. Default 8. */
  concurrency?: number;
  /** Stops sampling once the leader cannot be caught. Default `true`. */
  earlyStop?: boolean;
  /** Answers with the same key vote together. It replaces both the built-in normalising and the judge. */
  key?(answer: string, task: string): string;
  prompts?: Partial<SelfConsistencyPrompts>;
}

type Sample = { result: ChildResult } | { error: unknown };

interface Ballot {
  key: string;
  result: ChildResult;
}

/** Runs the child several times, and returns the answer that most runs agree on. */
export function selfConsistency(child: Strategy = cot(), options: SelfConsistencyOptions = {}): Strategy {
  checkOptions("self-consistency", options, {
    samples: option.integer(1),
    temperature: option.number(0),
    concurrency: option.number(1),
    earlyStop: option.boolean,
    key: option.function,
    prompts: option.like(selfConsistencyPrompts),
  });
  const { samples: most = 5, temperature = 0.7, concurrency = 8, earlyStop = true, key } = options;
  if (typeof child?.run !== "function") throw invalid("the first argument must be a strategy, such as cot()");
  const prompts = { ...selfConsistencyPrompts, ...options.prompts };
  const sampler = withTemperature(child, temperature);

  function draw(run: Run, input: StrategyInput, count: number, readOnly = false): Promise<Sample[]> {
    async function sample(_: unknown, scope: Run): Promise<Sample> {
      try {
        return { result: await scope.child(sampler, input) };
      } catch (error) {
        if (!isModelFault(error)) throw error;
        return { error };
      }
    }
    return run.map("sample", Array.from({ length: count }), sample, { concurrency, readOnly });
  }

  /** Prose rarely matches letter for letter, so the judge says which answers mean the same. */
  async function agreeingInMeaning(run: Run, input: StrategyInput, ballots: Ballot[]): Promise<Ballot[]> {
    const numbers = { type: "integer", enum: ballots.map((_, index) => index + 1) };
    const answers = ballots.map(({ result }) => result.answer);
    try {
      const { output } = await run.generate<{ agreeing: number[] }>({
        model: "judge",
        label: "compare",
        messages: [...input.messages, reportMessage(prompts.compare(answers), answers)],
        output: {
          type: "object",
          properties: { agreeing: { type: "array", items: numbers, minItems: 1, maxItems: ballots.length } },
          required: ["agreeing"],
          additionalProperties: false,
        },
      });
      return [...new Set(output.agreeing)].flatMap((number) => ballots[number - 1] ?? []);
    } catch (error) {
      if (!isModelFault(error)) throw error;
      return [];
    }
  }

  async function vote(run: Run, input: StrategyInput): Promise<StrategyOutput> {
    const task = textOf(input.messages.at(-1));

    // Two samples could word one action differently and so do it twice. Only the first may act, and it goes alone.
    // That holds even if every tool is listed as a read, because one may be an agent with tools of its own.
    const samples = run.tools.length > 0 ? await draw(run, input, 1) : [];
    const [first] = resultsOf(samples);
    if (run.writes().length > 0 || first?.toolResults.some((result) => isAction(run, result))) {
      run.note("vote", { text: "No vote: the first sample used a tool that changes things.", samples: 1 });
      // With no answer, the engine writes one from its record of the calls.
      return first ?? { answer: "", stopReason: "sampleFailed" };
    }

    const ballotsSoFar = (): Ballot[] => {
      const results = resultsOf(samples).filter(({ answer, stopReason }) => answer.trim() && stopReason === "answered");
      const answers = results.map(({ answer }) => answer);
      const keys = key ? answers.map((answer) => key(answer, task)) : voteKeys(answers, task);
      return results.map((result, index) => ({ key: keys[index] ?? "", result }));
    };
    const nextBatch = (): number =>
      earlyStop ? samplesNeeded(groupsOf(ballotsSoFar()), most - samples.length) : most - samples.length;
    for (let count = nextBatch(); count > 0; count = nextBatch()) {
      samples.push(...(await draw(run, input, count, true)));
    }

    const ballots = ballotsSoFar();
    const groups = groupsOf(ballots);
    let [winners = []] = groups;
    const hasMajority = (): boolean => winners.length > samples.length / 2;
    if (!hasMajority() && !options.key && groups.length > 1 && ballots.some(({ key }) => Number.isNaN(Number(key)))) {
      const agreeing = await agreeingInMeaning(run, input, ballots);
      if (agreeing.length >= winners.length) winners = agreeing;
    }
    const [winner] = winners;
    if (!winner) return unfinished(samples);

    // The judge may have merged wordings, and the notes must show the vote that was counted.
    const others = groupsOf(ballots.filter((ballot) => !winners.includes(ballot)));
    for (const [index, group] of [winners, ...others].entries()) {
      const text = `${group.length} × ${clip(oneLine(group[0]?.result.answer ?? ""), MAX_NOTE_LENGTH)}`;
      run.note("candidate", { text, rank: index + 1, votes: group.length });
    }
    run.note("vote", {
      text: `${winners.length} of ${samples.length} samples agree: ${clip(oneLine(winner.result.answer), MAX_NOTE_LENGTH)}`,
      votes: winners.length,
      samples: samples.length,
      agreement: winners.length / samples.length,
    });
    return { ...winner.result, stopReason: hasMajority() ? "answered" : "noMajority" };
  }

  return {
    name: "self-consistency",
    usesTools: child.usesTools,
    isRewarded: child.isRewarded,
    stopReasons: STOP_REASONS,
    run: vote,
  };
}

/** A write counts even if it was denied: the person should not be asked again. */
function isAction(run: Run, { call, effect }: ToolResult): boolean {
  return (effect ?? run.tools.find(({ name }) => name === call.name)?.effect ?? "read") !== "read";
}

function resultsOf(samples: readonly Sample[]): ChildResult[] {
  return samples.flatMap((sample) => ("result" in sample ? [sample.result] : []));
}

/** No sample finished, so the first that said anything stands, with the reason why it stopped. */
function unfinished(samples: readonly Sample[]): StrategyOutput {
  const results = resultsOf(samples);
  const result = results.find(({ answer }) => answer.trim()) ?? results[0];
  if (!result) throw Object(samples[0]).error;
  return result;
}

function invalid(problem: string): Error {
  return kangaeError("invalid_option", `self-consistency: ${problem}.`);
}
