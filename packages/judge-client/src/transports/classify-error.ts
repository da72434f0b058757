import { oneLine } from "../one-line.js";
import { ERROR_RULES, type ErrorRule } from "./error-rules.js";
import type { ServiceError } from "./service-error.js";
import type { Failure } from "./transport.js";

/** What follows from an error. `sent` names the settings that the request held. */
export function classifyError(
  error: ServiceError,
  sent: readonly string[] = [],
  rules: readonly ErrorRule[] = ERROR_RULES,
): Failure {
  const rule = rules.find((candidate) => matches(candidate, error, sent));
  const { outcome, advice }: Pick<ErrorRule, "outcome" | "advice"> = rule ?? {
    outcome: { fail: "unavailable" },
    advice: error.param && `parameter: ${oneLine(error.param)}`,
  };
  const words = [error.status && `HTTP ${error.status}`, oneLine(error.message)]
    .filter(Boolean)
    .join(": ");
  const reason = advice ? `${words} (${advice})` : words;
  if ("stop" in outcome) return { type: "fatal", kind: outcome.stop, reason };
  if ("retry" in outcome) {
    return { type: "retry", cause: outcome.retry, reason, waitMs: error.waitMs };
  }
  const isPlainlyTooLong = outcome.fail === "oversized" && !advice;
  return {
    type: "fail",
    kind: outcome.fail,
    reason: isPlainlyTooLong ? `the prompt is too long (${reason})` : reason,
  };
}

function matches(rule: ErrorRule, error: ServiceError, sent: readonly string[]): boolean {
  const { status = 0, codes, param = "", signs = [], message, waitMs, shouldRetry } = error;
  if ("retry" in rule.outcome && shouldRetry === false) return false;
  return (
    holds(rule.status, (list) => list.includes(status) || list.includes(Math.min(status, 500))) &&
    holds(rule.code, (pattern) => [...codes, param].some((code) => pattern.test(code))) &&
    holds(rule.message, (pattern) => pattern.test(message)) &&
    holds(rule.unless, (pattern) => !pattern.test(message)) &&
    holds(rule.sign, (sign) => signs.includes(sign)) &&
    holds(rule.sent, (parameter) => sent.includes(parameter)) &&
    holds(rule.namesWait, (wanted) => wanted === (waitMs !== undefined)) &&
    holds(rule.shouldRetry, (wanted) => wanted === shouldRetry)
  );
}

function holds<Condition>(
  condition: Condition | undefined,
  test: (condition: Condition) => boolean,
): boolean {
  return condition === undefined || test(condition);
}
