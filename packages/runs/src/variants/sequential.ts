import type { Case } from "@plumbline/contracts";
import { countBy } from "@plumbline/helpers";
import {
  type Decision,
  SequentialComparison,
  type VariantDifference,
} from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { trialsUnder } from "../run/variant-run.js";
import { type Comparison, caseChange, comparisonsOf, type VariantTrials } from "./changes.js";
import { type JudgeErrors, judgeErrors, labelledCases } from "./judge-errors.js";

/** One comparison of a run that may stop early. The run decides by it, and its report repeats it. */
export type Sequence = Comparison & {
  errors: JudgeErrors;
  add(cluster: readonly Case[], log: VariantTrials): void;
  decision(): Decision | undefined;
  /** Corrected by the labels, if there are enough. */
  difference(): VariantDifference;
};

/** The trials of `labelledCases` must have run. */
export function sequencesOf(run: Run): Sequence[] {
  const { planned: evaluation = run.evaluation, manifest } = run;
  const comparisons = comparisonsOf(evaluation);
  const sizes = countBy(evaluation.cases, ({ cluster }) => cluster).values();
  const largestCluster = [...sizes].reduce((most, size) => Math.max(most, size), 1);
  const labelled = onLabelledCases({ ...run, evaluation });
  return comparisons.map((comparison) => {
    const errors = judgeErrors(labelled, comparison);
    const test = new SequentialComparison({
      comparisons: comparisons.length,
      largestCluster,
      // A win rate moves by half as much as wins less losses do.
      margin: manifest.margin && manifest.margin * (comparison.preference ? 2 : 1),
      errors: [...errors.byCase.values()],
    });
    return {
      ...comparison,
      errors,
      add(cluster, log) {
        const changes = cluster
          .filter(({ id }) => !errors.tuned.has(id))
          .map((one) => caseChange(evaluation, one, comparison, log, errors.criteria));
        if (changes.length > 0) test.add(changes);
      },
      decision: () => test.decision(),
      difference: () => test.difference(),
    };
  });
}

/** Which other trials have run depends on timing, so the labels are read without them. */
function onLabelledCases(run: Run): Run {
  const { evaluation, variantTrials: log } = run;
  if (!log) return run;
  const cases = labelledCases(evaluation);
  const ids = new Set(cases.map(({ id }) => id));
  const variantTrials: Run["variantTrials"] = {
    result: (trial) => (ids.has(trial.caseId) ? log.result(trial) : undefined),
    record: (trial) => log.record(trial),
    compared: (trial) => log.compared(trial),
  };
  const trials = cases.flatMap((one) => trialsUnder(evaluation, one, undefined));
  return { ...run, variantTrials, results: trials.flatMap((one) => log.result(one) ?? []) };
}
