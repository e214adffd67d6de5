import { type JsonObject, kangaeError, type Tool } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { isEqual, own } from "../runtime/values.js";
import { targetTool } from "./mapping.js";

const CASE_FORM = '{ "when": { … }, "outputs": { … } } or { "when": { … }, "error": "…" }';

interface FixtureCase {
  when?: JsonObject;
  outputs?: JsonObject;
  error?: string;
}

/**
 * Targets that give fixed outputs, for trying an agent out. Under each target stand its outputs, or a list of
 * `{ when, outputs }` and `{ when, error }` cases, of which the first whose `when` matches the inputs is used.
 */
export function fixtures(data: unknown): Record<string, Tool> {
  if (!isObject(data)) throw invalid('Fixtures must be an object, like { "flow://FindOrder": { "status": "sent" } }.');
  return Object.fromEntries(Object.entries(data).map(([target, given]) => [target, fixtureTool(target, given)]));
}

function fixtureTool(target: string, given: unknown): Tool {
  if (!target.includes("://")) throw invalid(`The fixture "${target}" must be named for a target, like flow://Name.`);
  if (!isObject(given) && !Array.isArray(given))
    throw invalid(`Give ${target} an object of outputs, or a list of cases.`);
  const cases: FixtureCase[] = Array.isArray(given) ? given : [{ outputs: given }];
  const wrong = cases.findIndex((each) => !isCase(each));
  if (wrong >= 0) throw invalid(`Case ${wrong + 1} of ${target} must be ${CASE_FORM}. "when" is optional.`);

  function execute(input: JsonObject): JsonObject {
    const match = cases.find(({ when = {} }) =>
      Object.entries(when).every(([key, value]) => isEqual(own(input, key), value)),
    );
    if (match?.outputs) return match.outputs;
    throw new Error(match?.error ?? `no fixture of ${target} matches these inputs`);
  }
  return targetTool(target, { effect: "read", execute });
}

function isCase(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { when = {}, outputs, error, ...others } = value;
  const hasOneResult = error === undefined ? isObject(outputs) : typeof error === "string" && outputs === undefined;
  return isObject(when) && hasOneResult && Object.keys(others).length === 0;
}

function invalid(message: string): Error {
  return kangaeError("invalid_fixtures", message);
}
