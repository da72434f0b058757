import type { Suspect } from "../score/result.js";
import { counted } from "../wording.js";
import type { SuspectedCatch } from "./suspected-catch.js";

/** What the confirming trials showed of one expectation. */
export function describeSuspect(suspect: Suspect): string {
  const { expectationId, status, rounds, failedWithDefect, failedWithout } = suspect;
  if (rounds === 0) {
    return `${expectationId} ${status === "control-fails" ? "fails without the defect too" : "was not tried again"}`;
  }
  return `${expectationId} failed ${failedWithDefect} of ${counted(rounds, "further trial")} with the defect, and ${failedWithout} of ${rounds} without it`;
}

export function describeOutage({ theCase }: SuspectedCatch): string {
  return `${theCase.id} passed at first and then kept failing without the defect too, so the target may be down; check it, and start a new run`;
}
