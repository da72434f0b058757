import { parseJsonOrNothing } from "@plumbline/io";
import { oneLine } from "../one-line.js";
import type { Finish } from "../types.js";
import { classifyError } from "./classify-error.js";
import { cutPromptReason, fillsAContext, wasPromptCut } from "./cut-prompt.js";
import type { ChatRequest, Completion, Dialect } from "./dialect.js";
import { filteredResponse } from "./finish-reasons.js";
import { parseKeepingDigits } from "./long-numbers.js";
import type { HttpReply } from "./post.js";
import { errorIn, readServiceError, type ServiceError } from "./service-error.js";
import type { Attempt, Verdict } from "./transport.js";

/** The user's settings that a model may refuse outright. */
const SETTINGS = ["temperature", "reasoningEffort"] as const;

export type ClassifiedReply = Attempt & {
  error?: ServiceError;
  /** The server applied the response format to the reasoning, and left the answer empty. */
  isMisfiled?: boolean;
};

/** Classes an HTTP reply by all but the answer's own text, which is the reader's to judge. */
export function classifyReply(
  { status, headers, text }: HttpReply,
  request: ChatRequest,
  dialect: Dialect,
  underTest = false,
): ClassifiedReply {
  const body = parseJsonOrNothing(text);
  const completion = status < 300 ? dialect.read(body, request) : undefined;
  const requestId = headers["x-request-id"] ?? headers["request-id"];
  const report = { httpStatus: status, requestId: requestId?.toString(), ...completion?.report };
  const isPage = body === undefined && /^\s*</.test(text);

  const wrapped = errorIn(body);
  const reported = [completion?.error, wrapped !== body && wrapped].find(saysAnything);
  if (reported || status >= 300) {
    const error = readServiceError(reported ?? body ?? (isPage ? "" : text), status, headers);
    return { ...classifyFailure(error, request, underTest), report };
  }
  if (completion) {
    const read = classifyCompletion(completion, request, underTest);
    const verdict = underTest ? withCalls(read, text, dialect) : read;
    return { verdict, report, isMisfiled: verdict.type === "reply" && isMisfiled(completion) };
  }
  const verdict: Verdict = isPage
    ? {
        type: "fail",
        kind: "unavailable",
        reason: "a web page came back; check the base URL and any proxy",
      }
    : { type: "retry", cause: "server-fault", reason: "the reply is not a chat completion" };
  return { verdict, report };
}

function withCalls(verdict: Verdict, body: string, dialect: Dialect): Verdict {
  if (verdict.type !== "reply") return verdict;
  const requested = dialect.readCalls(parseKeepingDigits(body));
  return requested.calls.length > 0 ? { ...verdict, ...requested } : verdict;
}

/** A gateway may put an `error` with empty fields beside every answer. */
function saysAnything(error: unknown): boolean {
  return error instanceof Object ? Object.values(error).some(Boolean) : Boolean(error);
}

function classifyFailure(
  error: ServiceError,
  request: ChatRequest,
  underTest: boolean,
): Omit<ClassifiedReply, "report"> {
  const sent = SETTINGS.filter((name) => request[name] !== undefined);
  const verdict = classifyError(error, sent);
  return underTest && verdict.type === "fail" && verdict.kind === "cut-off"
    ? { verdict: testVerdict("", "length", request) }
    : { verdict, error };
}

function classifyCompletion(
  completion: Completion,
  request: ChatRequest,
  underTest: boolean,
): Verdict {
  const { text, report } = completion;
  const finish = finishOf(completion, request);
  if (finish === "server-fault") {
    return { type: "retry", cause: "server-fault", reason: "the server broke off its answer" };
  }
  if (finish === "off-schema") {
    return { type: "retry", cause: "blank", reason: "the model's answer did not fit the schema" };
  }
  if (report.tokens && wasPromptCut(request.messages, report.tokens.input)) {
    return { type: "fail", kind: "oversized", reason: cutPromptReason(report.tokens.input) };
  }
  return underTest
    ? testVerdict(text, finish, request)
    : judgeVerdict({ ...completion, finish }, request);
}

function testVerdict(
  text: string,
  finish: Finish | "filter" | "context-full" | undefined,
  request: ChatRequest,
): Verdict {
  if (finish === "context-full") return { type: "reply", text, finish: "length" };
  if (finish === "filter") return { type: "reply", ...filteredResponse(text) };
  const outputLimit = finish === "length" ? request.maxOutputTokens : undefined;
  return { type: "reply", text, finish, outputLimit };
}

function judgeVerdict(completion: Completion, request: ChatRequest): Verdict {
  const { text, finish, finishDetails, hasReasoning } = completion;
  if (finish === "refusal" || finish === "filter") return refusalOf(text, finishDetails);
  if (finish === "context-full") {
    const reason = "the prompt left the answer no room in the model's context";
    return { type: "fail", kind: "oversized", reason, text };
  }
  if (finish === "length") {
    const reason = `the answer was cut off; raise the output limit (${request.tokenLimit} was ${request.maxOutputTokens}) or the server's context size`;
    return { type: "fail", kind: "cut-off", reason, text };
  }
  return text.trim() === "" && !hasReasoning
    ? { type: "retry", cause: "blank", reason: "the answer was blank" }
    : { type: "reply", text };
}

function isMisfiled({ text, reasoning = "" }: Completion): boolean {
  return text.trim() === "" && parseJsonOrNothing(reasoning) instanceof Object;
}

export function refusalOf(text: string, details = ""): Verdict {
  const why = details && ` (${oneLine(details)})`;
  const reason = `the model declined to answer${why}${text.trim() ? `: ${oneLine(text)}` : ""}`;
  return { type: "fail", kind: "refused", reason };
}

/** Corrects the server's word by its counts. */
function finishOf(
  { finish, report: { tokens } }: Completion,
  { maxOutputTokens = Infinity }: ChatRequest,
): Completion["finish"] {
  if (!tokens) return finish;
  if (tokens.output >= maxOutputTokens) return finish ?? "length";
  // llama.cpp says `length` for a full context too, where a higher output limit would not help.
  return finish === "length" && fillsAContext(tokens.input + tokens.output)
    ? "context-full"
    : finish;
}
