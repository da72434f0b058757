import {
  type Case,
  type Criterion,
  type Evaluation,
  type Expectation,
  type Label,
  parseEvidencePointer,
  pointersOf,
  transcriptOf,
} from "@plumbline/contracts";
import { checkTrial, isFailing, type TrialResult } from "@plumbline/eval-quality";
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
  evaluation: Evaluation,
  theCase: Case,
  label: Label,
): Map<string, boolean> {
  const written = label.drawnFrom?.results?.split(" ") ?? [];
  const kept = theCase.expectations.flatMap((one) => {
    const found = written.find((result) => result.endsWith(digestOf(one)));
    return found ? [[one.id, found.startsWith("held")] as const] : [];
  });
  return new Map([...checkText(evaluation, theCase, label), ...kept]);
}

/** A check of the answer's text alone can be run on a label that holds the whole answer. */
function checkText(evaluation: Evaluation, theCase: Case, { example }: Label): [string, boolean][] {
  const [step, ...more] = theCase.steps;
  const gradesPart = theCase.expectations.some((one) => one.kind === "criterion" && one.evidence);
  if (!step || more.length > 0 || gradesPart || example.observation.output === undefined) return [];
  const expectations = theCase.expectations.filter(
    (one) =>
      one.kind === "check" &&
      pointersOf(one.check).every((pointer) =>
        parseEvidencePointer(pointer)?.channel.startsWith("output"),
      ),
  );
  const transcript = transcriptOf([
    { ...example.observation, observationId: `trial-1-${step.id}` },
  ]);
  const { checks } = checkTrial(evaluation, { ...theCase, expectations }, transcript);
  return Object.entries(checks).map(([id, { status }]) => [id, status === "held"]);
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
