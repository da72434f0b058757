import { count, sum } from "@plumbline/helpers";
import { compareWithin, type GroupCounts, type Within } from "@plumbline/judge-calibration";
import {
  type Axis,
  type Corpus,
  compareCodePoints,
  isBlank,
  isComparable,
  type Stratum,
} from "@plumbline/tib-data";
import { inPoints, type PointDifference } from "./difference.js";
import { shorten } from "./shorten.js";

const STRATA_LISTED = 12;
const OPPOSITE_STRATA_LISTED = 3;
/** Strata that hold less of the comparison speak for it only if their difference is clear. */
const LEAST_SHARE_COMPARED = 0.1;
/** In points. Anything nearer to zero is printed as 0.0, which has no sign. */
const LEAST_SIGNED = 0.05;

export type ClaimStratum = {
  name: string;
  /** In the order of the claim's groups. */
  groups: [StratumGroup, StratumGroup];
  /** Null where a group has too few documents to compare. */
  difference_pp: PointDifference | null;
  /** Against the overall difference by more than chance, given the number of strata. */
  opposite: boolean;
};

type StratumGroup = { positives: number; known: number };

/** What becomes of a difference when it is taken within entities, ratings or years. */
export type ClaimAxis = {
  axis: Axis;
  /** `unchecked` is no sign of stability. `smaller` is under half of a clear difference. */
  pattern: "reversed" | "smaller" | "compared" | "unchecked";
  /** The benchmark's `standardized_delta_pp`: the comparable strata, weighted by size. */
  standardized_pp: PointDifference | null;
  /** Those with a known document of either group. */
  strata: number;
  comparable_strata: number;
  opposite_strata: number;
  /** Known documents in the comparable strata. */
  compared_documents: number;
  /** The largest strata, comparable ones first, and the largest opposite ones. */
  listed: ClaimStratum[];
  unlisted_strata: number;
};

export function compareStrata(
  { axis, strata: all }: { axis: Axis; strata: readonly Stratum[] },
  corpus: Corpus,
  overall: { difference: PointDifference | null; known: number; isTemporal: boolean },
): ClaimAxis {
  const strata = all.filter((one) => known(one) > 0);
  const comparable = strata.filter(({ tally }) => isComparable(tally)).sort(largestFirst);
  const within = compareWithin(
    comparable.map(({ tally }) => ({
      first: wholeGroup(tally.hits0, tally.n0),
      second: wholeGroup(tally.hits1, tally.n1),
    })),
    overall.difference?.estimate ?? null,
    { finiteCorpus: false, weights: "size" },
  );
  const standardized = pointsOf(within.standardized);
  const compared = sum(comparable.map(known));
  // Two periods share one year at most, and a real trend is bound to look smaller within it.
  const isSameAxis = overall.isTemporal && axis === "report_year";
  const isChecked =
    strata.length > 1 &&
    !isSameAxis &&
    (compared >= LEAST_SHARE_COMPARED * overall.known ||
      standardized?.result !== "no-clear-difference");

  const isOpposite = (at: number): boolean => within.strata[at]?.reversed ?? false;
  const ranked =
    comparable.length >= STRATA_LISTED
      ? comparable
      : [...comparable, ...strata.filter(({ tally }) => !isComparable(tally)).sort(largestFirst)];
  const opposite = [...comparable.keys()].filter(isOpposite).slice(0, OPPOSITE_STRATA_LISTED);
  const listed = ranked.flatMap((stratum, at): ClaimStratum[] => {
    if (at >= STRATA_LISTED && !opposite.includes(at)) return [];
    const { n0, n1, hits0, hits1 } = stratum.tally;
    return [
      {
        name: shorten(nameOf(axis, stratum, corpus), "name"),
        groups: [
          { positives: hits0, known: n0 },
          { positives: hits1, known: n1 },
        ],
        difference_pp: pointsOf(within.strata[at]?.difference),
        opposite: isOpposite(at),
      },
    ];
  });
  // Years and ratings are read in their own order.
  if (axis !== "entity_id") listed.sort((a, b) => Number(a.name) - Number(b.name));

  return {
    axis,
    pattern: isChecked ? patternOf(overall.difference, standardized) : "unchecked",
    standardized_pp: standardized,
    strata: strata.length,
    comparable_strata: comparable.length,
    opposite_strata: count(within.strata, ({ reversed }) => reversed),
    compared_documents: compared,
    listed,
    unlisted_strata: strata.length - listed.length,
  };
}

function patternOf(
  overall: PointDifference | null,
  within: PointDifference | null,
): ClaimAxis["pattern"] {
  if (overall === null || within === null) return "unchecked";
  const [before, after] = [overall.estimate, within.estimate];
  if (before * after < 0 && Math.min(Math.abs(before), Math.abs(after)) >= LEAST_SIGNED)
    return "reversed";
  const isClear = overall.result !== "no-clear-difference";
  return isClear && Math.abs(after) < Math.abs(before) / 2 ? "smaller" : "compared";
}

function nameOf(axis: Axis, { name, position }: Stratum, corpus: Corpus): string {
  const entity = axis === "entity_id" ? corpus.rows[position]?.entity_name : undefined;
  const isNamed = typeof entity === "string" && !isBlank(entity) && entity !== name;
  return isNamed ? `${name} (${entity})` : name;
}

function pointsOf(difference: Within["standardized"] | undefined): PointDifference | null {
  return difference ? inPoints(difference.estimate, difference.interval, difference.result) : null;
}

function wholeGroup(positives: number, documents: number): GroupCounts {
  return { documents, sampled: documents, positives, unknown: 0 };
}

const known = ({ tally }: Stratum): number => tally.n0 + tally.n1;
const largestFirst = (a: Stratum, b: Stratum): number =>
  known(b) - known(a) || compareCodePoints(a.name, b.name);
