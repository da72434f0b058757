import { parseJsonOrNothing } from "@plumbline/io";
import { cutPromptReason, fillsAContext, wasPromptCut } from "./cut-prompt.js";
import type { ChatRequest, Completion, Dialect } from "./dialect.js";
import { excerpt } from "./excerpt.js";
import type { HttpReply } from "./post.js";
import { classifyError, errorIn, readServiceError, type ServiceError } from "./service-error.js";
import type { Attempt, Verdict } from "./transport.js";

/** Classes an HTTP reply by all but the answer's own text, which is the reader's to judge. */
export function classifyReply(
  { status, headers, text }: HttpReply,
  request: ChatRequest,
  dialect: Dialect,
  underTest = false,
): Attempt & { error?: ServiceError } {
  const body = parseJsonOrNothing(text);
  const completion = status < 300 ? dialect.read(body) : undefined;
  const requestId = headers["x-request-id"] ?? headers["request-id"];
  const report = { httpStatus: status, requestId: requestId?.toString(), ...completion?.report };
  const isPage = body === undefined && /^\s*</.test(text);

  const wrapped = errorIn(body);
  const reported = completion?.error || (wrapped === body ? undefined : wrapped);
  if (reported || status >= 300) {
    const error = readServiceError(reported ?? body ?? (isPage ? "" : text), status, headers);
    return { verdict: classifyError(error), report, error };
  }
  if (completion) return { verdict: classifyCompletion(completion, request, underTest), report };
  const verdict: Verdict = isPage
    ? {
        type: "fail",
        kind: "unavailable",
        reason: "a web page came back; check the base URL and any proxy",
      }
    : { type: "retry", cause: "server-fault", reason: "the reply is not a chat completion" };
  return { verdict, report };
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
  if (report.tokens && wasPromptCut(request.messages, report.tokens.input)) {
    return { type: "fail", kind: "oversized", reason: cutPromptReason(report.tokens.input) };
  }
  if (!underTest) return judgeVerdict({ ...completion, finish }, request);
  if (finish === "context-full") return { type: "reply", text, finish: "length" };
  const outputLimit = finish === "length" ? request.maxOutputTokens : undefined;
  return { type: "reply", text, finish, outputLimit };
}

function judgeVerdict({ text, finish, hasReasoning }: Completion, request: ChatRequest): Verdict {
  if (finish === "refusal") return refusalOf(text);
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

export function refusalOf(text: string): Verdict {
  const reason = `the model declined to answer${text.trim() ? `: ${excerpt(text)}` : ""}`;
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
