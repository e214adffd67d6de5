import { checkOptions, type Json, kangaeError, option } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { safeLine } from "../text.js";
import { readJson } from "./mapping.js";

const MAX_REPLY_BYTES = 6_000_000;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Give either an access token, or a client id and secret for OAuth's client credentials flow. */
export interface SalesforceOptions {
  /** The org's My Domain address. Default: `SALESFORCE_URL`. */
  url?: string;
  /** Default: `SALESFORCE_ACCESS_TOKEN`. */
  accessToken?: string;
  /** Default: `SALESFORCE_CLIENT_ID`. */
  clientId?: string;
  /** Default: `SALESFORCE_CLIENT_SECRET`. */
  clientSecret?: string;
  /** Default `66.0`. */
  apiVersion?: string;
}

export interface OrgReply {
  status: number;
  /** Left out unless it is JSON. */
  body?: Json;
}

export interface Org {
  /** `path` is under the REST API's root. */
  post(path: string, body: Json, signal: AbortSignal): Promise<OrgReply>;
}

/** Reads no credentials until the first call, so that a run can be replayed without them. */
export function connect(options: SalesforceOptions): Org {
  checkOptions("salesforce", options, {
    url: option.text,
    accessToken: option.text,
    clientId: option.text,
    clientSecret: option.text,
    apiVersion: option.text,
  });
  const { apiVersion = "66.0" } = options;
  if (!/^\d+\.0$/.test(apiVersion)) throw misconfigured('The Salesforce apiVersion must be text like "66.0".');
  let issued: string | undefined;

  async function post(path: string, body: Json, signal: AbortSignal): Promise<OrgReply> {
    const origin = originOf(options.url ?? process.env.SALESFORCE_URL);
    const send = (token: string): Promise<OrgReply> => {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const url = `${origin}/services/data/v${apiVersion}/${path}`;
      return request(url, { headers, body: JSON.stringify(body), signal }, token);
    };
    const fixed = options.accessToken ?? (options.clientId ? undefined : process.env.SALESFORCE_ACCESS_TOKEN);
    if (fixed) return send(fixed.trim());
    const reply = issued === undefined ? undefined : await send(issued);
    // A 401 means that the action never began, so sending it again is safe.
    if (reply && reply.status !== 401) return reply;
    issued = await signIn(origin, options, signal);
    return send(issued);
  }
  return { post };
}

function originOf(url: string | undefined): string {
  const parsed = url && URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol === "https:" || (parsed?.protocol === "http:" && LOOPBACK.includes(parsed.hostname))) {
    return parsed.origin;
  }
  throw misconfigured("Set SALESFORCE_URL, or the url option, to the org's https My Domain address.");
}

async function signIn(origin: string, options: SalesforceOptions, signal: AbortSignal): Promise<string> {
  const { clientId = process.env.SALESFORCE_CLIENT_ID, clientSecret = process.env.SALESFORCE_CLIENT_SECRET } = options;
  if (!clientId || !clientSecret) {
    throw misconfigured("Set SALESFORCE_ACCESS_TOKEN, or SALESFORCE_CLIENT_ID and SALESFORCE_CLIENT_SECRET.");
  }
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    client_id: clientId,
    client_secret: clientSecret,
  });
  const { status, body } = await request(`${origin}/services/oauth2/token`, { body: form, signal }, clientSecret);
  const { access_token: token, error_description: reason = `status ${status}` } = isObject(body) ? body : {};
  if (typeof token === "string") return token;
  const advice = "Check the client id and secret, and that the app allows the client credentials flow.";
  const message = `Salesforce refused to sign in (${safeLine(String(reason))}). ${advice}`;
  throw Object.assign(kangaeError("salesforce_auth", message), { uncertain: false });
}

/** Follows no redirect, since the secret would go with it, and takes the secret out of whatever comes back. */
async function request(url: string, init: RequestInit, secret: string): Promise<OrgReply> {
  try {
    const response = await fetch(url, { ...init, method: "POST", redirect: "manual" });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES / 1e6} MB`);
      chunks.push(chunk);
    }
    return { status: response.status, body: readJson(Buffer.concat(chunks).toString().replaceAll(secret, "[secret]")) };
  } catch (error) {
    init.signal?.throwIfAborted();
    const { message, cause } = error as Error & { cause?: { code?: string } };
    const reason = (cause?.code ?? message).replaceAll(secret, "[secret]");
    const failure = kangaeError("salesforce_unreachable", `The call to ${new URL(url).host} failed (${reason}).`);
    throw Object.assign(failure, { uncertain: true });
  }
}

function misconfigured(message: string): Error {
  return Object.assign(kangaeError("salesforce_config", message), { uncertain: false });
}
