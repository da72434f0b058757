import type { Evaluation, Finding, Probe } from "@plumbline/contracts";
import { counted } from "../wording.js";
import type { Assessment } from "./assess.js";
import { repeats } from "./ingest.js";
import type { CorrectRate } from "./pass-rates.js";
import type { CaseScore, OutcomeState, ProbeScore } from "./result.js";
import { type Counts, isImported } from "./tally.js";
import type { CaseTrials, TrialSets } from "./trial-sets.js";
import { type Reason, reason } from "./verdict.js";

const MAX_PROBLEMS = 10;

export type ProbeContext = {
  evaluation: Evaluation;
  probe: Probe;
  /** The probe's cases that have records. */
  recorded: CaseTrials[];
  sets: TrialSets;
  correctRate?: CorrectRate;
  /** Whether a catch needs confirming trials, which `sets` then holds. */
  confirmsCatches: boolean;
};

/** What a clean control and a planted defect each work out in their own way. */
export type ProbeOutcome = {
  state: OutcomeState;
  cases: CaseScore[];
  reasons: Reason[];
  warnings: string[];
  /** The fewest trials among the cases that decided the state. */
  trialCount: number;
  rates?: Pick<ProbeScore, "passRate" | "overall" | "expectations">;
};

function placeOf({ cases }: Evaluation, { record }: Assessment): string {
  return `${cases.length > 1 ? `case ${record.caseId}, ` : ""}trial ${record.index}`;
}

/** One reason for each distinct problem, which keeps a dead judge from filling a report. */
export function voidingReasons(evaluation: Evaluation, trials: Assessment[]): Reason[] {
  const places = new Map<string, { first: string; others: number }>();
  for (const trial of trials) {
    for (const { problem } of trial.errors) {
      const known = places.get(problem);
      if (known) known.others += 1;
      else places.set(problem, { first: placeOf(evaluation, trial), others: 0 });
    }
  }
  const texts = [...places].map(
    ([problem, { first, others }]) => `${problem} (${first}${others ? ` and ${others} more` : ""})`,
  );
  const rest = texts.splice(MAX_PROBLEMS);
  if (rest.length > 0) texts.push(counted(rest.length, "further problem"));
  return texts.map((text) => reason("Invalid", text));
}

export function repeatedTrialReasons(recorded: CaseTrials[]): Reason[] {
  return recorded
    .flatMap(({ trials }) => repeats(trials.map(({ record }) => record.index)))
    .map((index) => reason("Invalid", `trial ${index} is recorded twice`));
}

/** An imported record's findings were all filed for its probe; our own serve a whole arm. */
export function findingsIn(trial: Assessment, counts: Counts): Finding[] {
  return trial.record.judgment.findings.filter(
    ({ expectationId }) => isImported(trial) || expectationId === null || counts(expectationId),
  );
}

export function findingReasons({ policy }: Evaluation, findings: Finding[]): Reason[] {
  const unsure = findings.filter(({ confidence }) => confidence < policy.confidenceThreshold);
  const loose = findings.filter(({ expectationId }) => expectationId === null);
  const doubts = [
    unsure.length > 0 &&
      `${counted(unsure.length, "finding")} with a confidence below ${policy.confidenceThreshold}`,
    loose.length > 0 && `${counted(loose.length, "finding")} that no oracle accounts for`,
  ];
  return doubts.flatMap((doubt) =>
    doubt ? reason("CONCERNS", `the evaluator filed ${doubt}`) : [],
  );
}
