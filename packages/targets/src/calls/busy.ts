import { type Case, type Check, pointersOf } from "@plumbline/contracts";
import { requestedWaitMs } from "@plumbline/io";
import { NO_RETRY, TargetError } from "../errors.js";
import type { Reply } from "./reply.js";

/** "Try again later", from a service or the gateway before it. 529 is Anthropic's. */
const BUSY_STATUSES = [429, 502, 503, 504, 529];
const LONGEST_WAIT_MS = 60_000;
const ATTEMPTS_WHEN_ASKED = 8;
const ATTEMPTS = 5;

/** For a 429, the wait that it names, if any. */
export function rateLimitIn(
  reply: Reply,
  testCase: Case,
): { waitMs: number | undefined } | undefined {
  return busyStatus(reply, testCase) === 429 ? { waitMs: waitIn(reply) } : undefined;
}

/** Scored, a busy service would fail a good case. */
export function rejectIfBusy(reply: Reply, testCase: Case): void {
  const status = busyStatus(reply, testCase);
  if (!status) return;
  // A gateway's whole page says no more than its status, and half a secret would escape redaction.
  const output = reply.output?.trim() ?? "";
  const said = /^.{1,200}$/.test(output) ? ` (${output})` : "";
  const message = `the service is busy or down: it answered ${status}${said}`;
  const afterMs = waitIn(reply);
  if (afterMs !== undefined && afterMs > LONGEST_WAIT_MS)
    throw new TargetError(`${message}, and asked to wait ${Math.ceil(afterMs / 1000)} s`, NO_RETRY);
  // A rate limit has been waited for already.
  if (status === 429) throw new TargetError(message, NO_RETRY);
  const attempts = afterMs === undefined ? ATTEMPTS : ATTEMPTS_WHEN_ASKED;
  throw new TargetError(message, { attempts, afterMs });
}

/** A case that names the status is about it. */
function busyStatus({ responseStatus: status }: Reply, { expectations }: Case): number | undefined {
  if (!status || !BUSY_STATUSES.includes(status)) return undefined;
  const isNamed = expectations.some(
    (one) => one.kind === "check" && namesStatus(one.check, status),
  );
  return isNamed ? undefined : status;
}

function waitIn({ responseStatus, responseHeaders, output }: Reply): number | undefined {
  const headers = responseHeaders as Record<string, string>;
  return requestedWaitMs({ status: responseStatus ?? 0, headers, message: output });
}

function namesStatus(check: Check, status: number): boolean {
  switch (check.op) {
    case "not":
    case "all":
    case "any":
      return check.operands.some((operand) => namesStatus(operand, status));
    case "equality":
    case "deep-equality":
    case "set-membership":
      return (
        pointersOf(check).some((pointer) => pointer.endsWith("/response-status")) &&
        check.operands.some((one) => "literal" in one && [one.literal].flat().includes(status))
      );
    default:
      return false;
  }
}
