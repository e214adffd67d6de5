import { checkOptions, type JsonObject, kangaeError, option, type Strategy } from "@kangae/core";
import { compileScript } from "./compile/script.js";
import { fitsType } from "./compile/types.js";
import type { Program } from "./program.js";
import { type AgentScriptPrompts, agentScriptPrompts } from "./prompts.js";
import { converse } from "./runtime/converse.js";
import { evaluate } from "./runtime/evaluate.js";
import { openTurn } from "./runtime/state.js";
import type { Script } from "./runtime/turn.js";
import { render } from "./runtime/values.js";
import { type Diagnostic, formatDiagnostic } from "./syntax/diagnostics.js";
import { type MappedTarget, mapTarget, type Target } from "./targets/mapping.js";
import { suggestName } from "./text.js";

export interface AgentScriptOptions {
  /** What performs each target, such as `flow://FindOrder`. */
  targets?: Readonly<Record<string, Target>>;
  /** Asked about each target that `targets` lacks. `salesforce()` returns one. */
  otherTargets?(target: string): Target | undefined;
  /** The values of linked variables, and starting values for any others. */
  variables?: JsonObject;
  /** What errors call the script. */
  file?: string;
  prompts?: Partial<AgentScriptPrompts>;
}

export interface AgentScript extends Strategy {
  /** The script's `developer_name`. */
  agentName?: string;
  /** The message to show when a conversation opens. */
  welcome?: string;
  warnings: Diagnostic[];
  /** The targets that nothing performs. Their actions fail. */
  unmapped: string[];
}

/** Every error and warning in a script, in order of position. */
export function checkScript(source: string): Diagnostic[] {
  return compileScript(requireText(source)).diagnostics;
}

/** A script as a strategy. Throws `invalid_script`, whose message lists every error. */
export function agentScript(source: string, options: AgentScriptOptions = {}): AgentScript {
  checkOptions("agent-script", options, {
    targets: option.object,
    otherTargets: option.function,
    variables: option.object,
    file: option.text,
    prompts: option.like(agentScriptPrompts),
  });
  const { file = "script", variables: supplied = {} } = options;
  const { program, diagnostics } = compileScript(requireText(source), Object.keys(supplied));
  if (!program) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const count = errors.length === 1 ? "an error" : `${errors.length} errors`;
    const listed = errors.map((error) => formatDiagnostic(error, file));
    throw kangaeError("invalid_script", [`${file} has ${count}.`, ...listed].join("\n\n"));
  }
  checkSupplied(program, supplied);
  const targets = mapTargets(program, options);
  const script = { program, targets, supplied, prompts: { ...agentScriptPrompts, ...options.prompts } };
  return {
    name: "agent-script",
    run: (run, input) => converse(run, script, input),
    agentName: program.name,
    welcome: welcomeOf(script),
    warnings: diagnostics,
    unmapped: program.targets.filter((target) => !targets.has(target)),
  };
}

function requireText(source: string): string {
  if (typeof source === "string") return source;
  throw kangaeError("invalid_script", 'Pass the script as text, as from readFile(path, "utf8").');
}

function checkSupplied({ variables }: Program, supplied: JsonObject): void {
  for (const [name, value] of Object.entries(supplied)) {
    const schema = variables.get(name)?.schema;
    if (!schema) {
      const suggestion = suggestName(name, variables.keys(), "Declare it, or take it out of `variables`.");
      throw kangaeError("invalid_variable", `The script has no variable named ${name}. ${suggestion()}`);
    }
    if (!fitsType(value, schema))
      throw kangaeError("invalid_variable", `The value of ${name} must be of type ${schema.type}.`);
  }
}

function mapTargets(program: Program, { targets = {}, otherTargets }: AgentScriptOptions): Map<string, MappedTarget> {
  const canonical = (target: string): string => target.replace(/^generatePromptResponse:/, "prompt:");
  const given = new Map(Object.entries(targets).map(([name, target]) => [canonical(name), mapTarget(name, target)]));
  const mapped = new Map<string, MappedTarget>();
  for (const name of program.targets) {
    const target = given.get(canonical(name)) ?? otherTargets?.(name);
    if (target) mapped.set(name, mapTarget(name, target));
  }
  return mapped;
}

function welcomeOf(script: Script): string | undefined {
  const { welcome } = script.program.messages;
  const { variables, system } = openTurn(script, { messages: [], state: {} });
  try {
    return welcome && render(evaluate(welcome, { variables, system, outputs: {}, warn(): void {} }));
  } catch {
    // The first turn evaluates it again, and warns.
    return undefined;
  }
}
