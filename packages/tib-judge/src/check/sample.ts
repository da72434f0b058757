import { formatCount } from "@plumbline/display";
import { sum } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { type IntervalOptions, sampleForMargin } from "@plumbline/judge-calibration";
import { EMPTY } from "@plumbline/tib-data";
import type { Definition } from "../blind/request.js";
import { firstRanked, rank } from "../sample/rank.js";
import { confidenceForEach } from "./counts.js";
import { compareValues, type Population } from "./groups.js";
import type { Annotator, DocumentLabel } from "./labelling/annotator.js";

/** Give at most one of `sample`, `margin` and `all`. */
export type SamplingOptions = {
  /** Documents for each group. Default 400. */
  sample?: number;
  /** In points: samples enough for a difference to be known within this, either way. */
  margin?: number;
  all?: boolean;
  seed?: string;
};

export type SampledDocument = {
  id: string;
  text: string;
  /** An index in the population's `groups`. */
  group: number;
  /** An index in the values of its `strata`, or `EMPTY`. */
  stratum: number;
};

/** A sampled document with its label under one condition. */
export type LabelledDocument = SampledDocument & DocumentLabel;

/** A condition, and the sample as it was labelled under it. */
export type LabelledSample = Definition & { documents: LabelledDocument[] };

const DEFAULT_SAMPLE = 400;
export const DEFAULT_SEED = "tib";
/** Documents times conditions. Their texts and labels are held in memory. */
const MAX_LABELS = 250_000;
const DRAW = "check";
const MARGIN_RANGE = [0.5, 50] as const;

/** How many documents to draw from each group. A sample past the limit is refused. */
export function sampleSize(
  { groups }: Population,
  { sample = DEFAULT_SAMPLE, margin, all }: SamplingOptions,
  conditions: number,
  intervals: IntervalOptions = { confidence: confidenceForEach(groups.length) },
): number {
  const sizes = groups.map(({ positions }) => positions.length);
  const wanted = all ? Infinity : margin === undefined ? sample : sizeFor(margin, sizes, intervals);
  const labels = conditions * sum(sizes.map((size) => Math.min(size, wanted)));
  if (labels <= MAX_LABELS) return Math.min(wanted, Math.max(...sizes));
  const [asked, limit] = [labels, MAX_LABELS].map(formatCount);
  throw new InputError({
    file: all ? "--all" : margin === undefined ? "--sample" : "--margin",
    message: `needs ${asked} labels (documents times conditions), and the limit is ${limit}; take a smaller sample, or narrow the corpus with --where`,
  });
}

function sizeFor(margin: number, sizes: readonly number[], intervals: IntervalOptions): number {
  const [least, most] = MARGIN_RANGE;
  if (margin >= least && margin <= most) {
    return sampleForMargin(margin / 100, sizes, intervals);
  }
  const message = `must be from ${least} to ${most} percentage points, such as 5 for 5 points either way`;
  throw new InputError({ file: "--margin", message });
}

/**
 * Draws `size` documents from each group, and reads their texts. The groups take turns, so any
 * first part of the list is a random sample of each, and a larger sample adds to its end.
 */
export async function drawDocuments(
  population: Population,
  { size, seed = DEFAULT_SEED, first }: { size: number; seed?: string; first?: number },
): Promise<SampledDocument[]> {
  const { corpus, groups, strata } = population;
  const drawn = groups
    .flatMap(({ positions }, group) => {
      const candidates = corpus.hasIds ? positions : byStratum(population, positions);
      const chosen = firstRanked(candidates, size, ranker(population, seed), "lowest");
      return chosen.map((position, turn) => ({ position, group, turn }));
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, first);
  const texts = await corpus.texts(drawn.map(({ position }) => position));
  return drawn.map(({ position, group }, at) => ({
    id: corpus.id(position),
    text: texts[at] ?? "",
    group,
    stratum: strata?.codes[position] ?? EMPTY,
  }));
}

/** Of documents with distinct texts, the `size` that `drawDocuments` would come to last, last first. */
export function lastInDraw(
  population: Population,
  positions: readonly number[],
  { size, seed }: { size: number; seed: string },
): number[] {
  return firstRanked(positions, size, ranker(population, seed), "highest");
}

/** Labels the documents under all conditions in one pass. */
export async function labelSample(
  annotator: Annotator,
  documents: readonly SampledDocument[],
  conditions: readonly Definition[],
): Promise<LabelledSample[]> {
  const rows = await annotator.label(
    documents.map(({ text }) => text),
    conditions,
  );
  return conditions.map(({ inclusion, exclusion }, condition) => ({
    inclusion,
    exclusion,
    documents: documents.flatMap(({ id, text, group, stratum }, at) => {
      const label = rows[at]?.[condition];
      return label ? { id, text, group, stratum, ...label } : [];
    }),
  }));
}

/**
 * Ranks the documents of one group. Row numbers would tie the sample to the order of the rows, so
 * without ids the text serves. Each copy of a text is drawn by itself.
 */
function ranker({ corpus }: Population, seed: string): (position: number) => string {
  if (corpus.hasIds) return (position) => rank(seed, DRAW, corpus.id(position));
  const copies = new Map<string, number>();
  return (position) => {
    const digest = corpus.digest(position);
    const earlier = copies.get(digest) ?? 0;
    copies.set(digest, earlier + 1);
    return rank(seed, DRAW, earlier === 0 ? digest : `${digest}:${earlier}`);
  };
}

/** Copies of a text can differ only in their stratum, so this settles the order that numbers them. */
function byStratum({ strata }: Population, positions: number[]): number[] {
  if (!strata) return positions;
  const { values, codes } = strata;
  const places = new Map(values.toSorted(compareValues).map((value, place) => [value, place]));
  const placeOfCode = values.map((value) => places.get(value));
  const placeOf = (position: number): number => placeOfCode[codes[position] ?? EMPTY] ?? EMPTY;
  return positions.toSorted((a, b) => placeOf(a) - placeOf(b));
}
