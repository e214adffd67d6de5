import { checkOptions, type Json, type JsonObject, kangaeError, option, type Strategy, type Tool } from "@kangae/core";
import { type Expression, literal, type Program, type Statement, type Topic, type TopicTool } from "./program.js";
import { type AgentScriptPrompts, agentScriptPrompts } from "./prompts.js";
import { converse } from "./runtime/converse.js";
import { type MappedTarget, mapTarget } from "./targets/mapping.js";
import { portableName } from "./text.js";

/** The functions in a definition run again on resume, so they must depend on their arguments alone. */
export interface TopicsOptions<Variables, Name extends string> {
  /** System text for every topic. */
  instructions?: Text<Variables>;
  /** Each variable's starting value. Values must be JSON. */
  variables?: Variables;
  /** Where every turn begins. */
  start: NoInfer<Name>;
  topics: Record<Name, TopicDefinition<NoInfer<Variables>, NoInfer<Name>>>;
  prompts?: Partial<AgentScriptPrompts>;
}

export interface TopicDefinition<Variables, Name extends string> {
  /** How other topics' models know when to come here. */
  description: string;
  /** Replaces the shared system text. */
  system?: Text<Variables>;
  /** Built afresh for each model call. */
  instructions?: Text<Variables>;
  /** A topic to go to at once, without a model call. It is asked before each one. */
  redirect?(variables: Variables): Name | undefined;
  actions?: readonly (Tool | ActionDefinition<Variables, Name>)[];
  /** The model may move to these, with a tool named `go_to_NAME`. */
  transitions?: readonly Name[];
  /** The model may ask these and get the reply back, with a tool named `ask_NAME`. */
  delegates?: readonly Name[];
}

export interface ActionDefinition<Variables, Name extends string> {
  tool: Tool;
  availableWhen?(variables: Variables): boolean;
  /** Inputs that the model neither sees nor fills. */
  with?: Record<string, (variables: Variables) => Json>;
  /** Variables to set from the tool's result. A result that is not an object is `outputs.result`. */
  // biome-ignore lint/suspicious/noExplicitAny: a tool does not state the type of its result
  set?: { [Key in keyof Variables]?: (outputs: any, variables: Variables) => Variables[Key] };
  /** Outputs that the model never sees. */
  hide?: readonly string[];
  /** A person must approve each call. */
  confirm?: boolean;
  /** Where to go once it has succeeded. */
  transition?: Name;
}

type Text<Variables> = string | ((variables: Variables) => string);
type AnyTopic = TopicDefinition<JsonObject, string>;
type AnyAction = ActionDefinition<JsonObject, string>;

/** Topics and actions in TypeScript, on the runtime that scripts use. */
export function topics<Name extends string, Variables extends object = Record<string, never>>(
  options: TopicsOptions<Variables, Name>,
): Strategy {
  checkOptions("topics", options, {
    instructions: option.either(option.text, option.function),
    variables: option.object,
    start: option.required(option.text),
    topics: option.required(option.object),
    prompts: option.like(agentScriptPrompts),
  });
  const definition = options as unknown as TopicsOptions<JsonObject, string>;
  const targets = new Map<string, MappedTarget>();
  const variables = Object.entries(definition.variables ?? {});
  const program: Program = {
    start: known(definition.start, definition.topics, "topic"),
    staysInTopic: false,
    topics: new Map(Object.keys(definition.topics).map((name) => [name, compileTopic(name, definition, targets)])),
    variables: new Map(variables.map(([name, initial]) => [name, { name, initial, schema: {}, linked: false }])),
    targets: [...targets.keys()],
    system: text(definition.instructions),
    messages: {},
  };
  const script = { program, targets, supplied: {}, prompts: { ...agentScriptPrompts, ...options.prompts } };
  return { name: "topics", run: (run, input) => converse(run, script, input) };
}

