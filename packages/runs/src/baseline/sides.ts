import {
  type Case,
  countsFor,
  type Expectation,
  gradedIn,
  isConversation,
  type Json,
  nodesOf,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  readAgain,
  readEvidence,
  type Step,
  type TrialRecord,
  type TrialView,
} from "@plumbline/contracts";
import { type Selection, selectIn, type TargetScore } from "@plumbline/eval-quality";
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
      return { ...record, transcript: readAgain(record.transcript, theCase, side.run.evaluation) };
    },
  }));
  return { ...side, trials };
}

export function selectionOf(side: Side, trial: SideTrial): Selection & TrialView {
  return selectIn(side.case, trial.read().transcript);
}

/** The places that an expectation of this run reads. */
export function pointersRead({ evaluation }: ScoredRun, expectation: Expectation): string[] {
  if (expectation.kind === "check") return pointersOf(expectation.check);
  if (expectation.kind === "function") return [expectation.evidence];
  const criterion = evaluation.criteria.find(({ key }) => key === expectation.criterionKey);
  return criterion ? [expectation.evidence ?? criterion.evidence] : [];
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
  const selection = selectionOf(side, trial);
  if (expectation.kind !== "function" && isDelegated(by.evaluation, expectation))
    return JSON.stringify(
      observationsOf(trial.read().transcript).map(({ observationId, ...seen }) => seen),
    );
  const pointers = pointersRead(by, expectation);
  return JSON.stringify([
    evidenceAt(pointers, selection),
    detailsRead(expectation, by, side, selection),
  ]);
}

/** What decides an expectation beside the places that it points to. */
function detailsRead(
  expectation: Expectation,
  { evaluation: { criteria } }: ScoredRun,
  side: Side,
  trial: TrialView,
): unknown {
  if (expectation.kind === "criterion") {
    const criterion = criteria.find(({ key }) => key === expectation.criterionKey);
    const graded = criterion && gradedIn(criterion, expectation, side.case, trial);
    const isChat = trial.steps.length > 1 && isConversation(side.case);
    return [isChat && graded?.input, criterion?.show?.map((name) => graded?.columns?.[name])];
  }
  const ops =
    expectation.kind === "check" ? nodesOf(expectation.check).map(({ node }) => node.op) : [];
  return trial.steps.map((step) => [
    (expectation.kind === "function" || ops.includes("calls")) && step.toolCalls,
    ops.includes("within") && [step.durationMs, step.usage],
    expectation.kind === "function" && [step.context, step.messages, step.reasoning, step.finish],
  ]);
}
