import { type Action, type Expression, type Invocation, literal, type Parameter, type Statement } from "../program.js";
import { adviceOnLeftover, type Cursor, cursorOver } from "../syntax/cursor.js";
import { type Position, syntaxError } from "../syntax/diagnostics.js";
import { parseExpression, parseTemplate } from "../syntax/expression.js";
import type { Line } from "../syntax/outline.js";
import { isToken } from "../syntax/tokens.js";
import { suggestName } from "../text.js";
import { cursorAtValue, type Field, fieldsOf, refuseChildren, templateOf } from "./fields.js";
import { findAction, findTopic, findWritable, namesIn, type Scope } from "./scope.js";

const KEYWORDS = ["set", "run", "if", "else", "transition", "collect"];

/** A scope, and what may be written in it. */
export interface Place extends Scope {
  /** Text is allowed: this is `reasoning.instructions`. */
  buildsPrompt?: boolean;
  isStart?: boolean;
  insideIf?: boolean;
  insideSetVariables?: boolean;
}

/** `with name = value`. There is no value when the model supplies it. */
export interface Binding extends Position {
  name: string;
  value?: Expression;
}

/** A field that holds statements, or for instructions just text. */
export function compileProcedure(field: Field | undefined, place: Place): Statement[] {
  if (!field) return [];
  const cursor = cursorAtValue(field);
  const hasArrow = cursor.accept("->");
  if (!cursor.peek()) return compileStatements(field.children, place);
  const text = templateOf({ ...field, value: field.value.slice(hasArrow ? 1 : 0) }, namesIn(place));
  return text ? [textStatement(field, text, place)] : [];
}

function compileStatements(lines: readonly Line[], place: Place): Statement[] {
  const statements: Statement[] = [];
  let openIf: (Statement & { kind: "if" }) | undefined;
  for (const line of lines) {
    const cursor = cursorOver(line.tokens, line);
    const keyword = cursor.accept("if", "else", "elif")?.text;
    if (!keyword) {
      const statement = place.report.attempt(() => compileStatement(line, cursor, place));
      if (statement) statements.push(statement);
      openIf = undefined;
      continue;
    }
    if (keyword === "if") {
      openIf = { kind: "if", branches: [] };
      statements.push(openIf);
    }
    checkBranch(line, keyword, openIf !== undefined, place);
    const isLast = keyword === "else" && !cursor.accept("if");
    const condition = place.report.attempt(() => compileCondition(cursor, isLast, place)) ?? literal(false);
    const body = compileStatements(line.children, { ...place, insideIf: true });
    openIf?.branches.push({ condition, body });
    if (isLast) openIf = undefined;
  }
  return statements;
}

function checkBranch(line: Line, keyword: string, followsIf: boolean, { report, insideIf }: Place): void {
  if (keyword === "elif") report.error(line, "syntax", "The language has no elif.", "Write `else if`.");
  if (!followsIf) report.error(line, "syntax", "This else follows no if.", "Line it up with its `if`.");
  if (line.children.length === 0 && !line.template) {
    report.error(line, "empty_branch", "Nothing is indented under this line.", "Indent its statements.");
  }
  if (keyword === "if" && insideIf) {
    const message = "This runs here, but Salesforce's linter refuses an if inside an if.";
    report.warn(line, "not_portable", message, "Join the conditions with `and`.");
  }
}

function compileCondition(cursor: Cursor, isLast: boolean, place: Place): Expression {
  const condition = isLast ? literal(true) : parseExpression(cursor, namesIn(place));
  cursor.expect(":", adviceOnLeftover(cursor.peek(), "End the line with a colon."));
  cursor.end();
  return condition;
}

function compileStatement(line: Line, cursor: Cursor, place: Place): Statement | undefined {
  if (line.template && cursor.accept("|")) {
    return textStatement(line, parseTemplate(line.template, namesIn(place)), place);
  }
  const keyword = cursor.accept("set", "run", "transition", "collect")?.text;
  if (place.insideSetVariables && (keyword === "run" || keyword === "transition")) {
    throw syntaxError(line, `${keyword} is not allowed under @utils.setVariables.`, "Move it to the instructions.");
  }
  if (keyword === "run") return compileRun(line, cursor, place);
  if (keyword === "collect") return compileCollect(line, cursor, place);
  if (!keyword) {
    const advice = "Begin text with |. Other lines begin with set, run, if, else, transition or collect.";
    throw cursor.unexpected("a statement", suggestName(cursor.peek()?.text ?? "", KEYWORDS, advice));
  }

  refuseChildren(line, place.report);
  if (keyword === "transition") return { kind: "transition", topic: transitionTarget(cursor, place) };
  const variable = assignedVariable(cursor, place);
  cursor.expect("=", `Write it like set @variables.${variable} = 1`);
  const slot = cursor.accept("...");
  if (slot) {
    cursor.end();
    const message = `The model fills ... only after \`with\`, so this line leaves ${variable} as it is.`;
    place.report.warn(slot, "misplaced_slot", message, "Give it a value, or use @utils.setVariables.");
    return undefined;
  }
  const value = parseExpression(cursor, namesIn(place));
  cursor.end();
  return { kind: "set", variable, value };
}

