import { type Case, type Check, pointersOf } from "@plumbline/contracts";
import { isPrecondition } from "@plumbline/eval-quality";
import { requestedWaitMs } from "@plumbline/io";
import { NO_RETRY, type Retry, TargetError } from "../errors.js";
import type { Reply } from "./reply.js";

/** "Try again later", from a service or the gateway before it. 529 is Anthropic's. */
export const BUSY_STATUSES: readonly number[] = [502, 503, 504, 529];
const LONGEST_WAIT_MS = 60_000;
const ATTEMPTS_WHEN_ASKED = 8;
const ATTEMPTS = 5;

/** Whether the case takes for granted that its call works. A contract judges that too. */
export function mustSucceed({ expectations }: Case): boolean {
  return expectations.some(isPrecondition);
}

/** Scored, a busy service would fail a good case. A rate limit has been waited for already. */
export function rejectIfBusy(reply: Reply, testCase: Case): void {
  const status = reply.responseStatus ?? 0;
  if (!BUSY_STATUSES.includes(status) || expectsStatus(testCase, status)) return;
  throw new TargetError(describeBusy(reply), retryWhenBusy(waitIn(reply)));
}

/** `afterMs` is the wait that the service asked for. */
export function retryWhenBusy(afterMs: number | undefined): Retry {
  if (isTooLong(afterMs)) return NO_RETRY;
  return { attempts: afterMs === undefined ? ATTEMPTS : ATTEMPTS_WHEN_ASKED, afterMs };
}

export function describeBusy(reply: Reply): string {
  // A gateway's whole page says no more than its status, and half a secret would escape redaction.
  const output = reply.output?.trim() ?? "";
  const said = /^.{1,200}$/.test(output) ? ` (${output})` : "";
  const afterMs = waitIn(reply) ?? 0;
  const asked = isTooLong(afterMs) ? `, and asked to wait ${Math.ceil(afterMs / 1000)} s` : "";
  return `the service is busy or down: it answered ${reply.responseStatus}${said}${asked}`;
}

/** A case that names the status is about it. */
export function expectsStatus({ expectations }: Case, status: number): boolean {
  return expectations.some((one) => one.kind === "check" && namesStatus(one.check, status));
}

function isTooLong(waitMs = 0): boolean {
  return waitMs > LONGEST_WAIT_MS;
}

export function waitIn({ responseStatus, responseHeaders, output }: Reply): number | undefined {
  const headers = responseHeaders as Record<string, string>;
  return requestedWaitMs({ status: responseStatus ?? 0, headers, message: output });
}

export function namesStatus(check: Check, status: number): boolean {
  switch (check.op) {
    case "not":
    case "all":
    case "any":
      return check.operands.some((operand) => namesStatus(operand, status));
    case "ends":
      return check.ending.kind === "status" && check.ending.code === status;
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
