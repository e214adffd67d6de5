import { type GenerateRequest, isModelFault, type JsonObject, type Message, type Run, userMessage } from "@kangae/core";
import type { Settings, Verdict } from "./options.js";

/** One search: its settings, and the conversation that ends in its task. */
export interface Asking<State> extends Settings<State> {
  messages: readonly Message[];
}

/** The thoughts that the model offers for a state. An unusable reply offers none. */
export async function askThoughts<State>(run: Run, asking: Asking<State>, state: State): Promise<string[]> {
  const { problem, prompts, thoughts, temperature } = asking;
  if (asking.expand === "sample") {
    const request = { ...requestFor(asking, prompts.sample(problem.describe(state))), label: "sample", temperature };
    const replies = await repeat(thoughts, () => run.generate(request));
    return replies.filter(({ truncated }) => !truncated).map(({ text }) => text);
  }
  const [reply] = await repeat(1, () =>
    run.generate<{ options: string[] }>({
      ...requestFor(asking, prompts.propose(problem.describe(state), thoughts), prompts.proposeExamples()),
      label: "propose",
      temperature,
      output: objectOf({ options: { type: "array", items: { type: "string" }, maxItems: thoughts } }),
    }),
  );
  return reply?.output.options ?? [];
}

/** The mean of the judge's verdicts. An unusable one counts as 0. */
export async function askValue<State>(run: Run, asking: Asking<State>, state: State): Promise<number> {
  const { problem, prompts, judgements, verdicts } = asking;
  const verdict = { type: "string", enum: Object.keys(verdicts) };
  const request = requestFor(asking, prompts.value(problem.describe(state)), prompts.valueExamples());
  const replies = await judge<{ verdict: Verdict }>(run, asking, { ...request, label: "value" }, { verdict });
  const total = replies.reduce((sum, reply) => sum + verdicts[reply.verdict], 0);
  // Rounded, so that the same verdicts in another order tie.
  return Number((total / judgements).toPrecision(12));
}

/** Each state's share of the votes. */
export async function askVotes<State>(run: Run, asking: Asking<State>, states: readonly State[]): Promise<number[]> {
  if (states.length < 2) return states.map(() => 1);
  const prompt = asking.prompts.vote(states.map((state) => asking.problem.describe(state)));
  const numbers = states.map((_, index) => index + 1);
  const votes = await judge<{ best: number }>(
    run,
    asking,
    { ...requestFor(asking, prompt), label: "vote" },
    {
      best: { type: "integer", enum: numbers },
    },
  );
  return numbers.map((number) => votes.filter(({ best }) => best === number).length / asking.judgements);
}

async function judge<Reply>(
  run: Run,
  asking: Asking<unknown>,
  request: GenerateRequest,
  fields: JsonObject,
): Promise<Reply[]> {
  const replies = await repeat(asking.judgements, () =>
    run.generate<Reply>({
      ...request,
      model: "judge",
      temperature: asking.judgements > 1 ? asking.temperature : 0,
      output: objectOf({ reason: { type: "string" }, ...fields }),
    }),
  );
  return replies.map(({ output }) => output);
}

/** Every call of a search starts the same way, so a cache serves all but its last few lines. */
function requestFor(
  { problem, prompts, messages }: Asking<unknown>,
  prompt: string,
  examples: readonly Message[] = [],
): GenerateRequest {
  const guidance =
    problem.instructions === undefined ? { system: prompts.instructions, examples } : { system: problem.instructions };
  return { ...guidance, messages: [...messages, userMessage(prompt)] };
}

/** Makes a call several times at once, and leaves out the replies that were refused or malformed. */
async function repeat<Reply>(times: number, call: () => Promise<Reply>): Promise<Reply[]> {
  async function once(): Promise<Reply[]> {
    try {
      return [await call()];
    } catch (error) {
      // An overflow would leave out every reply, and the search would seem to have found nothing.
      if (isModelFault(error) && Object(error).code !== "context_overflow") return [];
      throw error;
    }
  }
  return (await Promise.all(Array.from({ length: times }, once))).flat();
}

function objectOf(properties: JsonObject): JsonObject {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
