import { parseJsonOrNothing, requestedWaitMs } from "@plumbline/io";
import * as z from "zod";

export type Headers = Record<string, string | string[] | undefined>;

/**
 * What an error shows other than by a code or a phrase.
 * - `moderated`: a gateway lists why it flagged the prompt.
 * - `gateway-account`: it is the gateway's own account that a provider turned down, not the user's.
 * - `over-whole-limit`: the amount requested is above the rate limit itself.
 * - `out-of-tokens`: the output limit ended an answer that was held to a schema.
 */
export type Sign = "moderated" | "gateway-account" | "over-whole-limit" | "out-of-tokens";

/** An error reply, whichever service's shape it had. */
export type ServiceError = {
  /** Absent where a CLI gives only words. */
  status?: number;
  /** At full length, but without any copy of the request. */
  message: string;
  /** Its `type`, `code` and the like, which services use interchangeably. */
  codes: string[];
  signs?: Sign[];
  param?: string;
  waitMs?: number;
  shouldRetry?: boolean;
};

const text = z.string().optional().catch(undefined);
const Detail = z
  .object({
    error_code: text,
    reason: text,
    retryDelay: text,
    violations: z
      .array(z.object({ quotaId: text }))
      .optional()
      .catch(undefined),
  })
  .catch({});
/** What OpenRouter adds. */
const Metadata = z.object({
  raw: z.unknown().optional(),
  error_type: text,
  is_byok: z.boolean().optional().catch(undefined),
  headers: z.record(z.string().toLowerCase(), z.coerce.string()).optional().catch(undefined),
  reasons: z.array(z.string()).optional().catch(undefined),
});
const ErrorBody = z.object({
  message: text,
  type: text,
  param: text,
  /** Groq gives here the text that did not fit the schema, or why there is none. */
  failed_generation: text,
  code: z.coerce.string().optional().catch(undefined),
  details: z.preprocess((details) => [details].flat(), z.array(Detail)).optional(),
  metadata: Metadata.optional().catch(undefined),
});
type ErrorBody = z.infer<typeof ErrorBody>;

const STATUS_OF_CODE = new Map([
  ["rate_limit_exceeded", 429],
  ["rate_limit_error", 429],
  ["overloaded_error", 529],
  ["invalid_request_error", 400],
  ["invalid_prompt", 400],
  ["content_filter", 400],
  ["context_length_exceeded", 400],
  ["data_residency_mismatch", 400],
]);
/** Pydantic quotes the request that it refuses, and a prompt may hold the words of any rule. */
const ECHOED_REQUEST = /,\s*(?:['"]input['"]:|input_value=).*/s;
const LIMIT_AND_REQUEST = /\bLimit:? (\d+), (?:Used:? \d+, )?Requested:? ~?(\d+)/;

/** The `error` of a reply's body, or the body itself where a server sends no such wrapper. */
export function errorIn(body: unknown): unknown {
  const wrapper = Object(Array.isArray(body) ? body[0] : body);
  return wrapper.error ?? wrapper.detail ?? body;
}

export function readServiceError(error: unknown, status: number, headers: Headers): ServiceError {
  const outer = readBody(error);
  const raw = outer.metadata?.raw;
  const inner = raw ? readBody(errorIn(parseRaw(raw))) : undefined;
  const bodies = inner ? [inner, outer] : [outer];
  const message = [outer.message, inner?.message, outer.metadata?.reasons?.join(", ")]
    .filter(Boolean)
    .join(": ")
    .replace(ECHOED_REQUEST, "");
  const retryDelay = bodies
    .flatMap(({ details = [] }) => details)
    .find((detail) => detail.retryDelay)?.retryDelay;
  const shouldRetry = headers["x-should-retry"];
  return {
    // An error inside a 200 goes by its own code, and is the server's fault if it has none.
    status: (inner && statusOf(inner)) ?? (status < 300 ? (statusOf(outer) ?? 500) : status),
    message,
    codes: bodies.flatMap(codesOf),
    signs: signsOf(outer, message),
    param: inner?.param ?? outer.param,
    waitMs: requestedWaitMs({
      status,
      headers: { ...outer.metadata?.headers, ...headers },
      message,
      retryDelay,
    }),
    shouldRetry: shouldRetry === undefined ? undefined : shouldRetry === "true",
  };
}

function parseRaw(raw: unknown): unknown {
  return typeof raw === "string" ? (parseJsonOrNothing(raw) ?? raw) : raw;
}

function readBody(error: unknown): ErrorBody {
  if (typeof error === "string") return { message: error };
  const body = ErrorBody.safeParse(error).data;
  return { ...body, message: body?.message ?? JSON.stringify(error) };
}

function codesOf({ code, type, details = [], metadata }: ErrorBody): string[] {
  return [
    code,
    type,
    ...details.map((detail) => detail.error_code ?? detail.reason),
    ...details.flatMap(({ violations = [] }) => violations.map(({ quotaId }) => quotaId)),
    metadata?.error_type,
  ].filter((found) => found !== undefined);
}

function signsOf({ metadata, failed_generation }: ErrorBody, message: string): Sign[] {
  const [, limit, requested] = LIMIT_AND_REQUEST.exec(message) ?? [];
  const signs: Sign[] = [];
  if (metadata?.reasons) signs.push("moderated");
  if (metadata?.is_byok === false) signs.push("gateway-account");
  if (Number(requested) > Number(limit)) signs.push("over-whole-limit");
  if (failed_generation?.startsWith("max completion tokens reached")) signs.push("out-of-tokens");
  return signs;
}

function statusOf(body: ErrorBody): number | undefined {
  return codesOf(body)
    .map((code) => (/^[45]\d\d$/.test(code) ? Number(code) : STATUS_OF_CODE.get(code)))
    .find((status) => status !== undefined);
}
