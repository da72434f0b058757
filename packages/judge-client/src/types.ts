import type { z } from "zod";
import type { DialectName } from "./config/settings.js";
import type { Tokens } from "./tokens.js";

export type Message = {
  role: "system" | "user" | "assistant";
  content: string;
  /** The tools that the assistant called. Their results are sent after this message. */
  calls?: AnsweredCall[];
  original?: OriginalReply;
};

/** A function that a model under test may call. `parameters` is a JSON Schema. */
export type Tool = { name: string; description?: string; parameters?: Record<string, unknown> };

/** `arguments` is the text that the model wrote, which may be no JSON. */
export type RequestedCall = { id?: string; name: string; arguments: string };
export type AnsweredCall = RequestedCall & { result: string; isError?: boolean };

/** A reply as its API wrote it. Services want its reasoning and signatures back with the results. */
export type OriginalReply = Partial<Record<DialectName, Record<string, unknown>[]>>;

/** What a model under test is sent. */
export type TestChat = {
  messages: readonly Message[];
  tools?: readonly Tool[];
  /** Leaves out the `tool_choice` of the settings' `parameters`, so that the model may answer. */
  freeChoice?: boolean;
};

export type Prompt = {
  system?: string;
  user: string;
  /** Copied to the receipts of this prompt's requests, and stored with them. */
  tag?: string;
};

/** What a reader makes of a reply. The problem is shown to the model in the repair. */
export type Reading<T> = { ok: true; value: T } | { ok: false; problem: string };
export type Reader<T> = (reply: string) => Reading<T>;

/**
 * A prompt, and how to read its reply: by a `schema`, to which the service is also held, or by the
 * caller's own `read`. The service is then held to `constraint`, or without one to any JSON object.
 */
export type Question<T> = Prompt & {
  /** Replaces the built-in repair prompt. */
  repair?: (rejected: { reply: string; problem: string }) => Prompt;
} & (
    | { schema: z.ZodType<T>; read?: never }
    | { schema?: never; read: Reader<T>; constraint?: z.ZodType }
  );

/**
 * A question built around 32 fresh hex digits, which text under judgment cannot guess. The function
 * is called more than once, and must depend on nothing else that changes.
 */
export type NonceQuestion<T> = { withNonce: (nonce: string) => Question<T> };

export type CallOptions = {
  /** Tells repeats of one question apart, so that each is asked and stored by itself. Default 0. */
  trial?: number | string;
  /** Asks again although an answer is stored. The new answer replaces it. */
  fresh?: boolean;
  /**
   * Awaited where no stored answer serves, before any request and outside a slot, so it may ask
   * other questions. If it rejects, so does the call.
   */
  beforeAsking?: () => Promise<void>;
  signal?: AbortSignal;
};

/** Why a model ended its answer. */
export type Finish = "stop" | "refusal" | "length" | "tool-calls";

/** What a model under test said, and how it ended. */
export type ModelResponse = {
  /** As the model wrote it, so not redacted, and with any reasoning that it holds in tags. */
  text: string;
  /** Absent where a command does not say. */
  finish?: Finish;
  /** The limit in tokens that cut the answer off, if it was the one that we sent. */
  outputLimit?: number;
  /** With a `refusal`: a content filter stopped the answer, so the text is only its start. */
  cutByFilter?: true;
  /** Absent where it called no tool. To go on, send both back in an assistant's message. */
  calls?: RequestedCall[];
  original?: OriginalReply;
};

export type { Tokens };

/** One request and what came of it. A field that the service did not report is absent. */
export type Receipt = {
  /** A `probe` has only the tokens of a prompt counted, to learn whether the server cut it. */
  stage: "ask" | "repair" | "probe";
  outcome: "accepted" | "malformed" | "failed";
  tag?: string;
  /** What was sent beside the messages, such as `max_tokens`. */
  parameters?: Record<string, string | number>;
  httpStatus?: number;
  /** The model that the service says it ran. */
  model?: string;
  responseId?: string;
  requestId?: string;
  tokens?: Tokens;
  /** The service's own usage report, unchanged. */
  usage?: Record<string, unknown>;
  costUsd?: number;
  /** For a model under test, the time from sending this request to the end of its reply. */
  durationMs?: number;
  /** The count of prompt tokens looked like that of a cut prompt, and was found not to be. */
  promptChecked?: boolean;
  problem?: string;
  /** The text of a reply that was malformed or cut off. */
  reply?: string;
};

/**
 * - `unavailable`: the judge could not be reached or run, or turned the request down. Resume later.
 * - `over-budget`: `maxRequests` is spent. Resume later.
 * - `malformed`, `refused`, `cut-off`: the judge answered, but with nothing usable.
 * - `oversized`: the prompt is past our input limit or the model's context.
 */
export type UnansweredKind =
  "unavailable" | "over-budget" | "malformed" | "refused" | "cut-off" | "oversized";

export type Answered<T> = {
  status: "answered";
  value: T;
  /** Whether the answer came from the store. The receipts are then those of the requests that first got it. */
  stored: boolean;
  receipts: Receipt[];
  /** With a fresh store, the earlier answer whose place this one takes. */
  replaced?: Answered<T>;
};

export type Unanswered = {
  status: "unanswered";
  kind: UnansweredKind;
  reason: string;
  receipts: Receipt[];
};

export type Answer<T> = Answered<T> | Unanswered;

/** What holds the work up: for `ms` more, or with slow requests, the oldest for `ms` so far. */
export type Waiting =
  | { cause: "rate-limit" | "retry"; ms: number }
  | { cause: "slow-requests"; count: number; ms: number };

export type JudgeEvent =
  | { type: "request-finished"; receipt: Receipt }
  | { type: "retry-scheduled"; reason: string; waitMs: number }
  /** Twice a second while it lasts, then once with nothing. */
  | { type: "waiting"; waiting: Waiting | undefined }
  | { type: "stored-answer-used" }
  | { type: "concurrency-changed"; concurrency: number }
  | { type: "parameter-switched"; from: string; to: string }
  | { type: "model-changed"; from: string; to: string };
