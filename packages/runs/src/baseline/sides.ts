import {
  type Case,
  countsFor,
  type Expectation,
  type Json,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  readAgain,
  readEvidence,
  type Step,
  type TrialRecord,
} from "@plumbline/contracts";
import { type Selection, selectSteps, type TargetScore } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { hasReasoningMark } from "@plumbline/io";
import type { ScoredRun } from "../score-run.js";
import { isDelegated } from "./judges.js";

export type SideTrial = {
  index: number;
  /** The IDs of the expectations that its own run found unmet. */
  failed: string[];
  /** From the run's folder, so that the transcripts of a large run are never all in memory. */
  read(): TrialRecord;
};

/** One case on the unchanged target, as one run has it. */
export type Side = { run: ScoredRun; case: Case; trials: SideTrial[] };

export function sidesOf(run: ScoredRun, target: TargetScore): Map<string, Side> {
  const definitions = new Map(run.evaluation.cases.map((one) => [one.id, one]));
  const results = groupBy(
    run.results.filter((one) => countsFor(one, target)),
    ({ caseId }) => caseId,
  );
  const sides = new Map<string, Side>();
  for (const { caseId, trials: scored } of target.cases) {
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
  const hasMarks = ({ observation: { output = "", stdout } }: Step): boolean =>
    hasReasoningMark(output) || (stdout.kind === "text" && hasReasoningMark(stdout.value));
  const trials = side.trials.map((trial) => ({
    ...trial,
    read(): TrialRecord {
      const record = trial.read();
      if (!record.transcript.steps.some(hasMarks)) return record;
      return { ...record, transcript: readAgain(record.transcript, theCase) };
    },
  }));
  return { ...side, trials };
}

export function selectionOf(side: Side, trial: SideTrial): Selection {
  return selectSteps(side.case, observationsOf(trial.read().transcript));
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
      ? observationsOf(trial.read().transcript).map(({ observationId, ...seen }) => seen)
      : evidenceAt(pointersRead(by, expectation), selectionOf(side, trial)),
  );
}
