import { type Json, type JsonObject, kangaeError, type Tool, type ToolContext } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { safeLine } from "../text.js";
import { targetTool } from "./mapping.js";
import { connect, type Org, type OrgReply, type SalesforceOptions } from "./salesforce-org.js";

// Written from these pages, and tested only against a mock, whose reply for a failed action is our assumption:
// https://developer.salesforce.com/docs/platform/api-action/guide/actions-intro-invoking.html
// https://developer.salesforce.com/docs/atlas.en-us.262.0.api_action.meta/api_action/actions_obj_flow.htm
// https://help.salesforce.com/apex/HTViewHelpDoc?id=xcloud.remoteaccess_oauth_client_credentials_flow.htm

/** Where the Invocable Actions API keeps each kind of target. */
const PATHS = new Map([
  ["flow", "custom/flow"],
  ["apex", "custom/apex"],
  ["standardInvocableAction", "standard"],
]);
/** Salesforce lets a transaction run for longer than a tool's usual minute. */
const TIMEOUT_MS = 150_000;

/** Reaches `flow://`, `apex://` and `standardInvocableAction://` targets in an org. Pass it as `otherTargets`. */
export function salesforce(options: SalesforceOptions = {}): (target: string) => Tool | undefined {
  const org = connect(options);
  return (target) => {
    const [, scheme = "", name] = /^(\w+):\/\/(\w[\w.]*)$/.exec(target) ?? [];
    const path = PATHS.get(scheme);
    if (!path) return undefined;
    const execute = (input: JsonObject, { signal }: ToolContext): Promise<JsonObject> =>
      invoke(org, `actions/${path}/${name}`, input, signal);
    return targetTool(target, { effect: "write", timeoutMs: TIMEOUT_MS, execute });
  };
}

async function invoke(org: Org, path: string, input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
  const given = Object.entries(input).filter(([, value]) => value !== null);
  const reply = await org.post(path, { inputs: [Object.fromEntries(given)] }, signal);
  const [result] = Array.isArray(reply.body) ? reply.body : [];
  if (reply.status >= 300 || !isObject(result) || result.isSuccess !== true) throw failure(reply);
  const outputs = isObject(result.outputValues) ? result.outputValues : {};
  if (outputs.Flow__InterviewStatus === "Error") throw kangaeError("salesforce_error", "The flow ended in an error.");
  return outputs;
}

/** A refused request is a list of errors. A failed action is a list of results, each with errors of its own. */
function failure({ status, body }: OrgReply): Error {
  const items = Array.isArray(body) ? body.filter(isObject) : [];
  const errors = items.flatMap((item): Json[] => (Array.isArray(item.errors) ? item.errors : [item])).filter(isObject);
  const reasons = errors.map(({ errorCode, statusCode, message }) => [errorCode ?? statusCode, message].join(": "));
  const advice = new Map([
    [401, "Renew the access token."],
    [404, "Check that the action exists in the org, and is active."],
  ]).get(status);
  const uncertain = !advice && (status >= 500 || items.length === 0);
  const parts = [`Salesforce answered ${status}.`, safeLine(reasons.join("; "), 2000), advice];
  return Object.assign(kangaeError("salesforce_error", parts.filter(Boolean).join(" ")), { uncertain });
}
