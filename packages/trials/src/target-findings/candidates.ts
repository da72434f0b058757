import {
  type Case,
  type FindingEvidence,
  type FindingSubjects,
  type Probe,
  probesToFileUnder,
  type TargetFinding,
} from "@plumbline/contracts";
import type { TrialScore } from "@plumbline/eval-quality";
import { fails, passes, type RunEvidence } from "./run-evidence.js";

/** A failure that may be the target's. With an ID, summary, target and disposition, a finding. */
export type Candidate = Pick<TargetFinding, "source" | "evidence" | "behaviorId" | "severity">;

/** `violated` are the behaviors that the cited trials break. */
type Draft = Pick<Candidate, "source" | "evidence"> & { violated?: string[] };

/** Those of a run's failures whose probe and behavior the evaluation still has. */
export function candidatesOf(shown: RunEvidence, subjects: FindingSubjects): Candidate[] {
  return probesToFileUnder(shown.run.evaluation).flatMap((probe) => {
    const subject = subjects.probes.get(probe.id);
    if (!subject || subject.isCleanControl !== (probe.expects === "pass")) return [];
    const drafts = subject.heldOut
      ? heldOutDrafts(shown, probe)
      : developmentDrafts(shown, probe, subjects);
    return drafts.flatMap(({ source, evidence, violated = [] }) => {
      const own = subject.behaviorId ?? "";
      const known = violated.filter((id) => subjects.behaviors.has(id));
      // A control also answers for the failures that no other control would see.
      const behaviorId = known.includes(own) ? own : (known[0] ?? own);
      const severity = subjects.behaviors.get(behaviorId);
      return severity ? { source, evidence, behaviorId, severity } : [];
    });
  });
}

function heldOutDrafts(shown: RunEvidence, probe: Probe): Draft[] {
  const { id: run, scoreId: score } = shown;
  const failing = shown.casesOf(probe.id).filter(({ trials }) => trials.some(failed));
  const result = shown.resultOf(probe.id);
  if (score === null || !result || failing.length === 0) return [];
  const steady = probe.expects === "pass" ? "clean-control-failure" : "behavior-failure";
  const isIntermittent = failing.every(({ trials }) => trials.some(({ state }) => passes(state)));
  const gapView = { probeClass: probe.class, ...result };
  return [
    {
      source: isIntermittent ? "intermittent-behavior" : steady,
      evidence: { run, score, probe: probe.id, gapView },
    },
  ];
}

function developmentDrafts(shown: RunEvidence, probe: Probe, subjects: FindingSubjects): Draft[] {
  const { cases } = shown.run.evaluation;
  const hasBehavior = subjects.probes.get(probe.id)?.behaviorId !== undefined;
  // Without a behavior of its own, a defect's clean arm says only what the clean control does.
  const drafts = (probe.expects === "pass" || hasBehavior ? cases : []).flatMap((theCase) =>
    caseDrafts(shown, probe, theCase, subjects),
  );
  const paths = shown.ungrantedPaths(probe);
  if (paths.length === 0) return drafts;
  const violated = hasBehavior ? [] : cases[0]?.expectations.map(({ id }) => id);
  const evidence = { run: shown.id, probe: probe.id, paths };
  return [...drafts, { source: "isolation-violation", evidence, violated }];
}

function caseDrafts(
  shown: RunEvidence,
  probe: Probe,
  theCase: Case,
  subjects: FindingSubjects,
): Draft[] {
  const { id: run, scoreId: score } = shown;
  const isControl = probe.expects === "pass";
  const cited = { probe: probe.id, ...(subjects.namesCases && { case: theCase.id }) };
  const all = isControl ? shown.trialsOf(probe.id, theCase.id) : [];
  const failing = all.filter(failed);
  const violated = violatedBehaviors(failing, theCase);
  if (!isControl || score === null) {
    const qualification = shown.cleanArmFailure(probe, theCase);
    const evidence = { run, ...cited, qualification };
    return qualification ? [{ source: "clean-control-failure", evidence, violated }] : [];
  }

  const scored: FindingEvidence = { run, score, ...cited };
  const drafts = [...shown.processFindings(probe, theCase, subjects)].map(
    ([finding, trials]): Draft => ({
      source: "process-finding",
      evidence: { ...scored, trials, finding },
    }),
  );
  if (failing.length === 0) return drafts;
  const evidence = { ...scored, trials: failing.map(({ index }) => index) };
  const passed = all.filter(({ state }) => passes(state)).length;
  const failure: Draft =
    passed > 0 && passed + failing.length === all.length
      ? { source: "intermittent-behavior", evidence: { ...evidence, trialCount: all.length } }
      : { source: "clean-control-failure", evidence };
  return [{ ...failure, violated }, ...drafts];
}

function failed({ state }: TrialScore): boolean {
  return fails(state);
}

export function violatedBehaviors(trials: TrialScore[], theCase: Case): string[] {
  return trials
    .flatMap(({ failures }) => failures)
    .filter(({ status }) => status === "violated")
    .flatMap(
      ({ expectationId }) =>
        theCase.expectations.find(({ id }) => id === expectationId)?.behaviorIds ?? expectationId,
    );
}
