import type { FatalKind } from "../errors.js";
import type { UnansweredKind } from "../types.js";
import type { Sign } from "./service-error.js";
import type { RetryCause } from "./transport.js";

/** A rule matches an error when every condition that it gives holds. */
export type ErrorRule = {
  /** Who is known to reply so. It is no condition: gateways pass on the errors of others. */
  service: string;
  /** Any of these; 500 stands for every status from there up that no earlier rule took. */
  status?: readonly number[];
  /** Tried on each of the error's codes, and on the parameter that it names. */
  code?: RegExp;
  message?: RegExp;
  /** What the message must not hold. */
  unless?: RegExp;
  sign?: Sign;
  /** A setting that the request must have held. */
  sent?: string;
  /** Whether the reply asks for a wait. */
  namesWait?: boolean;
  /** What its `x-should-retry` header says. */
  shouldRetry?: boolean;
  outcome: { stop: FatalKind } | { retry: RetryCause } | { fail: UnansweredKind };
  /** Shown with the service's own words. */
  advice?: string;
};

const NO_CREDIT = { stop: "no-credit" } as const;
const BAD_KEY = { stop: "bad-key" } as const;
const BAD_SETTING = { stop: "bad-setting" } as const;
const RATE_LIMITED = { retry: "rate-limited" } as const;
const OVERLOADED = { retry: "overloaded" } as const;
const SERVER_FAULT = { retry: "server-fault" } as const;
const NO_ANSWER = { retry: "blank" } as const;
const REFUSED = { fail: "refused" } as const;
const OVERSIZED = { fail: "oversized" } as const;
const CUT_OFF = { fail: "cut-off" } as const;
const UNAVAILABLE = { fail: "unavailable" } as const;

const DAILY_QUOTA = "the day's quota is used up; continue when it is renewed";
const LOWER_LIMIT =
  "the prompt and the output limit do not fit the context together; lower maxOutputTokens, or shorten the prompt";
const OVER_ALLOWANCE =
  "one request is over the account's whole rate limit; shorten the prompt, lower maxOutputTokens, or have the limit raised";
const RAISE_LIMIT = "the answer was cut off; raise maxOutputTokens";
const NO_TEMPERATURE =
  "remove temperature from the model's settings, or give a value that it takes";
const NO_EFFORT = "remove reasoningEffort from the model's settings, or give a value that it takes";
export const NAMES_CREDENTIAL = /\b(key|token|credentials?|auth(entic|ori[sz])\w+|permission)\b/i;
const SWITCHABLE = /max_(\w+_)?tokens|response_format|text\.format/;

/** A filter turned this one prompt down. For a model under test that is an answer, so match narrowly. */
const FILTERS: ErrorRule[] = [
  {
    service: "OpenAI, Azure",
    code: /^content_filter$|content_policy_violation$/,
    outcome: REFUSED,
  },
  { service: "OpenAI", code: /^(bio|cyber)_policy$/, outcome: REFUSED },
  {
    service: "OpenAI",
    code: /^invalid_prompt$/,
    message: /flagged|policy|safety/i,
    outcome: REFUSED,
  },
  { service: "OpenRouter", sign: "moderated", outcome: REFUSED },
  { service: "OpenRouter", code: /^refusal$/, outcome: REFUSED },
  { service: "Anthropic", message: /Output blocked by content filtering policy/, outcome: REFUSED },
  { service: "xAI", message: /Content violates usage guidelines/, outcome: REFUSED },
  { service: "DeepSeek", message: /Content Exists Risk/, outcome: REFUSED },
  { service: "Alibaba", code: /^data_inspection_failed$/, outcome: REFUSED },
  {
    service: "LiteLLM",
    message: /ContentPolicyViolationError|flagged as potentially violating/,
    outcome: REFUSED,
  },
];

