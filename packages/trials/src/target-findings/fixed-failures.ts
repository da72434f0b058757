import type { Case, FindingSubjects, TargetFinding } from "@plumbline/contracts";
import { violatedBehaviors } from "./candidates.js";
import { fails, type RunEvidence } from "./run-evidence.js";

/** `kind` is a violated behavior, a path that was opened, or else how the probe failed. */
type Failure = { caseId?: string; kind: string };

/**
 * Tells whether a run shows a failure of this finding's that its fix ended: one that `cited` has and
 * `after` has not. The same case may also fail for reasons that other findings are about.
 */
export function fixedFailures(
  finding: TargetFinding,
  { cited, after }: { cited: RunEvidence; after: RunEvidence },
  subjects: FindingSubjects,
): (shown: RunEvidence) => boolean {
  const keyOf = ({ caseId, kind }: Failure): string => JSON.stringify([caseId, kind]);
  const keysIn = (shown: RunEvidence): string[] => failuresIn(shown, finding, subjects).map(keyOf);
  const all = failuresIn(cited, finding, subjects);
  const own = all.filter(({ kind }) => kind === finding.behaviorId);
  const fixed = new Set((own.length > 0 ? own : all).map(keyOf));
  for (const key of keysIn(after)) fixed.delete(key);
  return (shown) => keysIn(shown).some((key) => fixed.has(key));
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
