import { createHash } from "node:crypto";
import {
  type Agent,
  type AgentInput,
  type Answers,
  cancelRun,
  forkRun,
  type JsonObject,
  kangaeError,
  type Limits,
  type RunRecord,
  type RunTrace,
  readRun,
  readThread,
  reopenRun,
  type SubmitOptions,
  type Submitted,
} from "@kangae/core";
import { atMost } from "../at-most.js";
import type { Choice } from "../catalog.js";
import { checkIsOperator, type Identity } from "../identity.js";
import { codeOf } from "../log.js";
import type { Backend } from "./backend.js";
import { mayAdopt, type Origin, originOf } from "./origin.js";
import { type Watch, watchRun } from "./watch.js";

/** With none, every run can be seen. */
export type Owner = string | undefined;

export interface NewRun {
  input: AgentInput;
  choice: Choice;
  threadId?: string;
  /** Those that the request gave. */
  vars?: JsonObject;
  idempotencyKey?: string;
  /** How the input joins its thread. */
  turn?: Pick<SubmitOptions, "wholeHistory" | "replaces" | "denyPending">;
  /** What a protocol's route keeps with the run. */
  client?: JsonObject;
}

/** What the APIs do to runs. Another owner's run is answered just as one that does not exist. */
export interface Runs {
  find(owner: Owner, runId: string): Promise<RunRecord>;
  /** Whether this server has the agent that the run needs to go on. */
  canExecute(trace: RunTrace): Promise<boolean>;
  /** A thread stays with its agent unless the request names another. */
  choose(owner: Owner, threadId: string | undefined, asked: Partial<Choice>): Promise<Choice>;
  start(identity: Identity, run: NewRun): Promise<Submitted>;
  /** Returns the position of the last event before the answers. */
  answer(identity: Identity, runId: string, answers: Answers): Promise<number>;
  fork(identity: Identity, runId: string, step: number | undefined): Promise<string>;
  cancel(identity: Identity, runId: string): Promise<void>;
  /** The thread's two newest runs. */
  findThread(owner: Owner, threadId: string): Promise<RunRecord[]>;
  deleteThread(owner: Owner, threadId: string): Promise<void>;
}

/** A question is announced a moment before its run is suspended, and a quick client answers in between. */
const SUSPEND_WAIT_MS = 5_000;

