import type { Case } from "@plumbline/contracts";
import { formatList, plural } from "@plumbline/display";
import {
  type Change,
  type Comparison,
  compareScores,
  type TargetScore,
} from "@plumbline/eval-quality";
import { clustersById } from "../rates/case-rates.js";
import { digestTarget } from "../rates/digests.js";
import type { ScoredRun } from "../score-run.js";
import { targetDifferences } from "../store/differences.js";
import { type CaseResults, deniedByLabels, resultsOf } from "./case-results.js";
import { namingOf } from "./expectation-names.js";
import { haveSameJudge } from "./judges.js";
import { turnsOnLabel } from "./labelled-catches.js";
import { AGAINST_BASELINE, causesOf, expectationNotes, type RunNames, runNotes } from "./notes.js";
import { pairCases } from "./pair-cases.js";
import { withDefectIdsOf } from "./pair-defects.js";
import { findRegressions, type Regressions } from "./regressions.js";
import { CasePair } from "./restate.js";
import { readAgainFor, sidesOf } from "./sides.js";

/** A run with a smaller share of the baseline's cases says too little about the rest. */
const LEAST_SHARED = 0.5;

const UNEVEN_LABEL = "a label overrules the judge on an answer that only one of the runs gave";

type Compared = Extract<Comparison, { status: "compared" }>;

type Weighed = Compared &
  Regressions & {
    /** What passed and now fails, where an edit to the evaluation or a label may be the cause. */
    undecided: Change[];
  };

export type BaselineComparison =
  | { status: "first-run" }
  | ((Exclude<Comparison, Compared> | Weighed) & {
      baselineId: string;
      /** What else changed, and what was left out of the comparison. */
      notes: string[];
    });

type Control = { results: CaseResults[]; notes: string[] };

/**
 * Sets a run beside the baseline, expectation by expectation, and tells a regression from noise.
 * The baseline's answers are held to today's checks and labels, so only the target can differ.
 */
export function compareRuns(
  earlier: ScoredRun | undefined,
  run: ScoredRun,
  names: RunNames = AGAINST_BASELINE,
): BaselineComparison {
  if (!earlier) return { status: "first-run" };
  const baselineId = earlier.manifest.invocationId;
  const cases = pairCases(earlier.evaluation, run.evaluation);
  const reasons = refusals(earlier, run, cases.size, names);
  if (reasons.length > 0) return { status: "refused", reasons, baselineId, notes: [] };

  const baseline = withDefectIdsOf(run, earlier);
  const controls = run.score.unchanged.flatMap((one) =>
    compareControl(baseline, run, one, cases, names),
  );
  const results = controls.flatMap((control) => control.results);
  const compared = results.filter(({ expectations }) => expectations.length > 0);
  const comparison = compareScores(baseline.score, run.score, compared);
  if (comparison.status === "refused") {
    const named = (reason: string): string =>
      reason.replace(/^the (baseline|run)\b/, (one) =>
        one === AGAINST_BASELINE.later ? names.later : names.earlier,
      );
    return { ...comparison, reasons: comparison.reasons.map(named), baselineId, notes: [] };
  }
  const notes = new Set(controls.flatMap((control) => control.notes));
  const isDenied = deniedByLabels(compared);
  const [lostByLabel = [], wonByLabel = []] = [comparison.regressions, comparison.improvements].map(
    (changes) => changes.filter((one) => turnsOnLabel(one, baseline, run, cases)),
  );
  const stands = (one: Change): boolean =>
    !isDenied(one) && !lostByLabel.includes(one) && !wonByLabel.includes(one);
  if (wonByLabel.length > 0) {
    const ids = wonByLabel.map(({ probeId }) => probeId);
    notes.add(`the new catch of ${formatList(ids, 5)} is no improvement: ${UNEVEN_LABEL}`);
  }
  const found = findRegressions(
    comparison.regressions.filter(stands),
    compared,
    mayHaveChanged(baseline, run),
    clustersById(run.evaluation),
  );
  return {
    ...comparison,
    ...found,
    regressions: found.regressions.filter(stands),
    improvements: comparison.improvements.filter(stands),
    undecided: [
      ...results.flatMap((one) => undecidedIn(one, names)),
      ...lostByLabel.map((one) => ({ ...one, message: `${one.message}, and ${UNEVEN_LABEL}` })),
    ],
    baselineId,
    notes: [...runNotes(baseline, run, cases.size, names), ...notes, ...found.notes],
  };
}

function refusals(
  baseline: ScoredRun,
  { manifest }: ScoredRun,
  shared: number,
  { earlier, later }: RunNames,
): string[] {
  if (manifest.beforeState) return ["a BEFORE STATE run is not compared"];
  if ([baseline.manifest, manifest].some(({ outputsOf }) => outputsOf))
    return ["a run with --reuse-outputs says nothing of the target; run without it"];
  // It would show no regression, whatever became of the other cases.
  if ([baseline.manifest, manifest].some(({ untilDecided }) => untilDecided))
    return ["a run with --until-decided chose where to stop; run without it"];
  if (manifest.caseIds && !baseline.manifest.caseIds)
    return [`${later} tried only some cases; run without --case`];
  const { length } = baseline.evaluation.cases;
  if (shared >= LEAST_SHARED * length) return [];
  return [
    `${later} has ${shared} of ${earlier}'s ${plural(length, "case")}, and needs half of them; a case without an id is known by its content`,
  ];
}

function compareControl(
  baseline: ScoredRun,
  run: ScoredRun,
  control: TargetScore,
  cases: ReadonlyMap<string, Case>,
  names: RunNames,
): Control[] {
  const before = baseline.score.unchanged.find(({ id }) => id === control.id);
  if (!before) return [];
  const earlier = sidesOf(baseline, before);
  const hasSameJudge = haveSameJudge(baseline, run);
  const pairs = [...sidesOf(run, control)].flatMap(([caseId, now]) => {
    const old = earlier.get(cases.get(caseId)?.id ?? "");
    return old ? new CasePair(readAgainFor(now.case, old), now, hasSameJudge) : [];
  });
  const nameOf = namingOf(run.evaluation, baseline.evaluation);
  const results = resultsOf(pairs, control, nameOf);
  return [{ results, notes: expectationNotes(pairs, results, nameOf, names) }];
}

function undecidedIn(results: CaseResults, names: RunNames): Change[] {
  const { probeId, caseId, expectations, incomparable } = results;
  const change = ({ id, name }: { id: string; name: string }, cause: string): Change => ({
    probeId,
    caseId,
    expectationId: id,
    message: `${name} now fails, and ${cause}`,
  });
  const byLabel = `only a label says so: the judge may have passed the same fault in ${names.earlier}'s answer, so label that too`;
  return [
    ...incomparable.flatMap((one) => (one.hasTurned ? change(one, causesOf(names)[one.why]) : [])),
    ...expectations.flatMap((one) => (one.labelsAside?.showLoss ? change(one, byLabel) : [])),
  ];
}

/** Nothing here shows a change behind a service's URL, or in what the baseline did not record. */
function mayHaveChanged(baseline: ScoredRun, run: ScoredRun): boolean {
  const [before, after] = [baseline.manifest, run.manifest];
  const { models = [], variables = {} } = after.target ?? {};
  return (
    run.evaluation.targets.some((target) => "origin" in target) ||
    digestTarget(baseline) !== digestTarget(run) ||
    targetDifferences(before, after).length > 0 ||
    (!before.target && models.length + Object.keys(variables).length > 0)
  );
}