function textStatement(at: Position, text: Expression, { buildsPrompt, report }: Place): Statement {
  if (!buildsPrompt) {
    report.error(at, "misplaced_text", "No model reads text here.", "Move it to reasoning.instructions.");
  }
  return { kind: "text", text };
}

export function transitionTarget(cursor: Cursor, scope: Scope): string {
  cursor.expect("to", "Write it like transition to @subagent.billing");
  const topic = findTopic(cursor.reference("@subagent.billing"), scope);
  cursor.end();
  return topic;
}

function assignedVariable(cursor: Cursor, scope: Scope): string {
  const reference = cursor.reference("@variables.total");
  if (reference.namespace !== "variables") {
    throw syntaxError(reference, `@${reference.namespace} cannot be assigned.`, "Assign to @variables.");
  }
  findWritable(reference, reference.name, scope);
  return reference.name;
}

function compileCollect(line: Line, cursor: Cursor, place: Place): Statement {
  const { report } = place;
  const variable = assignedVariable(cursor, place);
  cursor.accept(":");
  cursor.end();
  if (!place.buildsPrompt || place.isStart) {
    const suggestion = "Move it to the reasoning.instructions of a subagent other than start_agent.";
    report.error(line, "misplaced_collect", "collect cannot be used here.", suggestion);
  }
  if ((place.variables.get(variable)?.initial ?? null) !== null) {
    const message = `${variable} has a default, and collect asks only while a variable is None.`;
    report.warn(line, "collect_has_default", message, "Remove the default.");
  }
  const field = fieldsOf(line.children, ["message"], report).get("message");
  if (!field) throw syntaxError(line, "collect needs a message.", 'Indent message: "What is your name?" under it.');
  return { kind: "collect", variable, message: templateOf(field, namesIn(place)) ?? literal("") };
}

function compileRun(line: Line, cursor: Cursor, place: Place): Statement {
  const action = findAction(cursor.reference("@actions.find_order"), place);
  cursor.end();
  const bindings = compileBindings(line.children, place);
  for (const binding of bindings.filter(({ value }) => !value)) {
    const message = `No model takes part in a run, so nothing can fill ${binding.name}.`;
    place.report.error(binding, "misplaced_slot", message, "Give it a value, or make the action a tool.");
  }
  const missing = unboundInputs(action, bindings).map(({ name }) => name);
  if (missing.length > 0) {
    place.report.warn(
      line,
      "missing_input",
      `${action.name} requires ${missing.join(", ")}.`,
      "Add a `with` for each.",
    );
  }
  return { kind: "run", invocation: compileInvocation(action, bindings, line.children, place) };
}

/** The required inputs that have neither a `with` nor a default. */
export function unboundInputs(action: Action, bindings: readonly Binding[]): Parameter[] {
  return action.inputs.filter(
    (input) => input.required && !input.default && !bindings.some(({ name }) => name === input.name),
  );
}

/** `lines` are those under the call: its `with` lines, already read as `bindings`, and its callback. */
export function compileInvocation(action: Action, bindings: Binding[], lines: Line[], place: Place): Invocation {
  const declared = action.inputs.map(({ name }) => name);
  for (const binding of action.target ? bindings : []) {
    if (declared.includes(binding.name)) continue;
    const suggestion = suggestName(binding.name, declared, "Declare it under the action's inputs.");
    place.report.warn(binding, "unknown_input", `${action.name} declares no input ${binding.name}.`, suggestion);
  }
  const bound = bindings.flatMap(({ name, value }): Invocation["bound"] => (value ? [[name, value]] : []));
  return { action, bound, callback: compileCallback(lines, { ...place, outputsOf: action }) };
}

/** As in Salesforce's compiler, the `set` lines go first. */
export function compileCallback(lines: readonly Line[], place: Place): Statement[] {
  const own = lines.filter((line) => !isBinding(line));
  const statements = compileStatements(own, { ...place, buildsPrompt: false, insideIf: false });
  return [...statements.filter(({ kind }) => kind === "set"), ...statements.filter(({ kind }) => kind !== "set")];
}

function isBinding(line: Line): boolean {
  return isToken(line.tokens[0], "with");
}

export function compileBindings(lines: readonly Line[], scope: Scope): Binding[] {
  const bindings = new Map<string, Binding>();
  const suggestion = "Write it like `with city = @variables.city`, or `with city = ...` for the model to fill.";
  for (const line of lines.filter(isBinding)) {
    refuseChildren(line, scope.report);
    const cursor = cursorOver(line.tokens.slice(1), line);
    scope.report.attempt(() => {
      do {
        const token = cursor.take(["name", "string"], "an input's name", suggestion);
        if (bindings.has(token.text)) throw syntaxError(token, `${token.text} is bound twice.`, "Remove one.");
        cursor.expect("=", suggestion);
        const value = cursor.accept("...") ? undefined : parseExpression(cursor, namesIn(scope));
        bindings.set(token.text, { name: token.text, value, line: token.line, column: token.column });
      } while (cursor.accept(","));
      cursor.end();
    });
  }
  return [...bindings.values()];
}
