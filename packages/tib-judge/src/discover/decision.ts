import type { IntervalOptions } from "@plumbline/judge-calibration";

/** The promise is 5%. The rest is left for approximate intervals and for the effect of the split. */
const FALSE_DISCOVERY_CHANCE = 0.03;

/**
 * The intervals that decide, corrected by Bonferroni for all the conditions tried. They are for the
 * process behind the corpus: two finite groups differ a little in nearly everything.
 */
export function intervalsForAll(tried: number): Required<IntervalOptions> {
  return { confidence: 1 - FALSE_DISCOVERY_CHANCE / Math.max(1, tried), finiteCorpus: false };
}
