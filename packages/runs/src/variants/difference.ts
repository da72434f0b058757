import { asVariant, profileOf } from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { type Change, compareVariant, type VariantDifference } from "@plumbline/judge-calibration";
import { clustersAmong } from "../run/early-stop.js";
import type { Run } from "../run/stored-run.js";
import {
  type Comparison,
  caseChange,
  comparisonsOf,
  trialChanges,
  type VariantTrials,
} from "./changes.js";
import { type JudgeErrors, judgeErrors } from "./judge-errors.js";
import { sequencesOf } from "./sequential.js";

/** How a variant compares with the first, on the cases that both ran. */
export type Difference = VariantDifference & {
  /**
   * - `checks`: no judge had a part.
   * - `as-judged`: a judge that favours one variant would show as a difference.
   * - `corrected`: random labels allow for that.
   */
  basis: "checks" | "as-judged" | "corrected";
  labels?: Pick<JudgeErrors, "skipped" | "isOutdated"> & {
    cases: number;
    /** How many cases are left out of the difference, since the judge was tuned on them. */
    tuned?: number;
    /** The rubrics that have too few, and count as judged. */
    uncorrected: string[];
  };
  /** Set where labels were drawn, and correct nothing. */
  whyUncorrected?: string;
  /** By the judge's own grades, before the correction. A run that may stop early has none. */
  asJudged?: VariantDifference;
  /** Cases with a trial that could not be scored. The interval holds however those would have gone. */
  unscored?: number;
  /** The run stopped on showing that the difference is smaller than this, either way. */
  withinMargin?: number;
};

export type Compared = Comparison & { difference: Difference };

/** Every comparison of a finished run. */
export function differencesOf(run: Run, log: VariantTrials): Compared[] {
  if (run.manifest.untilDecided) return sequentialDifferences(run, log);
  const { evaluation } = run;
  const all = comparisonsOf(evaluation);
  const options = { comparisons: all.length };
  return all.map((comparison) => {
    const { cases } = evaluation;
    const errors = judgeErrors(run, comparison);
    // A lone case is all that its run speaks for, so its trials are the sample.
    const changes = cases.flatMap((one) =>
      cases.length === 1
        ? trialChanges(evaluation, one, comparison, log)
        : caseChange(evaluation, one, comparison, log, errors.criteria),
    );
    const asJudged = compareVariant(changes, options);
    const about = describe(run, comparison, changes, errors);
    if (errors.criteria.length === 0)
      return { ...comparison, difference: { ...asJudged, ...about } };
    const labelled = changes.flatMap((change, at) => {
      const { id = "" } = cases[at] ?? {};
      return errors.tuned.has(id) ? [] : { ...change, error: errors.byCase.get(id)?.value };
    });
    return {
      ...comparison,
      difference: { ...compareVariant(labelled, options), ...about, asJudged },
    };
  });
}

function sequentialDifferences(run: Run, log: VariantTrials): Compared[] {
  return sequencesOf(run).map((sequence) => {
    const { variantId, preference, errors } = sequence;
    const { cases } = asVariant(run.evaluation, variantId);
    for (const cluster of clustersAmong(cases)) sequence.add(cluster, log);
    const changes = cases.map((one) =>
      caseChange(run.evaluation, one, sequence, log, errors.criteria),
    );
    const difference = {
      ...sequence.difference(),
      ...describe(run, sequence, changes, errors),
      ...(sequence.decision() === "within-margin" && { withinMargin: run.manifest.margin }),
    };
    return { variantId, preference, difference };
  });
}

function describe(
  { evaluation }: Run,
  comparison: Comparison,
  changes: readonly Change[],
  { criteria, byCase, tuned, skipped, isOutdated, whyUnused }: JudgeErrors,
): Pick<Difference, "basis" | "labels" | "whyUncorrected" | "unscored"> {
  const unscored = count(changes, ({ low, high }) => low !== high);
  const { decides } = profileOf(evaluation);
  const judged = comparison.preference
    ? [comparison.preference.key]
    : evaluation.cases.flatMap(({ expectations }) =>
        expectations.flatMap((one) => (one.kind === "criterion" || decides(one) ? one.id : [])),
      );
  const uncorrected = [...new Set(judged)].filter((id) => !criteria.some(({ key }) => key === id));
  return {
    basis: criteria.length > 0 ? "corrected" : judged.length > 0 ? "as-judged" : "checks",
    ...(criteria.length > 0 && {
      labels: {
        cases: byCase.size,
        skipped,
        isOutdated,
        uncorrected,
        ...(tuned.size > 0 && { tuned: tuned.size }),
      },
    }),
    ...(whyUnused && { whyUncorrected: whyUnused }),
    ...(unscored > 0 && { unscored }),
  };
}
