import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { agentScript, type SalesforceOptions, salesforce } from "@kangae/agent-script";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, lastText, talk } from "./support.js";

const script = (target: string) => `variables:
  total: mutable number
  none: mutable string
start_agent desk:
  actions:
    quote:
      target: "${target}"
      inputs:
        item: string
        coupon: string
      outputs:
        total: number
  reasoning:
    actions:
      quote: @actions.quote
        with item = ..., coupon = @variables.none
        set @variables.total = @outputs.total
`;

/** Enforces the documented rules: a bearer token, a versioned path, JSON, and `inputs` as a list. */
async function mockOrg() {
  const org = { url: "", token: "token-one", signIns: 0, invoked: [] as [string, unknown][] };
  function respond(path: string, headers: Record<string, unknown>, body: string): [number, unknown] {
    if (path === "/services/oauth2/token") {
      const form = Object.fromEntries(new URLSearchParams(body));
      const isForm = String(headers["content-type"]).startsWith("application/x-www-form-urlencoded");
      if (!isForm || form.grant_type !== "client_credentials" || form.client_secret !== "right-secret") {
        return [400, { error: "invalid_client", error_description: `bad secret ${form.client_secret}` }];
      }
      org.signIns++;
      return [200, { access_token: org.token, instance_url: org.url, token_type: "Bearer" }];
    }
    if (headers.authorization !== `Bearer ${org.token}`) {
      return [401, [{ errorCode: "INVALID_SESSION_ID", message: `No session for ${headers.authorization}` }]];
    }
    if (headers["content-type"] !== "application/json")
      return [415, [{ errorCode: "UNSUPPORTED_MEDIA_TYPE", message: "JSON" }]];
    const action = /^\/services\/data\/v\d\d\.0\/actions\/((?:custom\/flow|custom\/apex|standard)\/Quote)$/.exec(
      path,
    )?.[1];
    if (!action) return [404, [{ errorCode: "NOT_FOUND", message: "No such action" }]];
    const { inputs } = JSON.parse(body);
    if (!Array.isArray(inputs)) return [400, [{ errorCode: "JSON_PARSER_ERROR", message: "No inputs" }]];
    org.invoked.push([action, inputs]);
    const result = { actionName: "Quote", errors: null, isSuccess: true, outputValues: { total: 42 } };
    const errors = [{ statusCode: "UNKNOWN_EXCEPTION", message: "在庫がありません", fields: [] }];
    const special: Record<string, [number, unknown]> = {
      "sold out": [400, [{ ...result, errors, isSuccess: false, outputValues: null }]],
      faulty: [200, [{ ...result, outputValues: { Flow__InterviewStatus: "Error" } }]],
      outage: [503, "Down for maintenance"],
      moved: [307, ""],
    };
    return special[inputs[0].item] ?? [200, [result]];
  }
  const server = createServer(async (request, response) => {
    const [status, body] =
      request.method === "POST" ? respond(String(request.url), request.headers, await text(request)) : [405, ""];
    response
      .writeHead(status, { "content-type": "application/json", location: String(request.url) })
      .end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  org.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return org;
}

async function quote(options: SalesforceOptions, item = "lamp", target = "flow://Quote") {
  const chat = talk(script(target), [call("quote", { item }), "Done."], { otherTargets: salesforce(options) });
  await chat.say("How much?");
  return lastText(chat.requests[1]);
}

test.each([
  ["flow://Quote", "custom/flow/Quote"],
  ["apex://Quote", "custom/apex/Quote"],
  ["standardInvocableAction://Quote", "standard/Quote"],
])("%s is invoked at %s", async (target, path) => {
  const org = await mockOrg();
  expect(await quote({ url: `${org.url}/`, accessToken: org.token }, "lamp", target)).toBe('{"total":42}');
  expect(org.invoked).toEqual([[path, [{ item: "lamp" }]]]);
});

test("it signs in once, and again when the token expires, without repeating an action", async () => {
  const org = await mockOrg();
  vi.stubEnv("SALESFORCE_URL", org.url);
  vi.stubEnv("SALESFORCE_CLIENT_SECRET", "right-secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  const replies = (_: unknown, { index }: { index: number }) => (index % 2 ? "Done." : call("quote", { item: "lamp" }));
  const chat = talk(script("flow://Quote"), replies, { otherTargets: salesforce({ clientId: "app" }) });
  await chat.say("One");
  await chat.say("Two");
  org.token = "token-two";
  await chat.say("Three");
  expect([org.signIns, org.invoked.length]).toEqual([2, 3]);
});

test.each([
  ["sold out", "UNKNOWN_EXCEPTION: 在庫がありません"],
  ["faulty", "The flow ended in an error"],
  ["outage", "503. It may or may not have taken effect"],
  ["moved", "answered 307"],
])("%s is an error, and is not sent again", async (item, problem) => {
  const org = await mockOrg();
  expect(await quote({ url: org.url, accessToken: org.token }, item)).toContain(problem);
  expect(org.invoked).toHaveLength(1);
});

test("a refusal says what to mend, and holds no secret", async () => {
  const { url, token } = await mockOrg();
  expect(await quote({ url, accessToken: "stale-token" })).toMatch(/Bearer \[secret\] Renew the access token/);
  expect(await quote({ url, accessToken: "two\nlines" })).not.toContain("lines");
  expect(await quote({ url, clientId: "app", clientSecret: "wrong-secret" })).toMatch(
    /bad secret \[secret\].*Check the client id/,
  );
  expect(await quote({ url, accessToken: token }, "lamp", "flow://Missing")).toContain("exists in the org");
  expect(await quote({ url: url.replace("http", "ftp"), accessToken: token })).toContain("https My Domain");
  expect(() => salesforce({ token } as never)).toThrow('salesforce has no option "token"');
});

test.each(["prompt://Summary", "flow://../../sobjects/Account", "flow://Quote?x=1"])("%s stays unmapped", (target) => {
  expect(agentScript(script(target), { otherTargets: salesforce() }).unmapped).toEqual([target]);
});
