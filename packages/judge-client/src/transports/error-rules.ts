import type { FatalKind } from "../errors.js";
import type { UnansweredKind } from "../types.js";
import type { RetryCause } from "./transport.js";

/** A rule matches an error when every condition that it gives holds. */
export type ErrorRule = {
  /** Who is known to reply so. It is no condition: gateways pass on the errors of others. */
  service: string;
  /** Any of these; 500 stands for every status from there up that no earlier rule took. */
  status?: readonly number[];
  /** Tried on each of the error's codes. */
  code?: RegExp;
  message?: RegExp;
  /** A parameter that the request must have held. */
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
const REFUSED = { fail: "refused" } as const;
const OVERSIZED = { fail: "oversized" } as const;
const CUT_OFF = { fail: "cut-off" } as const;
const UNAVAILABLE = { fail: "unavailable" } as const;

/** What follows from an error. The first rule that matches decides; with none, the ask fails. */
export const ERROR_RULES: readonly ErrorRule[] = [
  // A filter turned this one prompt down. These come first, since a 403 may also speak of the key.
  { service: "OpenAI, Azure", code: /^content_(filter|policy_violation)$/, outcome: REFUSED },
  {
    service: "OpenAI",
    code: /^invalid_prompt$/,
    message: /flagged|policy|safety/i,
    outcome: REFUSED,
  },
  { service: "OpenRouter", code: /^metadata\.reasons$/, outcome: REFUSED },

  // The account can pay for no more, whatever the status says.
  {
    service: "OpenAI, Anthropic",
    code: /^(insufficient_quota|credit_balance_exhausted|billing_error)$|_(spend|usage)_limit_(exceeded|reached)$/,
    outcome: NO_CREDIT,
  },
  {
    service: "Anthropic",
    message: /credit balance is too low|reached your specified (workspace )?API usage limits/,
    outcome: NO_CREDIT,
  },
  { service: "any", status: [402], namesWait: false, outcome: NO_CREDIT },

  // The key is not accepted.
  { service: "any", status: [401], outcome: BAD_KEY },
  {
    service: "any",
    code: /^(invalid_api_key|authentication_error|API_KEY_INVALID)$/,
    outcome: BAD_KEY,
  },
  { service: "Gemini", status: [400], message: /pass a valid API key/, outcome: BAD_KEY },
  {
    service: "any",
    status: [403],
    message: /\b(key|token|credentials?|auth\w+|permission)\b/i,
    outcome: BAD_KEY,
  },

  // A rate limit that this request can never get under.
  {
    service: "OpenAI, Groq",
    status: [413, 429],
    message: /Request too large for/,
    outcome: OVERSIZED,
    advice:
      "the prompt and maxOutputTokens together must fit the account's limit of tokens a minute",
  },

  // Trying again may help.
  { service: "any", status: [429], outcome: RATE_LIMITED },
  { service: "any", status: [503, 529], outcome: OVERLOADED },
  { service: "any", status: [402, 408, 409, 500], outcome: SERVER_FAULT },
  { service: "OpenAI, Anthropic", shouldRetry: true, outcome: SERVER_FAULT },

  // The request does not fit the model.
  {
    service: "OpenAI",
    message: /model output limit was reached/,
    outcome: CUT_OFF,
    advice: "raise maxOutputTokens",
  },
  { service: "any", status: [413], outcome: OVERSIZED },
  { service: "OpenAI, llama.cpp", code: /context_(length|size|window)/, outcome: OVERSIZED },
  {
    service: "any",
    message: /context[ _](length|size|window)|prompt is too long|input token count/i,
    outcome: OVERSIZED,
  },

  // Every request would be refused alike.
  {
    service: "OpenAI, Anthropic",
    status: [400, 422],
    sent: "temperature",
    message: /temperature/i,
    outcome: BAD_SETTING,
    advice: "remove temperature from the model's settings, or give a value that it takes",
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
