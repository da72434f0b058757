import type { OutputSchema } from "../answers/output-schema.js";
import type { JudgeIdentity } from "../config/settings.js";
import type { FatalKind } from "../errors.js";
import type { ModelResponse, Receipt, TestChat, UnansweredKind } from "../types.js";

export type ModelRequest = TestChat & {
  /** What the reply should be: free text, any JSON object, or one that fits a schema. */
  output: "text" | "json" | OutputSchema;
  /** The model is under test, so a refusal, a blank and a cut-off answer are replies like any other. */
  underTest?: boolean;
  /** Replaces the output limit, where only the count of prompt tokens is wanted. */
  probeLimit?: number;
};

/** `rate-limited` is a 429, `overloaded` a 503 or 529, and `blank` a reply with no answer to read. */
export type RetryCause =
  "rate-limited" | "overloaded" | "unreachable" | "timed-out" | "blank" | "server-fault";

export type Retry = { type: "retry"; cause: RetryCause; reason: string; waitMs?: number };

/** What one request leads to. */
export type Verdict =
  | ({ type: "reply" } & ModelResponse)
  | Retry
  /** A parameter was refused, and the transport will send another in its place. */
  | { type: "resend"; reason: string }
  /** `text` is what there was of an answer that was stopped. */
  | { type: "fail"; kind: UnansweredKind; reason: string; text?: string }
  | { type: "fatal"; kind: FatalKind; reason: string };

/** What an error leads to. */
export type Failure = Extract<Verdict, { type: "retry" | "fail" | "fatal" }>;

/** The part of a receipt that a transport knows. */
export type Report = Omit<Receipt, "stage" | "outcome" | "tag" | "problem" | "reply">;

export type Attempt = { verdict: Verdict; report: Report };

export type Transport = {
  channel: "http" | "process";
  identity: JudgeIdentity;
  /** What else decides an answer, but may differ between machines, and so is stored only as a digest. */
  variables?: string[];
  /** Sends one request. Rejects only when `signal` aborts. */
  send(request: ModelRequest, signal: AbortSignal | undefined): Promise<Attempt>;
};
