import type { Engine } from "../engine/engine.js";
import type { Guide } from "../engine/scope-parts.js";
import type { Task } from "../engine/task.js";
import { kangaeError } from "../errors.js";
import type { Choice } from "../journal/playbook.js";
import type { IntendedRequest } from "../journal/requests.js";
import { textOf, userMessage } from "../messages.js";
import type { Message, UserMessage } from "../types/message.js";
import type { Model, ModelRequest } from "../types/model.js";
import type { Playbook } from "../types/playbook.js";
import { adaptMessage } from "../values/images.js";
import { tokensOf, withinCap } from "./choose.js";
import { asText, asTurns, EXAMPLES_END, systemText } from "./words.js";

// A playbook is applied on the live path only. So no strategy sees an example, none enters the conversation or a
// summary of it, and what a strategy asked for is the same whatever the playbook.

/** What a playbook adds to one request. */
export interface Guidance {
  /** With text of the size of all that will be added, for fitting to the window. */
  padded<Request extends ModelRequest>(request: Request): Request;
  /** The request as it is sent. `messages` are those that came out of the fitting. */
  applied(request: ModelRequest, messages: readonly Message[]): ModelRequest;
}

export const NO_GUIDANCE: Guidance = {
  padded: (request) => request,
  applied: (request, messages) => ({ ...request, messages }),
};

export function checkPlaybook(playbook: Playbook): void {
  if (typeof playbook?.nearest !== "function" || !(playbook.maxTokens > 0)) {
    throw kangaeError("invalid_option", '"playbook" must come from readPlaybook or createPlaybook, in @kangae/learn.');
  }
  const tokens = tokensOf(playbook.instructions ?? "");
  if (tokens > playbook.maxTokens) {
    const cause = `The playbook's instructions take about ${tokens} tokens, and it may add only ${playbook.maxTokens} to a call.`;
    throw kangaeError("invalid_playbook", `${cause} Shorten them, or raise its maxTokens.`);
  }
}

export function isRecordedPlaybook({ log }: Engine, { path, playbook }: Guide): boolean {
  return log.playbooks.get(path)?.version === playbook?.version;
}

export async function guidanceFor(
  engine: Engine,
  task: Task,
  guide: Guide,
  { request, model }: { request: IntendedRequest; model: Model },
): Promise<Guidance> {
  guide.choosing ??= choose(engine, task, guide).catch((error) => {
    // The cause may be this call's own signal, which says nothing about the next.
    guide.choosing = undefined;
    throw error;
  });
  const choice = await guide.choosing;
  if (!choice) return NO_GUIDANCE;
  const { pool } = engine.thread;
  const offered = new Set(request.tools?.map(({ name }) => name));
  const isOwnTask = guide.task !== undefined && pool.idOf(request.messages.at(-1) ?? {}) === pool.put(guide.task);
  const inTurns = !request.outputSchema && (offered.size > 0 || isOwnTask);
  const usable = inTurns ? offered : task.scope.settings.tools;
  const examples = choice.examples.filter(({ calls = [] }) => calls.every(({ tool }) => usable.has(tool)));
  const text = examples.length > 0 ? examples.map(asText).join("") + EXAMPLES_END : "";
  const joined = (...parts: (string | undefined)[]): string | undefined =>
    parts.filter(Boolean).join("\n\n") || undefined;

  /** Just before the task, so that the system text, the tools and earlier turns stay a prefix that caches can reuse. */
  function withExamples(messages: readonly Message[]): readonly Message[] {
    if (examples.length === 0) return messages;
    const places = task.scope.settings.tasks.slice(guide.depth).map((own) => {
      const id = pool.put(adaptMessage(own, model.capabilities));
      return messages.findLastIndex((message) => message.role === "user" && pool.idOf(message) === id);
    });
    const worked = model.capabilities.needsExamples ? (request.examples?.length ?? 0) : 0;
    const firstAsked = messages.findIndex(({ role }, index) => index >= worked && role === "user");
    const at = places.find((place) => place >= 0) ?? firstAsked;
    if (at < 0) return messages;
    const asked = userMessage([
      { type: "text", text: inTurns ? EXAMPLES_END : text },
      ...(messages[at] as UserMessage).content,
    ]);
    return messages.toSpliced(at, 1, ...(inTurns ? examples.flatMap(asTurns) : []), asked);
  }

  return {
    padded: (sized) => ({ ...sized, system: joined(sized.system, systemText(choice), text) }),
    applied: (sent, messages) => ({
      ...sent,
      system: joined(sent.system, systemText(choice)),
      messages: withExamples(messages),
    }),
  };
}

/** A resumed run keeps what it was given, whatever has become of the playbook. A fork takes the present one. */
async function choose(engine: Engine, { scope, signal }: Task, guide: Guide): Promise<Choice | undefined> {
  const { thread, log } = engine;
  const { path, playbook } = guide;
  const recorded = log.playbooks.get(path);
  if (recorded && (recorded.seq > (log.fork?.seq ?? -1) || isRecordedPlaybook(engine, guide))) {
    return thread.pool.get<Choice>(recorded.choice);
  }
  if (!playbook) return undefined;
  const tools = new Set([...scope.settings.tools.keys(), ...engine.knownTools]);
  const { holdsTask, ...nearest } = await playbook.nearest(textOf(guide.task), {
    tools,
    vars: engine.runContext.vars,
    signal,
  });
  signal.throwIfAborted();
  const choice = thread.pool.put(withinCap(playbook, nearest));
  thread.record({ type: "playbook", id: `${scope.path}/playbook`, path, version: playbook.version, choice, holdsTask });
  return thread.pool.get<Choice>(choice);
}
