import { type Label, rubricsOf } from "@plumbline/contracts";
import type { CorrectRate, RatedTrial } from "@plumbline/eval-quality";
import { groupBy, sumBy } from "@plumbline/helpers";
import { estimatePassRate } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { variantRun } from "../run/variant-run.js";
import { levelForRates, tunedCases } from "./outputs.js";
import { type RandomLabel, randomLabels } from "./pass-rates.js";

/** One rubric's random labels. A `tuned` case has no part in the correction, and stays as its label decided it. */
type Sample = { key: string; passLevel: number; labels: RandomLabel[]; tuned?: Map<string, Label> };

/** Corrects a pass rate for what random labels show of the judge. Nothing, without such labels. */
export function correctorOf(run: Run, variantId?: string): CorrectRate | undefined {
  const samples = rubricsOf(run.evaluation)
    .map((criterion) => ({
      ...criterion,
      labels: randomLabels(run, criterion, variantId),
      tuned: criterion.uncountedLabels && tunedCases(variantRun(run, variantId), criterion),
    }))
    .filter(({ labels }) => labels.length > 0)
    // The larger sample goes first, so that it has a label wherever a later one does.
    .sort((a, b) => b.labels.length - a.labels.length);
  return samples.length > 0 ? (trials) => correctRate(trials, samples) : undefined;
}

export function correctRate(trials: readonly RatedTrial[], samples: Sample[]): number | undefined {
  // Too small a sample corrects nothing, and its labels go on overruling the judge one by one.
  const usable = samples.filter((sample) => shiftOf(sample, trials, [sample]) !== undefined);
  if (usable.length === 0) return undefined;
  const share = (test: (trial: RatedTrial) => boolean): number =>
    trials.filter(test).length / trials.length;
  const judged = share((trial) => passesAsJudged(trial, usable));
  const shift = sumBy(usable, (sample) => shiftOf(sample, trials, usable) ?? 0);
  const ceiling = share((trial) => passesTheRest(trial, usable));
  return Math.max(0, Math.min(ceiling, judged + shift));
}

/**
 * How far one rubric's labels move the rate. An error counts only where nothing else fails. The
 * rubrics before it in `all` count as labelled, so that one failure is not taken off twice.
 */
function shiftOf(sample: Sample, trials: readonly RatedTrial[], all: Sample[]): number | undefined {
  const { key, passLevel, labels, tuned } = sample;
  const graded = trials.filter((one) => Object.hasOwn(one.grades, key) && !tuned?.has(one.caseId));
  const byCase = groupBy(graded, ({ caseId }) => caseId);
  const others = all
    .map((other, at) => ({
      other,
      isEarlier: at < all.indexOf(sample),
      labels: groupBy(other.labels, ({ caseId }) => caseId),
    }))
    .filter(({ other }) => other !== sample);
  const passesOthers = (trial: RatedTrial): boolean =>
    others.every(({ other, isEarlier, labels }) => {
      const [label] = (trial.counts(other.key) && labels.get(trial.caseId)) || [];
      const level = isEarlier ? label?.expected : label?.actual;
      return typeof level === "number" ? level >= other.passLevel : judgePasses(trial, other);
    });
  const pairs = labels.flatMap(({ caseId = "", expected, actual, isOutdated, otherResults }) => {
    const [first] = byCase.get(caseId) ?? [];
    if (!first || actual === null) return [];
    const decides = passesTheRest(asLabelled(first, otherResults), all) && passesOthers(first);
    const mark = (level: number): number => Number(decides && level >= passLevel);
    return { caseId, expected: mark(expected), actual: mark(actual), isOutdated };
  });
  const cases = [...byCase].map(([id, own]) => ({
    id,
    trials: own.map((trial) => Number(passesAsJudged(trial, all))),
  }));
  const { judged, corrected } = estimatePassRate({
    passLevel: 1,
    cases,
    labels: pairs,
    drawn: "random",
  });
  if (corrected.status !== "estimated" || judged.rate === null) return undefined;
  const errors = pairs.filter(({ expected, actual }) => expected !== actual);
  if (errors.length === 0) return 0;
  // A lucky sample, or one from before the target got worse, must not lift the rate.
  const wronglyFailed = errors.filter(({ expected, isOutdated }) => expected && !isOutdated).length;
  const wronglyPassed = errors.filter(({ expected }) => !expected).length;
  const mostGain = Math.max(0, wronglyFailed - wronglyPassed) / pairs.length;
  return (Math.min(corrected.estimate - judged.rate, mostGain) * graded.length) / trials.length;
}

/** Where a label does not say how its own output did, this trial's result stands in. */
function asLabelled(
  trial: RatedTrial,
  results: RandomLabel["otherResults"] = new Map(),
): RatedTrial {
  const then = [...results].flatMap(([id, held]) => (!held && trial.counts(id) ? id : []));
  return { ...trial, failed: [...trial.failed.filter((id) => !results.has(id)), ...then] };
}

function passesAsJudged(trial: RatedTrial, samples: Sample[]): boolean {
  return passesTheRest(trial, samples) && samples.every((sample) => judgePasses(trial, sample));
}

function passesTheRest({ failed }: RatedTrial, samples: Sample[]): boolean {
  return failed.every((id) => samples.some(({ key }) => key === id));
}

function judgePasses({ caseId, grades }: RatedTrial, sample: Sample): boolean {
  const { key, passLevel, tuned } = sample;
  const grade = Object.hasOwn(grades, key) ? grades[key] : undefined;
  const label = grade && tuned?.get(caseId);
  if (label) return levelForRates(label) >= passLevel;
  return grade === undefined || (grade.status === "graded" && grade.level >= passLevel);
}
