import { askPerson } from "../engine/ask.js";
import type { Engine } from "../engine/engine.js";
import type { Task } from "../engine/task.js";
import { isBeforeRestart, type RunLog } from "../journal/run-log.js";
import { denialText } from "../journal/transcript.js";
import type { Json } from "../types/json.js";
import type { Decision } from "../types/result.js";
import { fingerprint } from "../values/json.js";
import type { Read } from "../values/read-json.js";
import type { CompiledSchema } from "../values/schema.js";
import { toJson } from "../values/to-json.js";
import { type Ending, failure } from "./ending.js";
import { type KnownCall, sameArguments } from "./pending.js";
import { guarded } from "./validate.js";

const MAX_ARGUMENT_VERSIONS = 3;
const DENIED_REPEAT = "They were asked because it may repeat a call that was already made.";

/**
 * Asks for approval where the tool's policy, the strategy or a hook wants it, or the engine has a `concern`.
 * Once asked, the recorded decision governs, whatever the policy now says.
 */
export async function approveCall(
  engine: Engine,
  task: Task,
  pending: KnownCall,
  input: unknown,
  { concern, needsPerson }: { concern?: string; needsPerson?: boolean },
): Promise<{ input: unknown; edited?: Json } | Ending> {
  const { id, call, prepared, passed } = pending;
  const { log } = engine;
  const asked = (log.questionsOf.get(id) ?? []).filter(({ question }) => question.kind === "approval");
  const denial = asked
    .map(({ question }) => log.answers.get(question.id) as Decision | undefined)
    .find((decision) => decision?.approve === false);
  if (denial) return { ...failure(denialText(denial)), denied: true, remarks: [concern && DENIED_REPEAT] };

  let reason = [pending.ask, passed?.ask, concern ?? deniedBeforeRestart(log, pending)].filter(Boolean).join(" ");
  if (asked.length === 0 && !reason && passed?.ask === undefined) {
    const { needsApproval } = prepared.tool;
    if (!needsApproval) return { input };
    const policy = await guarded(task, async () => ({
      value: needsApproval === true || (await needsApproval(input, engine.runContext)),
    }));
    if (policy.problem !== undefined) {
      return failure(`The approval check failed, so the call was not run: ${policy.problem}`);
    }
    if (!policy.value) return { input };
  }

  // What was shown does not stand against a hook that has put in other arguments since.
  const replacedAt = log.hooks.get(id)?.findLast(({ decision }) => decision === "replace")?.seq ?? -1;
  const isOutdated = passed?.replaced !== undefined && replacedAt > (asked.at(-1)?.seq ?? -1);
  const earlier = isOutdated ? undefined : shownInput(log, id);
  const given = passed?.replaced ?? call.input;
  const kept =
    earlier === undefined ? undefined : await guarded(task, () => checkAsShown(prepared.schema, given, earlier));
  const value = kept && kept.problem === undefined ? kept.value : input;
  const shown = toJson(value) ?? call.input;
  const versions = new Set([shown, ...asked.map(({ question }) => question.input)].map(fingerprint));
  if (versions.size > MAX_ARGUMENT_VERSIONS) {
    return failure(`The schema of ${call.name} yields other arguments each time, so no approval can be bound to them.`);
  }
  for (let round = 1; ; round++) {
    // The topic binds the approval to these arguments: if a changed schema yields others, the person is asked again.
    const topic = `approval ${round} ${fingerprint(shown)}`;
    const prompt = `${reason ? `${reason} ` : ""}Allow ${call.name}?`;
    const asking = {
      kind: "approval" as const,
      prompt,
      tool: call.name,
      input: shown,
      needsPerson,
      schema: prepared.spec.inputSchema,
    };
    const { input: edited } = (await askPerson(engine, task, id, topic, asking)) as Decision;
    if (edited === undefined) return { input: value };
    const checked = await guarded(task, () => prepared.schema.check(edited));
    if (checked.problem === undefined) return { input: checked.value, edited };
    reason = `The edited arguments are invalid (${checked.problem}).`;
  }
}

export function shownInput({ questionsOf }: RunLog, id: string): Json | undefined {
  return questionsOf.get(id)?.findLast(({ question }) => question.kind === "approval")?.question.input;
}

/** A default such as a fresh id differs in each process. What the person was shown stands, if it is valid as it is. */
export async function checkAsShown(
  schema: CompiledSchema,
  given: Json,
  shown: Json | undefined,
): Promise<Read<unknown>> {
  const checked = shown === undefined ? undefined : await schema.check(shown).catch(() => undefined);
  const stands = checked && checked.problem === undefined && fingerprint(toJson(checked.value)) === fingerprint(shown);
  return stands ? checked : schema.check(given);
}

/** The new code may have no policy for the call, but the person's no must not be lost with the old. */
function deniedBeforeRestart(log: RunLog, pending: KnownCall): string | undefined {
  const isDenied = (log.restart ? log.denials : []).some((id) => {
    const entry = log.calls.get(id);
    const isOld = entry?.type === "tool-call" && isBeforeRestart(log, entry);
    return isOld && entry.call.name === pending.call.name && sameArguments(pending)(entry);
  });
  return isDenied ? "This call was denied before the agent changed." : undefined;
}
