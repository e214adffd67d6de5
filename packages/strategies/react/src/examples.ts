import { examplesFor, type Json, type JsonObject, type Message, type ToolSpec, userMessage } from "@kangae/core";
import { type Episode, episodes } from "./episodes.js";

const SAMPLES: JsonObject = { number: 1, integer: 1, boolean: true, array: [], object: {} };

/** A model that is shown a tool it does not have tries to use it, but one that is shown no call at all seldom makes one. */
function episodesFor(tools: readonly ToolSpec[]): Episode[] {
  // A small model may copy its example, which does no harm with a read.
  const own = tools.find((tool) => "effect" in tool && tool.effect === "read") ?? tools[0];
  if (!own) return [];
  const usable = examplesFor(tools, episodes);
  return usable.some(({ steps }) => steps.length > 0) ? usable : [sampleEpisode(own), ...usable.slice(0, 1)];
}

/** Shows the form of a call, with values that nobody would take for facts. */
function sampleEpisode({ name, inputSchema }: ToolSpec): Episode {
  const { required = [], properties = {} } = inputSchema as { required?: string[]; properties?: JsonObject };
  const input = Object.fromEntries(required.map((key) => [key, sampleOf(Object(properties[key]))]));
  const thought = `This needs a fact that I do not have, so I use ${name}.`;
  return {
    question: `What does ${name} give for ${JSON.stringify(input)}?`,
    steps: [{ thought, tool: name, input, result: "A sample result" }],
    thought: `${name} gave a sample result. Nothing else is needed, so I can answer.`,
    answer: "It gives a sample result.",
  };
}

function sampleOf({ enum: choices, type }: JsonObject): Json {
  return (Array.isArray(choices) ? choices[0] : SAMPLES[String([type].flat()[0])]) ?? "sample";
}

export function workedExamples(tools: readonly ToolSpec[]): Message[] {
  return episodesFor(tools).flatMap(({ question, steps, thought, answer }, episode): Message[] => [
    userMessage(question),
    ...steps.flatMap(({ thought, tool: name, input, result }, step): Message[] => {
      const id = `example_${episode}_${step}`;
      return [
        {
          role: "assistant",
          content: [
            { type: "text", text: thought },
            { type: "tool-call", id, name, input },
          ],
        },
        { role: "tool", callId: id, name, content: [{ type: "text", text: result }] },
      ];
    }),
    {
      role: "assistant",
      content: [
        { type: "reasoning", text: thought },
        { type: "text", text: answer },
      ],
    },
  ]);
}