function known(name: string, among: object, what: string): string {
  if (Object.hasOwn(among, name)) return name;
  const names = Object.keys(among).join(", ") || "none";
  throw kangaeError("invalid_topics", `There is no ${what} named "${name}". There are: ${names}.`);
}

function text(given: Text<JsonObject> | undefined): Expression | undefined {
  if (given === undefined) return undefined;
  return typeof given === "string" ? literal(given) : { kind: "function", compute: given };
}

function compileTopic(name: string, all: TopicsOptions<JsonObject, string>, targets: Map<string, MappedTarget>): Topic {
  const {
    system,
    instructions,
    redirect,
    actions = [],
    transitions = [],
    delegates = [],
  } = all.topics[name] as AnyTopic;
  const link = (kind: "transition" | "delegate", prefix: string, topic: string): TopicTool => ({
    name: portableName(prefix + known(topic, all.topics, "topic")),
    description: all.topics[topic]?.description ?? "",
    slots: [],
    behaviour: { kind, topic },
  });
  const actionTools = actions.map((given) => {
    const action = "tool" in given ? given : { tool: given };
    const target = `tool://${name}/${action.tool.name}`;
    targets.set(target, mapTarget(target, action.tool));
    return compileAction(action, target, all);
  });
  return {
    name,
    system: text(system),
    before: [],
    instructions: [
      ...(redirect ? [compileRedirect(redirect, all.topics)] : []),
      { kind: "text", text: text(instructions) ?? literal("") },
    ],
    tools: [
      ...actionTools,
      ...transitions.map((topic) => link("transition", "go_to_", topic)),
      ...delegates.map((topic) => link("delegate", "ask_", topic)),
    ],
    after: [],
  };
}

function compileRedirect(redirect: NonNullable<AnyTopic["redirect"]>, topics: object): Statement {
  const branches = Object.keys(topics).map((topic) => {
    function isChosen(variables: JsonObject): boolean {
      const chosen = redirect(variables);
      return chosen !== undefined && known(chosen, topics, "topic") === topic;
    }
    const condition: Expression = { kind: "function", compute: isChosen };
    return { condition, body: [{ kind: "transition" as const, topic }] };
  });
  return { kind: "if", branches };
}

function compileAction(definition: AnyAction, target: string, all: TopicsOptions<JsonObject, string>): TopicTool {
  const { tool, availableWhen, with: bound = {}, set = {}, hide = [], confirm = false, transition } = definition;
  const { name, description } = tool;
  const { properties = {}, required = [], $defs } = jsonSchemaOf(tool);
  const slots = Object.entries(properties)
    .filter(([key]) => !Object.hasOwn(bound, key))
    .map(([key, schema]) => ({ name: key, schema, required: required.includes(key) }));
  const callback = Object.entries(set).map(
    ([variable, compute]): Statement => ({
      kind: "set",
      variable: known(variable, all.variables ?? {}, "variable"),
      value: { kind: "function", compute: (variables, outputs) => compute?.(outputs, variables) },
    }),
  );
  if (transition) callback.push({ kind: "transition", topic: known(transition, all.topics, "topic") });
  const invocation = {
    action: { name, description, target, inputs: slots, hidden: [...hide], confirm },
    bound: Object.entries(bound).map(([key, compute]): [string, Expression] => [key, { kind: "function", compute }]),
    callback,
  };
  const guard: Expression | undefined = availableWhen && { kind: "function", compute: availableWhen };
  return { name, description, slots, definitions: $defs, guard, behaviour: { kind: "action", invocation } };
}

function jsonSchemaOf({ name, input }: Tool): {
  properties?: Record<string, JsonObject>;
  required?: string[];
  $defs?: Json;
} {
  const standard = Object(input)["~standard"];
  if (!standard) return Object(input);
  if (standard.jsonSchema) return standard.jsonSchema.input({ target: "draft-2020-12" });
  throw kangaeError("invalid_schema", `The input of tool "${name}" has no JSON Schema. Use Zod 4.2 or later.`);
}
