import type { Decision, Json, JsonObject, Question } from "@kangae/core";
import type { EventOf } from "./events.js";

/** A question to a person, and what came of it. */
export interface Ask {
  kind: "ask";
  question: Question;
  at: number;
  /** The tool call that it is about. */
  step?: number;
  /** Of that tool's arguments. */
  schema?: JsonObject;
  /** `withdrawn` is a question that the run no longer waits for. */
  state: "open" | "answered" | "withdrawn";
  answer?: { value: Json; at: number; actor?: string };
  /** This is asked again because the person's last edit, given here, could not be used. */
  refusedEdit?: Json;
  /** The answer's edit could not be used, so it approved nothing. */
  isRefused?: boolean;
}

/** `before` is the last question about the same call, or for a review the one just before it in its scope. */
export function askOf({ question, schema, at }: EventOf<"question">, step?: number, before?: Ask): Ask {
  const isAgain =
    question.kind === "approval" && JSON.stringify(before?.question.input) === JSON.stringify(question.input);
  const refusedEdit = isAgain ? editIn(before) : undefined;
  if (before && refusedEdit !== undefined) before.isRefused = true;
  return { kind: "ask", question, at, step, schema, state: "open", refusedEdit };
}

export function editIn(ask: Ask | undefined): Json | undefined {
  const decision = ask?.question.kind === "approval" ? (ask.answer?.value as Decision | undefined) : undefined;
  return decision?.approve ? decision.input : undefined;
}
