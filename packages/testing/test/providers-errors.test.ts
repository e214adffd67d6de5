import { type HttpModelOptions, modelFacts, providerError, readEvents, resolveEndpoint } from "@kangae/core/provider";
import { afterEach, describe, expect, test, vi } from "vitest";

// Nothing here makes a request: these are the decisions taken before one and after one.
const service = {
  variablePrefix: "VENDOR",
  defaultURL: "https://vendor.example/v1",
  regions: /^https:\/\/eu\.vendor\.example$/,
  keyVariables: { "https://router.example": "ROUTER_API_KEY" },
};
const resolve = (options: HttpModelOptions = {}) => resolveEndpoint("m", options, service);
const endpoint = resolve({ baseURL: "https://host.example/v1", apiKey: "top-secret" });

afterEach(() => vi.unstubAllEnvs());

describe("where the vendor's key goes", () => {
  test.each([
    [undefined, "", "Bearer vendor-key"],
    ["http://localhost:8000/v1", "", null],
    ["http://localhost:8000/v1", "http://localhost:4000/v1", null],
    ["http://localhost:8000/v1", "http://localhost:8000", "Bearer vendor-key"],
    ["https://eu.vendor.example/v1", "", "Bearer vendor-key"],
    [undefined, "https://gateway.example/v1", "Bearer vendor-key"],
    ["https://gateway.example/other", "https://gateway.example/v1", "Bearer vendor-key"],
    ["https://router.example/api/v1", "", "Bearer router-key"],
    ["https://other.example/v1", "https://gateway.example/v1", null],
    ["https://vendor.example.other.example/v1", "", null],
    ["http://vendor.example/v1", "", null],
    ["http://127.0.0.1.other.example/v1", "", null],
  ])("baseURL %s with VENDOR_BASE_URL=%s sends %s", (baseURL, configured, authorization) => {
    vi.stubEnv("VENDOR_API_KEY", "vendor-key\n");
    vi.stubEnv("ROUTER_API_KEY", "router-key");
    vi.stubEnv("VENDOR_BASE_URL", configured);
    expect(resolve({ baseURL })).toMatchObject({ headers: { authorization }, keyProblem: undefined });
  });

  test("the vendor's custom headers follow the same rule", () => {
    vi.stubEnv("VENDOR_CUSTOM_HEADERS", "X-Gateway-Key: abc");
    expect(resolve({ baseURL: "https://other.example" }).headers["x-gateway-key"]).toBeNull();
    expect(resolve().headers).not.toHaveProperty("x-gateway-key");
  });

  test.each([
    [{}, "missing_api_key", /Set VENDOR_API_KEY/],
    [{ baseURL: "https://router.example/api/v1" }, "missing_api_key", /Set ROUTER_API_KEY/],
    [{ apiKey: "ｓｋ－１２３" }, "auth_failed", /not ASCII/],
  ])("%j fails at the first call, before anything is sent", async (options, code, message) => {
    const send = vi.fn();
    const reading = readEvents(
      resolve(options),
      { signal: new AbortController().signal, onDelta() {} },
      send,
      () => true,
    );
    await expect(reading).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    expect(send).not.toHaveBeenCalled();
  });

  test("the catalogue's URL has no credentials, and a URL with no scheme is refused", () => {
    const capabilities = { tools: true, structuredOutput: true, reasoning: false, sampling: true, images: true };
    const facts = modelFacts(resolve({ baseURL: "https://a:b@host.example/v1/?key=c" }), capabilities, {});
    expect(facts.catalogueUrl).toBe("https://host.example/v1");
    expect(() => resolve({ baseURL: "localhost:8080" })).toThrow(/http:\/\//);
  });
});

test.each([
  [429, { type: "insufficient_quota" }, "quota_exhausted"],
  [429, { code: "credit_balance_exhausted" }, "quota_exhausted"],
  [429, { code: "organization_usage_limit_exceeded" }, "quota_exhausted"],
  [429, { details: { error_code: "enforced_spend_limit_reached" } }, "quota_exhausted"],
  [400, { message: "Your credit balance is too low." }, "quota_exhausted"],
  [400, { message: "You have reached your specified API usage limits." }, "quota_exhausted"],
  [400, { message: "You have reached your specified workspace API usage limits." }, "quota_exhausted"],
  [429, { message: "Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000." }, "rate_limited"],
  [429, { message: "You exceeded your current quota. Please retry in 7.5s." }, "rate_limited"],
  [undefined, { code: "slow_down" }, "rate_limited"],
  [undefined, { code: 429, message: "Upstream is busy" }, "rate_limited"],
  [undefined, { type: "invalid_request_error" }, "bad_request"],
  [undefined, { message: "Something broke" }, "provider_unavailable"],
  [408, "", "provider_unavailable"],
  [400, { message: "API key not valid." }, "auth_failed"],
  [404, { type: "not_found_error", message: "model: claude-x" }, "model_not_found"],
  [404, "model 'x' not found", "model_not_found"],
  [404, "404 page not found", "bad_request"],
  [413, { type: "request_too_large" }, "bad_request"],
  [500, { message: "tools param requires --jinja flag" }, "bad_request"],
])("status %s with %j is %s", (status, error, code) => {
  expect(providerError({ status, body: { error } }, endpoint).code).toBe(code);
});

test.each([
  [{ message: "This model's maximum context length is 128,000 tokens. You sent 130000." }, 128_000],
  [{ message: "prompt is too long: 210000 tokens > 200000 maximum" }, 200_000],
  [{ type: "exceed_context_size_error", message: "Too long", n_prompt_tokens: 5000, n_ctx: 4096 }, 4096],
  [{ message: "request (5000 tokens) exceeds the available context size (2048 tokens)" }, 2048],
  [{ message: "The input token count (9) exceeds the maximum number of tokens allowed (8)." }, 8],
  [{ message: "Provider returned error", metadata: { raw: "Your input exceeds the context window." } }, undefined],
  [{ message: "The number of tokens to keep is greater than the context length (n_keep: 9 >= n_ctx: 8)" }, 8],
  [{ message: "The model is loaded with context length of only 4096 tokens" }, 4096],
  [{ message: "This model's maximum prompt length is 131072 but the request contains 140000 tokens." }, 131_072],
  [{ message: "Input is too long for requested model." }, undefined],
  [{ message: "Please reduce the length of the messages or completion." }, undefined],
  [{ message: "Your request exceeded model token limit: 262144" }, 262_144],
  // The number is the error's code.
  [{ message: "invalid params, context window exceeds limit (2013)" }, undefined],
])("%j is an overflow of %s", (error, window) => {
  const { code, contextWindow } = providerError({ status: 400, body: { error } }, endpoint);
  expect([code, contextWindow]).toEqual(["context_overflow", window]);
});

test.each([
  [
    429,
    "Request too large on tokens per min (TPM): Limit 30000, Requested 45000. The input or output tokens must be reduced.",
  ],
  [413, "Request too large for model `m` on tokens per minute (TPM): Limit 30000, Requested 45000"],
])("a %s for more than a minute's allowance is an overflow of it", (status, message) => {
  const error = providerError({ status, body: { error: { message, code: "rate_limit_exceeded" } } }, endpoint);
  expect(error).toMatchObject({ code: "context_overflow", contextWindow: 30_000 });
});

const date = "Fri, 25 Dec 2026 10:00:00 GMT";
test.each([
  [{ "retry-after-ms": "250", "retry-after": "9" }, "", 250],
  [{ "retry-after": "1.5" }, "", 1500],
  [{ "retry-after": "0" }, "", 0],
  [{ date, "retry-after": "Fri, 25 Dec 2026 10:00:20 GMT" }, "", 20_000],
  [{ date, "retry-after": "Friday, 25-Dec-26 10:00:20 GMT" }, "", 20_000],
  [{ date, "retry-after": "Fri Dec 25 10:00:20 2026" }, "", 20_000],
  [{ "retry-after": "Sat, 01 Jan 2000 00:00:00 GMT" }, "", 0],
  [{ "retry-after": "-5" }, "", undefined],
  [{ "retry-after": "soon" }, "", undefined],
  [{}, "Please try again in 1m2.5s.", 62_500],
  [{}, "Please try again in 20ms.", 20],
])("headers %j and body %j ask for a wait of %s ms", (headers, body, wait) => {
  expect(providerError({ status: 429, headers: new Headers(headers), body }, endpoint).retryAfterMs).toBe(wait);
});

test("a server's words become one short line with no secrets and no terminal controls", () => {
  const body = `top-secret\n\u001b[2J sk-abcdefghij at https://bob:hunter2@proxy.example ${"x".repeat(9000)}`;
  const { message, complaint } = providerError({ status: 400, body }, endpoint);
  expect(message + complaint).not.toMatch(/top-secret|abcdefghij|hunter2|\p{Cc}/u);
  expect(message.length).toBeLessThan(600);
});
