import type { Case, Criterion, Expectation, Label } from "@plumbline/contracts";
import { isFailing, type TrialResult } from "@plumbline/eval-quality";
import { shortDigest } from "./digests.js";

// A judge's error matters only where nothing else fails. A later run has other outputs, and the
// ones that fool a judge are often those that a check fails, so a label keeps how its own did.

/** Beside the rubric, and beside that the call worked, without which there is nothing to label. */
export function otherExpectations(
  { expectations }: Case,
  rubrics: readonly Criterion[],
): Expectation[] {
  return expectations.filter(
    (one) => !("precondition" in one) && !rubrics.some(({ key }) => key === one.id),
  );
}

/** How a trial did on the case's other expectations, for its label. One that was not scored is left out. */
export function describeOtherResults(
  theCase: Case,
  rubric: Criterion,
  { failures }: TrialResult,
): string | undefined {
  const results = otherExpectations(theCase, [rubric]).flatMap((one) => {
    const failure = failures.find(({ expectationId }) => expectationId === one.id);
    return failure && !isFailing(failure) ? [] : `${failure ? "failed" : "held"}-${digestOf(one)}`;
  });
  return results.join(" ") || undefined;
}

/** By ID, whether each of today's expectations held of the labelled output, where that is known. */
export function readOtherResults(
  { drawnFrom }: Label,
  { expectations }: Case,
): Map<string, boolean> {
  const written = drawnFrom?.results?.split(" ") ?? [];
  return new Map(
    expectations.flatMap((one) => {
      const found = written.find((result) => result.endsWith(digestOf(one)));
      return found ? [[one.id, found.startsWith("held")]] : [];
    }),
  );
}

/** Of what it asks, so that it may be renamed, moved or given another minimum. */
function digestOf({
  id,
  behaviorIds,
  description,
  template,
  minimumPassRate,
  ...asked
}: Expectation): string {
  return shortDigest(asked);
}
