import {
  type Case,
  type Check,
  type Evaluation,
  type Expectation,
  parseEvidencePointer,
  pointersOf,
} from "@plumbline/contracts";
import { resolveCheck } from "@plumbline/eval-quality";
import { NO_RETRY, TargetError } from "../errors.js";
import type { Reply } from "./reply.js";

/**
 * Garbled text lacks every forbidden word, so no expectation may read it. It does no harm where
 * none does, as when only an image's status is checked, or where the call has failed anyway.
 */
export function rejectIfUnreadable(
  reply: Reply,
  { expectations }: Case,
  { stepId, criteria }: { stepId: string; criteria: Evaluation["criteria"] },
): void {
  const { unreadable } = reply;
  if (!unreadable) return;
  const reasonAt = (pointer: string): string | string[] => {
    const place = parseEvidencePointer(pointer);
    if (place?.stepId !== stepId) return [];
    const name = place.channel === "artifact" ? `artifact/${place.tokens[0]}` : place.channel;
    return unreadable[name.replace(/^(?:output-.*|transcript)$/, "output")] ?? [];
  };
  const reasonsOf = (one: Expectation): string[] => {
    if (one.kind === "check") return contentRead(one.check).flatMap(reasonAt);
    if (one.kind === "function") return [reasonAt(one.evidence)].flat();
    const graded = criteria.filter(({ key }) => key === one.criterionKey);
    return graded.flatMap(({ evidence }) => reasonAt(one.evidence ?? evidence));
  };
  const failsCall = (one: Expectation): boolean =>
    one.kind === "check" &&
    one.precondition === true &&
    reasonsOf(one).length === 0 &&
    resolveCheck(one.check, { observations: { [stepId]: reply } }).resolution === "false";

  const [reason] = expectations.flatMap(reasonsOf);
  if (reason && !expectations.some(failsCall)) throw new TargetError(reason, NO_RETRY);
}

/** Whether a whole file is there is known without reading it. */
function contentRead(check: Check): string[] {
  if (check.op === "not" || check.op === "all" || check.op === "any")
    return check.operands.flatMap(contentRead);
  const asksPresence = check.op === "existence" || check.op === "absence";
  return pointersOf(check).filter(
    (pointer) => !(asksPresence && /\/artifact\/[^/]+$/.test(pointer)),
  );
}
