import type {
  Answers,
  ContentPart,
  Feedback,
  FeedbackInput,
  FilePart,
  ModelRequest,
  RunEvent,
  RunRecord,
  RunResult,
  ThreadRecord,
} from "@kangae/core";
import type { Ask } from "@kangae/timeline";
import { createParser } from "eventsource-parser";
import { t } from "../language/index.js";
import { apiKey, setRefused } from "./key.js";

export type Run = RunRecord & Omit<RunResult, "status"> & { feedback?: Feedback; files?: string[] };

/** What can be done with a run from this server. */
export interface Standing {
  /** No later turn has followed it. */
  isLatest: boolean;
  /** This server executes it while it is running. */
  isOwn: boolean;
  /** This server has its agent, and so can answer, resume and fork it. */
  canExecute: boolean;
}

export interface Detail extends Run, Standing {
  /** The step of `forkOf` from which it went its own way. */
  forkedAt?: number;
  /** What the thread's newest turn asked for. No `strategy` is the agent's own. */
  choice: { agent: string; strategy?: string };
}

export interface Questions extends RunRecord, Standing {
  asks: Ask[];
}

export interface Catalogue {
  /** The default agent is first. `takes` says which strategies may replace its own. */
  agents: {
    name: string;
    strategy: string;
    takes: "any" | "plans" | "none";
    model: string;
    tools: { name: string; description: string }[];
  }[];
  strategies: {
    name: string;
    description: string;
    translations: Record<string, string>;
    nests?: boolean;
    plans?: boolean;
  }[];
}

export interface RunPage {
  runs: RunRecord[];
  next?: string;
}

export interface Sent {
  model: string;
  request: ModelRequest;
}

export interface Task {
  input: string | (ContentPart | FilePart)[];
  agent: string;
  strategy?: string;
  threadId?: string;
}

type Query = Record<string, string | number | undefined>;

export const getCatalogue = (): Promise<Catalogue> => get("agents");
export const listRuns = (query: Query): Promise<RunPage> => get("runs", query);
export const listThreads = (query: Query): Promise<{ threads: ThreadRecord[]; next?: string }> => get("threads", query);
export const getRun = (runId: string): Promise<Detail> => get(`runs/${runId}/detail`);
export const getSent = (runId: string, step: number): Promise<Sent> => get(`runs/${runId}/steps/${step}/sent`);
export const getWhole = (runId: string, step: number): Promise<{ text: string }> =>
  get(`runs/${runId}/steps/${step}/whole`);
export const getThread = (id: string): Promise<{ runs: Run[] }> => get(`threads/${encodeURIComponent(id)}`);
export const getQuestions = (ids: string[]): Promise<{ runs: Questions[] }> => get("questions", { runs: ids.join() });
export const startRun = (task: Task, key: string): Promise<Run> => post("runs", task, { "idempotency-key": key });
export const answerRun = (runId: string, answers: Answers): Promise<Run> => post(`runs/${runId}/answers`, { answers });
export const resumeRun = (runId: string): Promise<Run> => post(`runs/${runId}/resume`, {});
export const cancelRun = (runId: string): Promise<Run> => post(`runs/${runId}/cancel`, {});
export const forkRun = (runId: string, step: number): Promise<Run> => post(`runs/${runId}/fork`, { step });

export const giveFeedback = (runId: string, given: FeedbackInput): Promise<Run> =>
  post(`runs/${runId}/feedback`, given);

export async function getCases(agent: string): Promise<Blob> {
  return (await request(agent ? `cases?agent=${encodeURIComponent(agent)}` : "cases")).blob();
}

export async function deleteThread(id: string): Promise<void> {
  await request(`threads/${encodeURIComponent(id)}`, { method: "DELETE" });
}

/** Resolves when the stream ends. It uses `fetch`, because `EventSource` cannot send a key. */
export async function followEvents(
  runId: string,
  { after, signal, onEvent }: { after?: number; signal: AbortSignal; onEvent(event: RunEvent): void },
): Promise<void> {
  const response = await request(`runs/${runId}/events${after === undefined ? "" : `?after=${after}`}`, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data)) });
  while (reader) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    parser.feed(value);
  }
}

export function isNotFound(error: unknown): boolean {
  return Object(error).status === 404;
}

async function get<Value>(path: string, query: Query = {}): Promise<Value> {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return (await request(given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path)).json();
}

async function post<Value>(path: string, body: object, headers = {}): Promise<Value> {
  return (await request(path, { method: "POST", body: JSON.stringify(body), headers })).json().catch(unreachable);
}

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const key = apiKey();
  const headers = {
    ...init.headers,
    ...(key && { authorization: `Bearer ${key}` }),
    ...(init.body && { "content-type": "application/json" }),
  };
  // Relative, so that Studio also works behind a proxy that adds a prefix.
  const response = await fetch(`v1/${path}`, { ...init, headers }).catch(unreachable);
  if (response.ok) return response;
  const { status } = response;
  if (status === 401 && key === apiKey()) setRefused(true);
  const { error } = (await response.json().catch(() => undefined)) ?? {};
  const message = error?.message ?? t("The server answered with status {status}.", { status });
  throw Object.assign(new Error(message), { status, code: error?.code });
}

function unreachable(): never {
  throw new Error(t("The server cannot be reached. Check that kangae serve is running."));
}
