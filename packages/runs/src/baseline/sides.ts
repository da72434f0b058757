import {
  type Case,
  type Expectation,
  type Json,
  type Observation,
  parseEvidencePointer,
  pointersOf,
  readAgain,
  readEvidence,
} from "@plumbline/contracts";
import { type Selection, selectSteps, type TargetScore } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { hasReasoningMark } from "@plumbline/io";
import type { StoredRecord } from "../format/trial-entries.js";
import type { ScoredRun } from "../score-run.js";
import { isDelegated } from "./judges.js";

export type SideTrial = {
  index: number;
  /** The IDs of the expectations that its own run found unmet. */
  failed: string[];
  /** From the run's folder, so that the transcripts of a large run are never all in memory. */
  read(): StoredRecord;
};

/** One case on the unchanged target, as one run has it. */
export type Side = { run: ScoredRun; case: Case; trials: SideTrial[] };

export function sidesOf(run: ScoredRun, { id, armId, cases }: TargetScore): Map<string, Side> {
  const definitions = new Map(run.evaluation.cases.map((one) => [one.id, one]));
  const results = groupBy(
    run.results.filter((one) => one.armId === armId && (one.probeId ?? id) === id),
    ({ caseId }) => caseId,
  );
  const sides = new Map<string, Side>();
  for (const { caseId, trials: scored } of cases) {
    const byIndex = new Map(results.get(caseId)?.map((result) => [result.index, result]));
    const trials = scored.flatMap(({ index, failures }) => {
      const result = byIndex.get(index);
      const failed = failures.map((one) => one.expectationId);
      return result ? { index, failed, read: () => run.recordOf(result) } : [];
    });
    const theCase = definitions.get(caseId);
    if (theCase && trials.length > 0) sides.set(caseId, { run, case: theCase, trials });
  }
  return sides;
}

/** A check for a model's reasoning marks makes the reasoning part of the answer, also of an old one. */
export function readAgainFor(theCase: Case, side: Side): Side {
  const hasMarks = ({ output = "", stdout }: Observation): boolean =>
    hasReasoningMark(output) || (stdout.kind === "text" && hasReasoningMark(stdout.value));
  const trials = side.trials.map((trial) => ({
    ...trial,
    read(): StoredRecord {
      const record = trial.read();
      if (!record.observations.some(hasMarks)) return record;
      return { ...record, observations: record.observations.map((one) => readAgain(one, theCase)) };
    },
  }));
  return { ...side, trials };
}

export function selectionOf(side: Side, trial: SideTrial): Selection {
  return selectSteps(side.case, trial.read().observations);
}

/** The places that an expectation of this run reads. */
export function pointersRead({ evaluation }: ScoredRun, expectation: Expectation): string[] {
  if (expectation.kind === "check") return pointersOf(expectation.check);
  if (expectation.kind === "function") return [expectation.evidence];
  const criterion = evaluation.criteria.find(({ key }) => key === expectation.criterionKey);
  return criterion ? [criterion.evidence] : [];
}

/** What a trial holds at those places. */
function evidenceAt(pointers: string[], selection: Selection): (Json | undefined)[] {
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
  if (expectation.kind === "function") {
    const { steps } = trial.read().transcript;
    return JSON.stringify([
      evidenceAt([expectation.evidence], selectionOf(side, trial)),
      steps.map((step) => [step.toolCalls, step.context, step.reasoning, step.finish]),
    ]);
  }
  return JSON.stringify(
    isDelegated(by.evaluation, expectation)
      ? trial.read().observations.map(({ observationId, ...seen }) => seen)
      : evidenceAt(pointersRead(by, expectation), selectionOf(side, trial)),
  );
}
