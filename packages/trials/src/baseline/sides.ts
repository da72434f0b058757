import {
  type Case,
  type Expectation,
  type Json,
  parseEvidencePointer,
  pointersOf,
  readEvidence,
  type TrialRecord,
} from "@plumbline/contracts";
import { type ProbeScore, type Selection, selectSteps } from "@plumbline/eval-quality";
import type { ScoredRun } from "../run/score-run.js";
import { groupBy } from "./group-by.js";
import { isDelegated } from "./judges.js";

/** `failed` holds the IDs of the expectations that its own run found unmet. */
export type SideTrial = { record: TrialRecord; failed: string[] };

/** One case on a clean control, as one run has it. */
export type Side = { run: ScoredRun; case: Case; trials: SideTrial[] };

export function sidesOf(run: ScoredRun, { probeId, armId, cases }: ProbeScore): Map<string, Side> {
  const definitions = new Map(run.evaluation.cases.map((one) => [one.id, one]));
  const records = groupBy(
    run.records.filter((one) => one.armId === armId && (one.probeId ?? probeId) === probeId),
    ({ caseId }) => caseId,
  );
  const sides = new Map<string, Side>();
  for (const { caseId, trials: scored } of cases) {
    const byIndex = new Map(records.get(caseId)?.map((record) => [record.index, record]));
    const trials = scored.flatMap(({ index, failures }) => {
      const record = byIndex.get(index);
      return record ? { record, failed: failures.map((one) => one.expectationId) } : [];
    });
    const theCase = definitions.get(caseId);
    if (theCase && trials.length > 0) sides.set(caseId, { run, case: theCase, trials });
  }
  return sides;
}

export function selectionOf({ run, case: { steps } }: Side, { record }: SideTrial): Selection {
  return selectSteps(run.evaluation, steps, record.observations);
}

/** The places that an expectation of this run reads. */
export function pointersRead({ evaluation }: ScoredRun, expectation: Expectation): string[] {
  if (expectation.kind === "check") return pointersOf(expectation.check);
  const criterion = evaluation.criteria.find(({ key }) => key === expectation.criterionKey);
  return criterion ? [criterion.evidence] : [];
}

/** What a trial holds at those places. */
export function evidenceAt(pointers: string[], selection: Selection): (Json | undefined)[] {
  return pointers.map((text) => {
    const pointer = parseEvidencePointer(text);
    const observation = pointer && selection.observations[pointer.stepId];
    return observation && readEvidence(observation, pointer);
  });
}

/** As text, all of a trial that decides an expectation of the run `by`. */
export function decidingText(
  expectation: Expectation,
  by: ScoredRun,
  side: Side,
  trial: SideTrial,
): string {
  return JSON.stringify(
    isDelegated(by.evaluation, expectation)
      ? trial.record.observations.map(({ observationId, ...seen }) => seen)
      : evidenceAt(pointersRead(by, expectation), selectionOf(side, trial)),
  );
}