/** These look like an empty account or a bad key, and are neither. */
const FALSE_ALARMS: ErrorRule[] = [
  { service: "Alibaba", status: [429], message: /error-code#token-limit/, outcome: RATE_LIMITED },
  {
    service: "OpenRouter",
    status: [429],
    sign: "gateway-account",
    unless: /Request too large/,
    outcome: RATE_LIMITED,
  },
  { service: "OpenRouter", status: [401, 402], sign: "gateway-account", outcome: SERVER_FAULT },
];

/** The account can pay for no more. "Quota" and "billing" prove nothing: Gemini says both each minute. */
const CREDIT: ErrorRule[] = [
  {
    service: "OpenAI",
    code: /^(insufficient_quota|credit_balance_exhausted|billing_(not_active|hard_limit_reached))$/,
    outcome: NO_CREDIT,
  },
  {
    service: "OpenAI, Anthropic",
    code: /_(spend|usage)_limit_(exceeded|reached)$/,
    outcome: NO_CREDIT,
  },
  { service: "Anthropic", code: /^billing_error$/, outcome: NO_CREDIT },
  {
    service: "Anthropic",
    message: /credit balance is too low|reached your specified (\w+ )?API usage limits/,
    outcome: NO_CREDIT,
  },
  {
    service: "Gemini",
    message: /prepayment credits are depleted|exceeded its monthly spending cap/,
    outcome: NO_CREDIT,
  },
  { service: "OpenRouter", status: [403], message: /Key limit exceeded/, outcome: NO_CREDIT },
  {
    service: "xAI",
    message: /used all available credits|team doesn't have any credits/,
    outcome: NO_CREDIT,
  },
  { service: "Alibaba", code: /^Arrearage$/, outcome: NO_CREDIT },
  { service: "Groq", code: /^blocked_api_access$/, outcome: NO_CREDIT },
  { service: "Moonshot", code: /^exceeded_current_quota_error$/, outcome: NO_CREDIT },
  // Everyday words, which another error may quote from a prompt or an answer.
  {
    service: "Z.ai, DeepSeek",
    status: [402, 429],
    message: /Insufficient balance/i,
    outcome: NO_CREDIT,
  },
  { service: "LiteLLM", code: /^budget_exceeded$/, outcome: NO_CREDIT },
  {
    service: "LiteLLM, for OpenAI",
    message: /exceeded your current quota.{0,200}platform\.openai\.com/,
    outcome: NO_CREDIT,
  },
  // OpenRouter marks its one transient 402 with Retry-After.
  { service: "any", status: [402], namesWait: false, outcome: NO_CREDIT },
];

/** Gemini names a wait of seconds even for these. */
const QUOTAS: ErrorRule[] = [
  {
    service: "Gemini, OpenAI",
    status: [429],
    message: /limit: 0(?!\.?\d)|Limit 0, (Used|Requested)/,
    outcome: NO_CREDIT,
    advice: "the account has no quota for this model; turn on billing, or choose another model",
  },
  { service: "Gemini", status: [429], code: /PerDay/, outcome: NO_CREDIT, advice: DAILY_QUOTA },
  {
    service: "Gemini, OpenRouter",
    status: [429],
    message: /PerDay|per_model_per_day|free-models-per-day/,
    outcome: NO_CREDIT,
    advice: DAILY_QUOTA,
  },
  {
    service: "any",
    status: [429],
    message: /(requests|tokens) per day/i,
    unless: /per (sec|min|hour)|try again in/i,
    namesWait: false,
    outcome: NO_CREDIT,
    advice: DAILY_QUOTA,
  },
];

/** The request does not fit the model or the account's rate limit, now or later. */
const SIZES: ErrorRule[] = [
  {
    service: "OpenAI, Groq",
    status: [413, 429],
    message: /Request too large/,
    outcome: OVERSIZED,
    advice: OVER_ALLOWANCE,
  },
  {
    service: "Groq",
    status: [429],
    sign: "over-whole-limit",
    outcome: OVERSIZED,
    advice: OVER_ALLOWANCE,
  },
  {
    service: "OpenAI",
    message: /model output limit was reached/,
    outcome: CUT_OFF,
    advice: RAISE_LIMIT,
  },
  { service: "Groq", sign: "out-of-tokens", outcome: CUT_OFF, advice: RAISE_LIMIT },
  {
    service: "any",
    status: [400, 422],
    message:
      /max_(completion_|output_)?tokens.{0,80}(too large|at most|less than|greater than|maximum|range)/i,
    unless: /input|prompt|messages/i,
    outcome: UNAVAILABLE,
    advice: "lower maxOutputTokens",
  },
  {
    service: "vLLM, OpenAI, OpenRouter",
    status: [400],
    message:
      /context.{0,300}(\d in the (completion|output)|requested \d+ output tokens)|\d output tokens.{0,100}context/s,
    outcome: OVERSIZED,
    advice: LOWER_LIMIT,
  },
  {
    service: "vLLM, Anthropic, Together",
    status: [400, 403, 422],
    message: /max_(completion_)?tokens.{0,100}context|tokens \+ `max_new_tokens`/s,
    outcome: OVERSIZED,
    advice: LOWER_LIMIT,
  },
  { service: "any", status: [413], outcome: OVERSIZED },
  {
    service: "OpenAI, llama.cpp, OpenRouter",
    code: /context_(length|size|window)|^string_(too_long|above_max_length)$/,
    outcome: OVERSIZED,
  },
];

const KEYS: ErrorRule[] = [
  { service: "any", status: [401], outcome: BAD_KEY },
  {
    service: "OpenAI, Anthropic, Gemini",
    code: /^(invalid_api_key|authentication_error|API_KEY_INVALID)$/,
    outcome: BAD_KEY,
  },
  {
    service: "Gemini, xAI",
    status: [400],
    message: /pass a valid API key|API key (not valid|expired)|Incorrect API key provided/,
    outcome: BAD_KEY,
  },
  {
    service: "Anthropic",
    status: [400, 403],
    message: /This organization has been disabled/,
    outcome: BAD_KEY,
  },
  // Any other 403 may come from a filter or a firewall that dislikes this one prompt.
  {
    service: "any",
    status: [403],
    message: NAMES_CREDENTIAL,
    outcome: BAD_KEY,
  },
];

/** Trying again may help. */
const TRANSIENT: ErrorRule[] = [
  { service: "any", status: [429], message: /concurren|parallel requests/i, outcome: OVERLOADED },
  { service: "any", status: [429], outcome: RATE_LIMITED },
  { service: "any", status: [498, 503, 529], outcome: OVERLOADED },
  { service: "any", status: [402, 408, 409, 500], outcome: SERVER_FAULT },
  { service: "OpenAI, Anthropic", shouldRetry: true, outcome: SERVER_FAULT },
  { service: "Groq", code: /^json_validate_failed$/, outcome: NO_ANSWER },
];

/** Words alone count only now, since a busy server may speak of its context or of too many tokens. */
const OVERFLOWS: ErrorRule[] = [
  { service: "most", message: /context[ _](length|size|window|limit)/i, outcome: OVERSIZED },
  {
    service: "Anthropic, Bedrock, Ollama",
    message: /(prompt|input) (is )?too long|Too many input tokens/i,
    outcome: OVERSIZED,
  },
  {
    service: "Gemini, OpenAI",
    message: /input token count|input tokens exceed|payload size exceeds/i,
    outcome: OVERSIZED,
  },
  {
    service: "xAI, Groq, Moonshot, vLLM",
    message:
      /maximum (prompt|model) length|reduce the length of the messages|exceeded model token limit/i,
    outcome: OVERSIZED,
  },
];

/** Every request would be refused alike. */
const SETTINGS: ErrorRule[] = [
  {
    service: "OpenAI",
    status: [400],
    sent: "temperature",
    code: /^temperature$/,
    outcome: BAD_SETTING,
    advice: NO_TEMPERATURE,
  },
  // An error about a parameter that we can switch may list the others.
  {
    service: "any",
    status: [400, 422],
    sent: "temperature",
    message: /\btemperature\b/i,
    unless: SWITCHABLE,
    outcome: BAD_SETTING,
    advice: NO_TEMPERATURE,
  },
  {
    service: "OpenAI",
    status: [400],
    sent: "reasoningEffort",
    code: /^reasoning([_.]effort)?$/,
    outcome: BAD_SETTING,
    advice: NO_EFFORT,
  },
  {
    service: "any",
    status: [400, 422],
    sent: "reasoningEffort",
    message: /(\b|reasoning_?)effort\b/i,
    unless: SWITCHABLE,
    outcome: BAD_SETTING,
    advice: NO_EFFORT,
  },
  {
    service: "Ollama, Gemini, OpenRouter",
    status: [400],
    sent: "reasoningEffort",
    message:
      /does not support thinking|invalid think value|Thinking level \w* ?is not supported|Reasoning is mandatory/i,
    outcome: BAD_SETTING,
    advice: NO_EFFORT,
  },
  {
    service: "any",
    status: [301, 302, 303, 307, 308],
    outcome: UNAVAILABLE,
    advice: "redirects are not followed; give the final URL as the base URL",
  },
  {
    service: "any",
    status: [404],
    outcome: UNAVAILABLE,
    advice: "check the model's name, and the /v1 that most base URLs end in",
  },
];

/** What follows from an error. The first rule that matches decides; with none, the ask fails. */
export const ERROR_RULES: readonly ErrorRule[] = [
  ...FILTERS,
  ...FALSE_ALARMS,
  ...CREDIT,
  ...QUOTAS,
  ...SIZES,
  ...KEYS,
  ...TRANSIENT,
  ...OVERFLOWS,
  ...SETTINGS,
];
