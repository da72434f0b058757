import { describe, expect, test } from "vitest";
import { classifyError } from "./classify-error.js";
import { errorIn, readServiceError } from "./service-error.js";

const says = (message: string, rest = {}) => ({ error: { message, ...rest } });
const coded = (code: string, message = "No.") => says(message, { code });
const typed = (type: string, message = "No.", rest = {}) => says(message, { type, ...rest });
const claudeLimit = (error_code: string) =>
  typed("rate_limit_error", "No.", { details: { error_code } });
const gemini = (line: string, quotaId?: string) => [
  says(
    `You exceeded your current quota, please check your plan and billing details. ${"See the documents. ".repeat(25)}\n* ${line}\nPlease retry in 9s.`,
    {
      code: 429,
      details: [{ violations: [{ quotaId }] }, { retryDelay: "9s" }],
    },
  ),
];
const routed = (raw: unknown, rest = {}) =>
  says("Provider returned error", {
    metadata: { raw: typeof raw === "string" ? raw : JSON.stringify(raw), ...rest },
  });

function classify(
  status: number,
  body: unknown,
  headers = {},
  sent = ["temperature", "reasoningEffort"],
) {
  return classifyError(readServiceError(errorIn(body), status, headers), sent);
}

/** By what must follow: a name, a status, a body, and what the reason must say. */
const REPLIES: Record<string, [string, number, unknown, RegExp?][]> = {
  "fail refused": [
    ["Azure's filter", 400, coded("content_filter")],
    ["OpenAI's moderation", 400, coded("invalid_prompt", "It was flagged.")],
    ["a failed response", 200, coded("bio_policy")],
    [
      "OpenRouter's moderation",
      403,
      says("This key's model is moderated", { metadata: { reasons: ["violence"] } }),
      /violence/,
    ],
    [
      "OpenRouter's type",
      403,
      says("No.", { metadata: { error_type: "content_policy_violation" } }),
    ],
    ["a filter behind OpenRouter", 502, routed(coded("content_filter"))],
    ["Anthropic's filter", 400, says("Output blocked by content filtering policy")],
    [
      "xAI's, which names the key",
      403,
      { error: "Content violates usage guidelines. API key ID: 7" },
    ],
    ["DeepSeek's", 400, says("Content Exists Risk")],
    ["Alibaba's", 400, coded("data_inspection_failed")],
    ["LiteLLM's", 400, coded("400", "litellm.ContentPolicyViolationError: no")],
  ],
  "fatal no-credit": [
    ["OpenAI", 429, typed("insufficient_quota")],
    ["OpenAI's project limit", 429, coded("project_spend_limit_exceeded")],
    ["Anthropic's contract", 429, claudeLimit("contract_spend_limit_reached")],
    ["Anthropic's tier", 429, claudeLimit("enforced_spend_limit_reached")],
    [
      "Anthropic's workspace",
      400,
      says("You have reached your specified workspace API usage limits."),
    ],
    ["Anthropic's balance", 400, says("Your credit balance is too low.")],
    ["Gemini's prepayment", 429, [says("Your prepayment credits are depleted.")]],
    ["Gemini's cap", 429, [says("Your project has exceeded its monthly spending cap.")]],
    [
      "Gemini's quota of zero",
      429,
      gemini("Quota exceeded, limit: 0, model: pro"),
      /no quota for this model/,
    ],
    [
      "Gemini's daily quota",
      429,
      gemini("limit: 20", "GenerateRequestsPerDayPerProjectPerModel"),
      /day's quota/,
    ],
    [
      "the same through LiteLLM",
      429,
      says(JSON.stringify(gemini("limit: 20", "GenerateRequestsPerDay"))),
    ],
    ["OpenAI's limit of zero", 429, says("Request too large for m: Limit 0, Requested 12.")],
    ["OpenRouter's free models", 429, says("Rate limit exceeded: free-models-per-day.")],
    ["a daily limit without a wait", 429, { message: "Too many tokens per day, please wait." }],
    ["OpenRouter's key limit", 403, says("Key limit exceeded (monthly limit)")],
    [
      "the user's own key behind OpenRouter",
      429,
      routed(typed("insufficient_quota"), { is_byok: true }),
    ],
    ["xAI", 429, { code: "Exhausted", error: "Your team has used all available credits." }],
    ["Groq", 400, coded("blocked_api_access")],
    ["Moonshot", 429, typed("exceeded_current_quota_error")],
    ["Z.ai", 429, coded("1113", "Insufficient balance or no resource package.")],
    ["LiteLLM's budget", 429, typed("budget_exceeded")],
    [
      "OpenAI through LiteLLM",
      429,
      coded("429", "You exceeded your current quota. Read https://platform.openai.com/docs"),
    ],
    ["OpenAI's inactive account", 429, coded("billing_not_active")],
    ["OpenAI's hard limit", 400, coded("billing_hard_limit_reached")],
    ["xAI's new team", 403, { error: "Your newly created team doesn't have any credits yet." }],
    ["Alibaba's overdue account", 400, coded("Arrearage", "Access denied.")],
    ["a bare 402", 402, ""],
  ],
  "fatal bad-key": [
    ["a bare 401", 401, ""],
    ["Anthropic's closed account", 400, says("This organization has been disabled.")],
    ["Gemini", 400, [says("Please pass a valid API key")]],
    ["Gemini's expired key", 400, [says("API key expired. Please renew the API key.")]],
    ["xAI", 400, { error: "Incorrect API key provided: xa***." }],
    ["Bedrock", 403, { Message: "The security token included in the request is invalid." }],
  ],
  "fatal bad-setting": [
    ["Ollama's effort", 400, says('invalid think value: "minimal"'), /remove reasoningEffort/],
    ["Gemini's effort", 400, [says("Thinking level MINIMAL is not supported for this model.")]],
    ["OpenRouter's effort", 400, says("Reasoning is mandatory for this endpoint.")],
    ["Anthropic", 400, says("`temperature` is deprecated for this model."), /remove temperature/],
    [
      "OpenAI",
      400,
      says("Only the default is supported.", { param: "temperature" }),
      /remove temperature/,
    ],
    ["a validator", 422, { detail: [{ loc: ["body", "temperature"], msg: "Too high", input: 3 }] }],
    [
      "an effort",
      400,
      says("Not with this model.", { param: "reasoning.effort" }),
      /remove reasoningEffort/,
    ],
    [
      "an effort in words",
      400,
      says("Unrecognized request argument: reasoning_effort"),
      /remove reasoningEffort/,
    ],
    [
      "Anthropic's effort",
      400,
      says("output_config.effort: not for this model"),
      /remove reasoningEffort/,
    ],
    ["one behind OpenRouter", 400, routed(says("temperature: not supported"))],
  ],
  "fail oversized": [
    [
      "a minute's allowance",
      429,
      coded("rate_limit_exceeded", "Request too large for m: Limit 10, Requested 20."),
      /whole rate limit/,
    ],
    [
      "Groq's, as a 413",
      413,
      coded("rate_limit_exceeded", "Request too large for model `m`"),
      /whole rate limit/,
    ],
    [
      "Groq's, told by its numbers",
      429,
      says("Limit 7000, Used 0, Requested ~9100. Please try again in 18s."),
    ],
    [
      "vLLM's sum",
      400,
      says(
        "The maximum context length is 4096 tokens. However, you requested 4196 tokens (100 in the messages, 4096 in the completion).",
      ),
      /lower maxOutputTokens/,
    ],
    [
      "vLLM's limit",
      400,
      says(
        "'max_tokens' or 'max_completion_tokens' is too large: 4096. This model's maximum context length is 4096 tokens and your request has 90 input tokens",
      ),
      /lower maxOutputTokens/,
    ],
    [
      "vLLM's newer sum",
      400,
      says(
        "The maximum context length is 4096 tokens. However, you requested 4096 output tokens and your prompt contains 9 input tokens",
      ),
      /lower maxOutputTokens/,
    ],
    [
      "vLLM's other order",
      400,
      says(
        "You passed 9 input tokens and requested 4096 output tokens. However, the model's context length is only 4096",
      ),
      /lower maxOutputTokens/,
    ],
    [
      "Anthropic's sum",
      400,
      says("input length and `max_tokens` exceed context limit: 9 + 8 > 10"),
      /lower maxOutputTokens/,
    ],
    [
      "Together's sum",
      403,
      says("`inputs` tokens + `max_new_tokens` must be <= 4097"),
      /lower maxOutputTokens/,
    ],
    ["a code inside a 200", 200, coded("context_length_exceeded")],
    ["a code behind OpenRouter", 502, routed(coded("context_length_exceeded"))],
    ["words behind OpenRouter", 400, routed("prompt is too long: 9 > 8"), /9 > 8/],
    ["Gemini", 400, [says("The input token count (9) exceeds the maximum")]],
    ["Bedrock", 400, { message: "Input is too long for requested model." }],
    ["xAI", 400, { error: "This model's maximum prompt length is 8" }],
    ["Groq", 400, says("Please reduce the length of the messages or completion.")],
    [
      "Mistral",
      400,
      { message: "Prompt contains 9 tokens, too large for model with 8 maximum context length" },
    ],
    ["LM Studio", 400, { error: "The model is loaded with context length of only 4096 tokens" }],
    ["a bare 413", 413, "", /too long/],
  ],
  "fail cut-off": [
    [
      "OpenAI",
      400,
      says("Could not finish because max_tokens or model output limit was reached."),
      /raise maxOutputTokens/,
    ],
    [
      "Groq",
      400,
      says("No JSON.", {
        code: "json_validate_failed",
        failed_generation: "max completion tokens reached before the end",
      }),
    ],
  ],
  "retry rate-limited": [
    [
      "Gemini's minute, for all its talk of billing",
      429,
      gemini("limit: 10, model: flash", "GenerateRequestsPerMinutePerProjectPerModel"),
    ],
    ["a limit that only starts with a zero", 429, says("limit: 0.5 requests a second")],
    [
      "Alibaba's minute, coded as an empty account",
      429,
      coded("insufficient_quota", "See https://help.test/error-code#token-limit"),
    ],
    ["a request that fits an empty minute", 429, says("Limit 7000, Used 6000, Requested 7000.")],
    [
      "a rolling day that names its wait",
      429,
      says("Limit reached on tokens per day (TPD). Please try again in 2s."),
    ],
    [
      "a minute's limit that lists the day's",
      429,
      says("You may send 20 requests per minute and 900 requests per day."),
    ],
    ["Anthropic's ramp", 429, claudeLimit("ramp_limit_exceeded")],
    [
      "Bedrock's too many tokens",
      429,
      { message: "Too many tokens, please wait before trying again." },
    ],
    ["OpenRouter's own quota", 429, routed(gemini("limit: 0"), { is_byok: false })],
    ["an inner 429", 400, routed(says("Slow down.", { code: 429 }))],
    ["a code inside a 200", 200, coded("rate_limit_exceeded")],
  ],
  "retry overloaded": [
    ["Anthropic", 529, typed("overloaded_error")],
    ["a 503", 503, ""],
    ["Groq's flex tier", 498, ""],
    ["a limit on requests at once", 429, says("Too many concurrent requests.")],
  ],
  "retry server-fault": [
    ["a gateway's own status", 524, ""],
    ["an answer about money, quoted", 500, says("Cannot parse: Insufficient balance, try later")],
    ["an unknown code inside a 200", 200, coded("server_error")],
    ["a context that other requests filled", 500, says("Context size has been exceeded.")],
    ["OpenRouter's own account", 402, routed(says("Insufficient Balance"), { is_byok: false })],
  ],
  "retry blank": [
    [
      "Groq's answer off the schema",
      400,
      says("No JSON.", { code: "json_validate_failed", failed_generation: "The temperature" }),
    ],
  ],
  "fail unavailable": [
    ["a firewall", 403, says("Blocked.")],
    ["a filter that speaks of an author", 403, says("The text impersonates its author.")],
    [
      "a prompt that is invalid but not flagged",
      400,
      coded("invalid_prompt", "A message is empty."),
    ],
    ["a wrong region", 200, coded("data_residency_mismatch")],
    [
      "an output limit above the model's",
      400,
      says("`max_tokens` must be less than `8192`, less than the `context_window`"),
      /lower maxOutputTokens/,
    ],
    ["a list of the known parameters", 400, says("Unknown: max_tokens. Known: model, temperature")],
    [
      "a validator's copy of the prompt",
      422,
      { detail: [{ msg: "Bad role", input: "My credit balance is too low" }] },
    ],
    [
      "the same in Python's words",
      400,
      says("[{'msg': 'Bad role', 'input': {'temperature': 0, 'content': 'Content Exists Risk'}}]"),
    ],
    [
      "metadata of another shape",
      400,
      says("No.", { metadata: { reasons: 3, raw: 7, headers: [] } }),
    ],
    ["a parameter", 400, says("No.", { param: "seed" }), /parameter: seed/],
    ["a 404", 404, "", /model's name/],
    ["a redirect", 308, "", /final URL/],
  ],
};

describe.each(Object.entries(REPLIES))("%s", (outcome, replies) => {
  test.each(replies.map(([name, status, body, reason = /./]) => ({ name, status, body, reason })))(
    "$name",
    ({ status, body, reason }) => {
      const verdict = classify(status, body);
      expect(`${verdict.type} ${verdict.kind ?? verdict.cause}`).toBe(outcome);
      expect(verdict.reason).toMatch(reason);
    },
  );
});

test.each([
  [402, { "retry-after": "1" }, "retry"],
  [400, { "x-should-retry": "true" }, "retry"],
  [500, { "x-should-retry": "false" }, "fail"],
  [401, { "x-should-retry": "true" }, "fatal"],
])("a %i with %j is a %s", (status, headers, type) => {
  expect(classify(status, says("No."), headers).type).toBe(type);
});

test("a temperature that was not sent is not blamed", () => {
  expect(classify(400, says("Bad temperature."), {}, [])).toMatchObject({ kind: "unavailable" });
});

test("the wait in the headers that OpenRouter quotes is kept", () => {
  const body = says("Later.", { metadata: { headers: { "Retry-After": 3 } } });
  expect(classify(429, body)).toMatchObject({ waitMs: 3000 });
});
