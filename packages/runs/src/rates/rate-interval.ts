import type { PassRate } from "@plumbline/eval-quality";
import { anytimeInterval, correctedWilson, type Interval } from "@plumbline/judge-calibration";
import type { Manifest } from "../store/manifest.js";

export type RateInterval = (rate: number, size: number) => Interval;

/** A run that may stop on what it sees needs an interval that holds wherever it stops. */
export function rateIntervalOf({ untilDecided }: Manifest): RateInterval {
  return untilDecided ? anytimeInterval : correctedWilson;
}

export function intervalOfRate(manifest: Manifest, rate: PassRate): Interval {
  // Trials of one case are alike, so with several cases only those count as the sample.
  const size = rate.cases > 1 ? (rate.effectiveCases ?? rate.cases) : rate.trials;
  return rateIntervalOf(manifest)(rate.rate ?? 0, size);
}
