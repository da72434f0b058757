import * as z from "zod";
import { excerpt } from "./excerpt.js";
import { requestedWaitMs } from "./requested-wait.js";
import type { Verdict } from "./transport.js";

export type Headers = Record<string, string | string[] | undefined>;

/** An error reply, whichever service's shape it had. */
export type ServiceError = {
  status: number;
  message: string;
  /** Its `type`, `code` and the like, which services use interchangeably. */
  codes: string[];
  param?: string;
  waitMs?: number;
  shouldRetry?: boolean;
};

const text = z.string().optional().catch(undefined);
const Detail = z.object({ error_code: text, reason: text, retryDelay: text }).catch({});
const ErrorBody = z.object({
  message: text,
  type: text,
  param: text,
  code: z.coerce.string().optional().catch(undefined),
  details: z.preprocess((details) => [details].flat(), z.array(Detail)).optional(),
});

const BILLING_CODES = new Set([
  "insufficient_quota",
  "credit_balance_exhausted",
  "organization_spend_limit_exceeded",
  "project_spend_limit_exceeded",
  "organization_usage_limit_exceeded",
  "enforced_spend_limit_reached",
  "billing_error",
]);
const KEY_CODES = new Set(["invalid_api_key", "authentication_error", "API_KEY_INVALID"]);
const STATUS_OF_CODE = new Map([
  ["rate_limit_exceeded", 429],
  ["rate_limit_error", 429],
  ["overloaded_error", 529],
  ["invalid_request_error", 400],
  ["content_filter", 400],
  ["context_length_exceeded", 400],
]);
const THROTTLING_STATUSES = new Set([429, 503, 529]);
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input token count/i;

/** The `error` of a reply's body, or the body itself where a server sends no such wrapper. */
export function errorIn(body: unknown): unknown {
  const wrapper = Object(Array.isArray(body) ? body[0] : body);
  return wrapper.error ?? wrapper.detail ?? body;
}

export function readServiceError(error: unknown, status: number, headers: Headers): ServiceError {
  const body = ErrorBody.safeParse(typeof error === "string" ? { message: error } : error).data;
  const details = body?.details ?? [];
  const codes = [body?.code, body?.type, ...details.map((d) => d.error_code ?? d.reason)].filter(
    (code) => code !== undefined,
  );
  const retryDelay = details.find((detail) => detail.retryDelay)?.retryDelay;
  const shouldRetry = headers["x-should-retry"];
  return {
    status: status < 300 ? statusOf(codes) : status,
    message: excerpt(body?.message ?? JSON.stringify(error) ?? ""),
    codes,
    param: body?.param,
    waitMs: requestedWaitMs(headers, retryDelay),
    shouldRetry: shouldRetry === undefined ? undefined : shouldRetry === "true",
  };
}

export function classifyError(error: ServiceError): Verdict {
  const { status, message, codes, waitMs } = error;
  const reason = `HTTP ${status}${message ? `: ${message}` : ""}`;
  if (isAboutMoney(error)) return { type: "fatal", kind: "no-credit", reason };
  if (isAboutKey(error)) return { type: "fatal", kind: "bad-key", reason };
  if (error.shouldRetry ?? (status >= 500 || [402, 408, 409, 429].includes(status))) {
    const cause = THROTTLING_STATUSES.has(status) ? "throttled" : "server-fault";
    return { type: "retry", cause, reason, waitMs };
  }
  if (isFiltered(error)) return { type: "fail", kind: "refused", reason };
  if (status === 413 || TOO_LONG.test([...codes, message].join(" "))) {
    return { type: "fail", kind: "oversized", reason: `the prompt is too long (${reason})` };
  }
  return { type: "fail", kind: "unavailable", reason: `${reason}${hint(error)}` };
}

function hint({ status, param }: ServiceError): string {
  if (status < 400) return " (redirects are not followed; give the final URL as the base URL)";
  if (status === 404) return " (check the model's name, and the /v1 that most base URLs end in)";
  return param ? ` (parameter: ${excerpt(param)})` : "";
}

function isFiltered({ codes, message }: ServiceError): boolean {
  if (codes.includes("content_filter") || codes.includes("content_policy_violation")) return true;
  return codes.includes("invalid_prompt") && /flagged|policy|safety/i.test(message);
}

function isAboutMoney({ status, codes, message, waitMs }: ServiceError): boolean {
  // OpenRouter marks its one transient 402 with Retry-After.
  if (status === 402 && waitMs === undefined) return true;
  return codes.some((code) => BILLING_CODES.has(code)) || /credit balance is too low/.test(message);
}

function isAboutKey({ status, codes, message }: ServiceError): boolean {
  // A 403 may instead come from a filter that dislikes this one prompt.
  if (status === 403 && /\b(key|token|credentials?|auth\w+|permission)\b/i.test(message)) {
    return true;
  }
  return status === 401 || codes.some((code) => KEY_CODES.has(code));
}

/** An error inside a 200 goes by its own code, and is the server's fault if it has none. */
function statusOf(codes: string[]): number {
  const statuses = codes.map((code) =>
    /^[45]\d\d$/.test(code) ? +code : STATUS_OF_CODE.get(code),
  );
  return statuses.find((status) => status !== undefined) ?? 500;
}
