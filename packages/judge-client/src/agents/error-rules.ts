import { ERROR_RULES, type ErrorRule, NAMES_CREDENTIAL } from "../transports/error-rules.js";

const USAGE_LIMIT = "the account's usage limit is reached; continue when it is renewed";
const CLAUDE_LOGIN = "run `claude auth login`, or set ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN";
const CODEX_LOGIN = "run `codex login`, or set CODEX_API_KEY";

const CLAUDE: ErrorRule[] = [
  // It comes with the status of a rate limit, but lasts for hours or days.
  {
    service: "claude",
    code: /^usage_limit_reached$/,
    outcome: { stop: "no-credit" },
    advice: USAGE_LIMIT,
  },
  {
    service: "claude, codex",
    message: /You['’](ve (hit|reached) your [\w -]*(limit|cap)|re out of)|usage limit reached/i,
    outcome: { stop: "no-credit" },
    advice: USAGE_LIMIT,
  },
  { service: "claude", message: /Credit balance is too low/, outcome: { stop: "no-credit" } },
  // Every 403 is worded as a failure to authenticate, even a firewall's dislike of one prompt.
  {
    service: "claude",
    message: /API Error: 403/,
    unless: new RegExp(`API Error: 403.{0,500}${NAMES_CREDENTIAL.source}`, "is"),
    outcome: { fail: "unavailable" },
  },
  {
    service: "claude",
    message: /Not logged in|run \/login|Invalid API key|Failed to authenticate|OAuth token/,
    outcome: { stop: "bad-key" },
    advice: CLAUDE_LOGIN,
  },
  {
    service: "claude",
    message: /output token maximum|reached its context window limit/,
    outcome: { fail: "cut-off" },
  },
  {
    service: "claude",
    message: /violate our Usage Policy|safeguards flagged/,
    outcome: { fail: "refused" },
  },
  {
    service: "claude",
    code: /^error_max_structured_output_retries$/,
    outcome: { fail: "malformed" },
  },
  { service: "claude", code: /^connection_failed$/, outcome: { retry: "unreachable" } },
  { service: "claude", code: /^unexpected_response$/, outcome: { retry: "server-fault" } },
  { service: "claude", message: /Request timed out/, outcome: { retry: "timed-out" } },
];

/** Most of these come without a status. */
const CODEX: ErrorRule[] = [
  {
    service: "codex",
    message:
      /Quota exceeded\. Check|upgrade to Plus|workspace is out of credits|hit your spend cap/,
    outcome: { stop: "no-credit" },
  },
  {
    service: "codex",
    message: /access token could not be refreshed|unexpected status 401/,
    outcome: { stop: "bad-key" },
    advice: CODEX_LOGIN,
  },
  { service: "codex", message: /reason: max_output_tokens/, outcome: { fail: "cut-off" } },
  {
    service: "codex",
    message: /reason: content_filter|flagged (for possible|as (potentially )?violating)/,
    outcome: { fail: "refused" },
  },
  {
    service: "codex",
    message:
      /ran out of room in the model's context window|Input exceeds the maximum length|Request too large for/,
    outcome: { fail: "oversized" },
  },
  {
    service: "codex",
    message: /rate limit (exceeded: |reached for)/i,
    unless: /status:? \d{3}|API Error/,
    outcome: { retry: "rate-limited" },
  },
  { service: "codex", message: /model is at capacity/, outcome: { retry: "overloaded" } },
  { service: "codex", message: /Connection failed: /, outcome: { retry: "unreachable" } },
  {
    service: "codex",
    message: /high demand|stream disconnected before completion/,
    unless: /API Error/,
    outcome: { retry: "server-fault" },
  },
];

const EITHER: ErrorRule[] = [
  {
    service: "any",
    status: [404],
    outcome: { fail: "unavailable" },
    advice: "check the model's name",
  },
];

/** The CLIs' own wording, ahead of the rules for the errors that they pass on. */
export const CLI_ERROR_RULES: readonly ErrorRule[] = [
  ...CLAUDE,
  ...CODEX,
  ...EITHER,
  ...ERROR_RULES,
];

/** How SDKs and HTTP clients word a 429. The number alone may be a line of a stack trace. */
export const RATE_LIMIT_WORDS =
  /\bRateLimitError\b|\brate[ _]limit[ _](error|exceeded|reached)|Too Many Requests|\bRESOURCE_EXHAUSTED\b|\b(HTTP|error|status|code):? 429\b/i;
