import {
  formatCount,
  formatInterval,
  formatList,
  formatPercent,
  formatSigned,
  plural,
} from "@plumbline/display";
import { MIN_ARM_ROWS } from "@plumbline/tib-data";
import type { Claim, ClaimAxis, ClaimGroup, PointDifference } from "@plumbline/tib-judge";

/** What one stratum of each axis is called, and several. */
export const AXIS_WORDS: Record<ClaimAxis["axis"], [one: string, many: string]> = {
  entity_id: ["entity", "entities"],
  rating: ["rating", "ratings"],
  report_year: ["year", "years"],
};

const STRATA_NAMED = 3;

/** `+14.3`. A half rounds away from zero, whichever side of it the arithmetic has left it on. */
export function formatPoints(points: number | null): string {
  return formatSigned(points && points * (1 + 1e-10), 1);
}

export function formatDifference({
  estimate,
  interval95,
}: Pick<PointDifference, "estimate" | "interval95">): string {
  return `${formatPoints(estimate)} points (95% interval ${formatInterval(interval95, formatPoints)})`;
}

export function outOf({ positives, known }: Pick<ClaimGroup, "positives" | "known">): string {
  return `${formatCount(positives)} of ${formatCount(known)}`;
}

/** `late_fee: 24.5% (Pro, 98 of 400) against 10.3% (Basic, 41 of 400)`, in the order of the subtraction. */
export function ratesLine({ groups: [first, second], conditions }: Claim): string {
  const rate = (group: ClaimGroup): string =>
    `${formatPercent(group.rate)} (${group.name}, ${outOf(group)})`;
  return `${conditions.at(-1)?.condition_id}: ${rate(second)} against ${rate(first)}`;
}

export function differenceLine({ difference_pp: difference }: Claim): string {
  return difference ? formatDifference(difference) : "No difference can be given";
}

export type Caution = { brief: string; sentence: string };

/** What a reader must know before quoting the difference, most important first. */
export function cautions(claim: Claim): Caution[] {
  const { difference_pp: difference, unknown_bounds_pp: bounds, within } = claim;
  if (difference === null) {
    const sentence = "A group has no document labelled positive or negative.";
    return [{ brief: "a group has no labels", sentence }];
  }
  const isClear = difference.result !== "no-clear-difference";
  const mayVanish = isClear && bounds !== null && bounds[0] * bounds[1] <= 0;
  return [
    !isClear && {
      brief: "no clear difference",
      sentence: "No clear difference: the interval includes zero, so it may be chance.",
    },
    ...within.map((axis) => patternCaution(axis, claim)),
    ...within.map(oppositeCaution),
    mayVanish && {
      brief: "unknown labels could erase it",
      sentence: "The documents labelled unknown could erase the difference.",
    },
  ].filter((caution) => caution !== false);
}

/** The difference and its cautions on one line. */
export function briefLine(claim: Claim): string {
  return [differenceLine(claim), ...cautions(claim).map(({ brief }) => brief)].join("; ");
}

export function boundsSentence({ unknown_bounds_pp: bounds }: Claim): string | null {
  return (
    bounds &&
    `The difference in these documents lies from ${formatInterval(bounds, formatPoints)} points, whatever the unknowns hold. These bounds are not a sampling interval.`
  );
}

/** What the strata of one axis show, or why they show nothing. */
export function axisSentence(axis: ClaimAxis, claim: Claim): string {
  const { pattern, standardized_pp: standardized } = axis;
  const [one, many] = AXIS_WORDS[axis.axis];
  const known = claim.groups[0].known + claim.groups[1].known;
  const documents = `${formatCount(axis.compared_documents)} of ${plural(known, "document")}`;
  if (pattern === "unchecked" || standardized === null) {
    return `Not checked within ${many}: ${whyUnchecked(axis, claim, documents)}.`;
  }
  const verb = {
    reversed: "the sign is reversed:",
    smaller: "the difference shrinks to",
    compared: "the difference is",
  };
  const doubt =
    pattern === "reversed" && standardized.result === "no-clear-difference"
      ? " The reversal may be chance."
      : "";
  return `Within ${many} ${verb[pattern]} ${formatDifference(standardized)}, over ${plural(axis.comparable_strata, one, many)} with ${documents}.${doubt}`;
}

function whyUnchecked(axis: ClaimAxis, claim: Claim, documents: string): string {
  const [one, many] = AXIS_WORDS[axis.axis];
  if (axis.strata === 0) return `no compared document has ${one === "entity" ? "an" : "a"} ${one}`;
  if (axis.axis === claim.compared_field) return `the groups are made of ${many}`;
  if (axis.strata === 1) return `there is only one, ${axis.listed[0]?.name}`;
  if (axis.axis === "report_year" && claim.compared_field === "timestamp")
    return "the groups are periods, which share one year at most";
  return axis.standardized_pp === null
    ? `no ${one} has ${MIN_ARM_ROWS} labelled documents in each group`
    : `the ${many} that can be compared hold only ${documents}, with ${formatDifference(axis.standardized_pp)}`;
}

function patternCaution(axis: ClaimAxis, claim: Claim): Caution | false {
  if (axis.pattern !== "reversed" && axis.pattern !== "smaller") return false;
  const change = axis.pattern === "reversed" ? "sign reversed" : "less than half as large";
  const [, many] = AXIS_WORDS[axis.axis];
  return { brief: `${change} within ${many}`, sentence: axisSentence(axis, claim) };
}

function oppositeCaution({ axis, listed, opposite_strata: total }: ClaimAxis): Caution | false {
  if (total === 0) return false;
  const strata = plural(total, ...AXIS_WORDS[axis]);
  const named = listed
    .filter(({ opposite }) => opposite)
    .map(({ name, difference_pp }) => `${name} (${formatPoints(difference_pp?.estimate ?? null)})`);
  return {
    brief: `sign reversed in ${strata}`,
    sentence: `In ${strata} the sign is reversed by more than chance: ${formatList(named, STRATA_NAMED, total)}.`,
  };
}
