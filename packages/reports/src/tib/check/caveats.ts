import { formatCount, formatList, formatPercent, plural } from "@plumbline/display";
import { sumBy } from "@plumbline/helpers";
import type { CheckResult, ConditionResult, GroupComparison } from "@plumbline/tib-judge";
import {
  differenceWords,
  isAllRead,
  isClear,
  isExact,
  mayBeChance,
  signedInterval,
  withinDoubt,
} from "./wording.js";

const FEW_DOCUMENTS = 30;
const NAMES_SHOWN = 5;
/** Below it, the difference within strata speaks for only a part of the groups. */
const MOST_DOCUMENTS = 0.99;

/** What a reader must know beside one condition's figures, the most important first. */
export function conditionCaveats(condition: ConditionResult): string[] {
  const { comparisons } = condition;
  return [
    ...(comparisons.length === 1 ? comparisons.flatMap(withinCaveats) : flipCaveats(comparisons)),
    chanceCaveat(condition),
    ...labelCaveats(condition),
  ].filter((caveat) => caveat !== false);
}

/** What holds for every condition of a check. */
export function checkCaveats(result: CheckResult): string[] {
  const { conditions, calibration, ungrouped, by } = result;
  const { groups = [], comparisons = [] } = conditions[0] ?? {};
  const small = groups.filter(({ sampled }) => sampled < FEW_DOCUMENTS);
  return [
    modelsCaveat(result),
    ...new Set(conditions.map((condition) => basisOf(condition, conditions.length))),
    calibration?.corrected_copy === true &&
      `Every row of your copy of labels.csv counts as read by you, and ${formatCount(calibration.misses.length)} of its ${formatCount(calibration.labels)} labels differ from the model's. Rows that you did not read make the model look better than it is; delete them.`,
    comparisons.length > 1 &&
      `Each group is compared with ${comparisons[0]?.against}; name the groups after --by to put another first. The differences' intervals are widened to hold for all ${comparisons.length} together.`,
    conditions.length > 1 &&
      comparisons.length > 0 &&
      `Each of the ${conditions.length} conditions has its own 95% intervals, so one in twenty may differ by chance.`,
    small.length > 0 &&
      `A sample of under ${FEW_DOCUMENTS} documents says little: ${formatList(
        small.map(({ value, sampled }) => `${value} (${sampled})`),
        NAMES_SHOWN,
      )}.`,
    ungrouped > 0 && ungroupedCaveat({ ungrouped, by }),
  ].filter((caveat) => caveat !== false);
}

export function modelsCaveat({
  served_models: models,
}: {
  served_models: string[];
}): string | false {
  return (
    models.length > 1 &&
    `The service ran more than one model for these labels: ${models.join(", ")}. A difference may be theirs; --fresh has all read again.`
  );
}

export function ungroupedCaveat({ ungrouped, by }: Pick<CheckResult, "ungrouped" | "by">): string {
  return `${plural(ungrouped, "document has", "documents have")} no ${by} and ${ungrouped === 1 ? "is" : "are"} in no group.`;
}

function basisOf({ inclusion, correction }: ConditionResult, conditions: number): string {
  if (!correction.corrected) return `This is the model's reading. ${correction.reason}`;
  const subject = conditions > 1 ? ` for "${inclusion}"` : "";
  return `The corrected figures${subject} rest on ${plural(correction.labels, "label")} of yours, and assume that the model errs alike in every group. The others are the model's reading.`;
}

export function withinCaveats({ within }: GroupComparison): string[] {
  if (!within) return [];
  const { column, difference, as_sample, sign_flip, compared_share, strata } = within;
  if (!difference) {
    return [
      `No value of ${column} has both groups in the sample, so its effect cannot be told from theirs.`,
    ];
  }
  const reversed = strata.filter((one) => one.reversed).map(({ value }) => stratumName(value));
  const flip = {
    clear: `The sign flips: the overall difference comes from the groups' mix of ${column}.`,
    possible: "The sign flips, though that may be chance.",
    none: reversed.length > 0 && `The sign flips for ${formatList(reversed, NAMES_SHOWN)}.`,
  }[sign_flip];
  const sentences = [
    `Within the same ${column}: ${differenceWords({ ...difference, as_sample: as_sample ?? difference })}.`,
    as_sample &&
      as_sample.result !== difference.result &&
      !isExact(difference.interval95) &&
      `As a sample, the 95% interval is ${signedInterval(as_sample)}.`,
    flip,
    compared_share < MOST_DOCUMENTS &&
      `This covers the ${formatPercent(compared_share)} of documents whose ${column} has both groups in the sample.`,
  ];
  return [sentences.filter(Boolean).join(" ")];
}

function flipCaveats(comparisons: readonly GroupComparison[]): string[] {
  return comparisons
    .filter(
      (one) =>
        withinDoubt(one) ||
        one.within?.sign_flip !== "none" ||
        one.within.strata.some(({ reversed }) => reversed),
    )
    .flatMap((one) => withinCaveats(one).map((caveat) => `${one.group}. ${caveat}`));
}

function chanceCaveat(condition: ConditionResult): string | false {
  const { comparisons, difference } = condition;
  const doubtful = comparisons.filter(mayBeChance);
  if (!isAllRead(condition) && doubtful.length === 0) return false;
  const scope = isAllRead(condition)
    ? "Every document was read, and the intervals are for these very documents, so only unknown labels widen them."
    : "The intervals are for these very documents.";
  if (comparisons.length === 0) return scope;
  const asSample = `${scope} Taking the corpus as a sample of what could have been written,`;
  if (difference) {
    const verdict = isClear(difference.as_sample) ? "is more than chance" : "may be chance";
    return `${asSample} the 95% interval is ${signedInterval(difference.as_sample)} points: the gap ${verdict}.`;
  }
  return doubtful.length === 0
    ? `${asSample} the results are the same.`
    : `${asSample} the gap may be chance for ${formatList(
        doubtful.map((one) => `${one.group} (${signedInterval(one.as_sample)})`),
        NAMES_SHOWN,
      )}.`;
}

export function labelCaveats({ groups }: ConditionResult): (string | false)[] {
  const total = (key: "sampled" | "unknown" | "unreadable"): number =>
    sumBy(groups, (group) => group[key]);
  const [unknown, unreadable] = [total("unknown"), total("unreadable")];
  const treatment = "The rates leave them out, and the intervals hold whichever way they fall.";
  return [
    unreadable > 0 &&
      `Unreadable: the judge refused or could not take ${formatCount(unreadable)} of ${plural(total("sampled"), "document")}. ${treatment}`,
    unknown > 0 &&
      `Unknown: the model could not decide ${formatCount(unknown)} of ${plural(total("sampled"), "document")}. ${treatment} A sharper --condition or an --exclude leaves fewer.`,
  ];
}

export function stratumName(value: string | number | null): string {
  return value === null ? "(empty)" : String(value);
}