export function createRuns(backend: Backend, maxRuns: number, limits: Limits | undefined): Runs {
  const { store, catalog, deployment } = backend;
  let admitting = 0;

  /** Holds a place while `work` stores and dispatches a run, so that simultaneous requests cannot share the last one. */
  async function admit<Value>(work: () => Promise<Value>): Promise<Value> {
    const ahead = admitting++;
    try {
      if (ahead + (await backend.countRunning()) < maxRuns) return await work();
      throw kangaeError("too_many_runs", `The limit of ${maxRuns} runs at once is reached. Try again shortly.`);
    } finally {
      admitting--;
    }
  }

  async function find(owner: Owner, runId: string): Promise<RunRecord> {
    const record = await store.getRun(runId);
    if (record && (owner ?? record.owner) === record.owner) return record;
    throw kangaeError("run_not_found", `There is no run ${JSON.stringify(runId)}.`);
  }

  async function findThread(owner: Owner, threadId: string): Promise<RunRecord[]> {
    const newest = await store.listRuns({ threadId, owner, limit: 2 });
    if (newest.length > 0) return newest;
    throw kangaeError("thread_not_found", `There is no thread ${JSON.stringify(threadId)}.`);
  }

  /** `meta` is what makes the run this server's own, if it was another's until now. */
  async function findExecutable(owner: Owner, runId: string): Promise<{ trace: RunTrace; meta?: JsonObject }> {
    await find(owner, runId);
    return executable(await readRun(store, runId));
  }

  async function executable(trace: RunTrace): Promise<{ trace: RunTrace; meta?: JsonObject }> {
    const { runId } = trace.record;
    const own = originOf(trace, deployment);
    if (own) {
      await catalog.select(own);
      return { trace };
    }
    const origin = trace.meta?.server as Origin | undefined;
    const selected = origin && (await catalog.select(origin).catch(() => undefined));
    const cli = selected && { ...backend.project, selection: selected.selection };
    if (cli && mayAdopt(trace, cli)) return { trace, meta: { server: { ...origin, deployment }, cli } };
    const mend = "Use kangae resume or kangae fork, which find the agent that it had.";
    throw kangaeError("run_foreign", `Run ${runId} was started by the command line or with other settings. ${mend}`);
  }

  async function start(identity: Identity, { input, choice, idempotencyKey, ...run }: NewRun): Promise<Submitted> {
    const { owner } = identity;
    // Another strategy would go round the checks that the agent's own one makes.
    if (choice.strategy !== catalog.choose({ agent: choice.agent }).strategy) {
      checkIsOperator(identity, "replace an agent's strategy");
    }
    const { agent, selection } = await catalog.select(choice);
    const vars = varsFor(agent, run.vars, identity.vars);
    const key = idempotencyKey && digestOf([owner, idempotencyKey]);
    // The key names the thread, so the thread's own append settles a race between two servers.
    const threadId = run.threadId ?? (key && `thread_${key}`);
    const asked = run.vars ? [input, choice, run.vars] : [input, choice];
    const origin: Origin = { ...choice, deployment, key, digest: key && digestOf(asked) };
    const meta = { server: origin, cli: { ...backend.project, selection }, ...(run.client && { client: run.client }) };
    const submitted = await admit(async () => {
      const made = await agent.submit(input, { ...run.turn, threadId, owner, vars, key, limits, meta });
      if (made.isNew) await backend.dispatch(made.runId);
      return made;
    }).catch(async (error) => {
      // A repeat needs no place.
      const turns =
        key && threadId && codeOf(error) === "too_many_runs" ? await readThread(store, threadId, { owner }) : [];
      const earlier = turns.find((trace) => originOf(trace, deployment)?.key === key);
      if (!earlier) throw error;
      return { runId: earlier.record.runId, threadId: earlier.record.threadId, isNew: false };
    });
    if (submitted.isNew) return submitted;
    const first = (await readRun(store, submitted.runId)).meta?.server as Origin;
    if (first.digest === origin.digest) return submitted;
    throw kangaeError("idempotency_key_reused", "This key was used for a different request. Send a new key.");
  }

  async function reopen(runId: string, answers: Answers, meta: JsonObject | undefined, actor?: string): Promise<void> {
    await reopenRun(store, runId, answers, { meta, actor });
    await backend.dispatch(runId);
  }

  async function answer(identity: Identity, runId: string, answers: Answers): Promise<number> {
    const { trace, meta } = await findExecutable(identity.owner, runId);
    const { events, questions } = trace;
    // A customer who could say "retry" to a refund in doubt would be paid twice.
    if (questions.some(({ id, kind }) => kind === "unknown-outcome" && Object.hasOwn(answers, id))) {
      checkIsOperator(identity, "say what became of a write that is in doubt");
    }
    await admit(() => reopen(runId, answers, meta, identity.actor)).catch(async (error) => {
      if (codeOf(error) !== "run_active" || questions.length === 0) throw error;
      const watch = watchRun(backend, runId);
      await atMost(SUSPEND_WAIT_MS, untilStopped(watch)).finally(watch.close);
      await admit(() => reopen(runId, answers, meta, identity.actor));
    });
    return events.at(-1)?.seq ?? -1;
  }

  return {
    find,
    start,
    answer,
    findThread,
    canExecute: (trace: RunTrace): Promise<boolean> => executable(trace).then(Boolean, () => false),
    async fork(identity: Identity, runId: string, step: number | undefined): Promise<string> {
      const { meta } = await findExecutable(identity.owner, runId);
      checkIsOperator(identity, "fork a run");
      return admit(async () => {
        const copy = await forkRun(store, runId, { step });
        await reopen(copy.runId, {}, meta);
        return copy.runId;
      });
    },
    async cancel({ owner, actor }: Identity, runId: string): Promise<void> {
      await find(owner, runId);
      await cancelRun(store, runId, { actor });
      await backend.interrupt(runId);
      backend.newsroom.publish(runId, { type: "recorded" });
    },
    async choose(owner: Owner, threadId: string | undefined, asked: Partial<Choice>): Promise<Choice> {
      const [latest] = threadId && !asked.agent ? await store.listRuns({ threadId, owner, limit: 1 }) : [];
      return catalog.choose({ ...asked, agent: asked.agent ?? latest?.agent });
    },
    async deleteThread(owner: Owner, threadId: string): Promise<void> {
      const [latest] = await findThread(owner, threadId);
      const release = latest?.status === "running" ? undefined : await store.claim(threadId);
      if (!release) throw kangaeError("run_active", `Run ${latest?.runId} is still running. Cancel it first.`);
      await store.deleteThread(threadId).finally(release);
    },
  };
}

function varsFor({ name, requestVars }: Agent, asked?: JsonObject, vouched?: JsonObject): JsonObject | undefined {
  const refused = Object.keys(asked ?? {}).find((key) => !requestVars.includes(key));
  if (refused === undefined) return asked ? { ...asked, ...vouched } : vouched;
  const key = JSON.stringify(refused.slice(0, 100));
  throw kangaeError(
    "invalid_request",
    `A request may not set ${key} in vars: "${name}" does not list it in requestVars.`,
  );
}

export async function untilStopped(watch: Watch): Promise<void> {
  while (await watch.next());
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
