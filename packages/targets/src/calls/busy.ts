import { type Case, pointersOf } from "@plumbline/contracts";
import { TargetError } from "../errors.js";
import type { Reply } from "./reply.js";

/** "Try again later", from a service or the gateway before it. */
const BUSY_STATUSES = [429, 502, 503, 504];

/** Scored, a rate limit would fail a good case or kill a harmless mutant. */
export function rejectIfBusy({ responseStatus }: Reply, { expectations }: Case): void {
  if (!responseStatus || !BUSY_STATUSES.includes(responseStatus)) return;
  const checksStatus = expectations.some(
    (expectation) =>
      expectation.kind === "check" &&
      pointersOf(expectation.check).some((pointer) => pointer.endsWith("/response-status")),
  );
  if (!checksStatus)
    throw new TargetError(`the target answered ${responseStatus}: it is busy or down`);
}
