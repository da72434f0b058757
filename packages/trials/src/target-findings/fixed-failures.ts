import type { Case, FindingSubjects, TargetFinding } from "@plumbline/contracts";
import { isPrecondition } from "@plumbline/eval-quality";
import { violatedBehaviors } from "./candidates.js";
import { fails, type RunEvidence } from "./run-evidence.js";

/** `kind` is a violated behavior, a path that was opened, or else how the probe failed. */
type Failure = { caseId?: string; kind: string };

/** Neither holds of a run that left out a case, or whose call failed before it could be checked. */
type FixedFailures = { showIn(run: RunEvidence): boolean; areGoneIn(run: RunEvidence): boolean };

/**
 * The failures of this finding's that its fix ended: those that `cited` has and `after` has not. The
 * same case may also fail for reasons that other findings are about.
 */
export function fixedFailures(
  finding: TargetFinding,
  { cited, after }: { cited: RunEvidence; after: RunEvidence },
  subjects: FindingSubjects,
): FixedFailures {
  const { probe = "" } = finding.evidence;
  const keyOf = ({ caseId, kind }: Failure): string => JSON.stringify([caseId, kind]);
  const notIn = (run: RunEvidence, failures: Failure[]): Failure[] => {
    const keys = new Set(failuresIn(run, finding, subjects).map(keyOf));
    return failures.filter((one) => !keys.has(keyOf(one)));
  };
  const all = failuresIn(cited, finding, subjects);
  const own = all.filter(({ kind }) => kind === finding.behaviorId);
  const fixed = notIn(after, own.length > 0 ? own : all);
  const showIn = (run: RunEvidence): boolean => notIn(run, fixed).length < fixed.length;
  return {
    showIn,
    areGoneIn: (run) =>
      !showIn(run) && fixed.every(({ caseId }) => wasAnswered(run, probe, caseId)),
  };
}

/** A call that failed lacks every forbidden word, and is shown to no judge. */
function wasAnswered(run: RunEvidence, probe: string, caseId: string | undefined): boolean {
  if (!run.resultOf(probe, caseId)) return false;
  const theCase = run.case(caseId);
  if (!theCase || run.probe(probe)?.expects === "fail") return true;
  const preconditions = theCase.expectations.filter(isPrecondition).map(({ id }) => id);
  return !run
    .trialsOf(probe, theCase.id)
    .some(({ failures }) => failures.some((one) => preconditions.includes(one.expectationId)));
}

function failuresIn(
  shown: RunEvidence,
  { evidence }: TargetFinding,
  subjects: FindingSubjects,
): Failure[] {
  const probe = shown.probe(evidence.probe ?? "");
  if (!probe) return [];
  const { paths, finding, qualification } = evidence;
  if (paths)
    return shown.ungrantedPaths(probe).flatMap((kind) => (paths.includes(kind) ? { kind } : []));
  const cases = shown.run.evaluation.cases.filter(({ id }) => id === (evidence.case ?? id));
  const kindsIn = (theCase: Case): string[] => {
    if (finding)
      return shown.processFindings(probe, theCase, subjects).has(finding) ? [finding] : [];
    if (qualification && probe.expects === "fail")
      return shown.cleanArmFailure(probe, theCase) ? [qualification] : [];
    const failing = shown.trialsOf(probe.id, theCase.id).filter(({ state }) => fails(state));
    const violated = probe.expects === "pass" ? violatedBehaviors(failing, theCase) : [];
    return violated.length > 0 ? violated : failing.map(({ state }) => state);
  };
  return cases.flatMap((theCase) => kindsIn(theCase).map((kind) => ({ caseId: theCase.id, kind })));
}
