import { type Case, type Check, pointersOf } from "@plumbline/contracts";
import { requestedWaitMs } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import type { Reply } from "./reply.js";

/** "Try again later", from a service or the gateway before it. 529 is Anthropic's. */
const BUSY_STATUSES = [429, 502, 503, 504, 529];
const LONGEST_WAIT_MS = 60_000;
/** Trials compete for a limited service, so one that waits as it is asked may lose several turns. */
const ATTEMPTS_WHEN_ASKED = 8;
const ATTEMPTS = 5;

/** Scored, a rate limit would fail a good case. A case that names the status is about it. */
export function rejectIfBusy(reply: Reply, { expectations }: Case): void {
  const { responseStatus: status, responseHeaders, output = "" } = reply;
  if (!status || !BUSY_STATUSES.includes(status)) return;
  if (expectations.some((one) => one.kind === "check" && namesStatus(one.check, status))) return;

  // A gateway's whole page says no more than its status, and half a secret would escape redaction.
  const said = /^.{1,200}$/.test(output.trim()) ? ` (${output.trim()})` : "";
  const message = `the service is busy or down: it answered ${status}${said}`;
  const afterMs = requestedWaitMs(responseHeaders as Record<string, string>);
  if (afterMs === undefined) throw new TargetError(message, { attempts: ATTEMPTS });
  if (afterMs <= LONGEST_WAIT_MS)
    throw new TargetError(message, { attempts: ATTEMPTS_WHEN_ASKED, afterMs });
  throw new TargetError(`${message}, and asked to wait ${Math.ceil(afterMs / 1000)} s`, NO_RETRY);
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
