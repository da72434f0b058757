import { excerpt, formatCount, formatPercent, plural } from "@plumbline/display";
import type { Change } from "@plumbline/eval-quality";
import type { BaselineComparison, RateChange } from "@plumbline/runs";
import type { Label, Table } from "../parts/table.js";
import { present } from "../parts/words.js";

export type Compared = BaselineComparison & { status: "compared" };

/** Where a run differs from its baseline, and how. */
export type LabelledChange = Label & { place: string; how: string };

/** The worst first. */
export function changesOf(comparison: Compared): LabelledChange[] {
  const label = (changes: Change[], tone: Label["tone"], status: string): LabelledChange[] =>
    changes.map(({ probeId, caseId, message }) => ({
      tone,
      status,
      place: caseId ?? nameOfProbe(probeId),
      how: message,
    }));
  return [
    ...label(comparison.regressions, "bad", "regressed"),
    ...label(comparison.undecided, "warn", "not comparable"),
    ...label(comparison.withinNoise, "warn", "may be chance"),
    ...label(comparison.improvements, "good", "improved"),
  ];
}

/** The counts of a comparison, as in "2 regressions, 1 improvement". */
export function countChanges(comparison: Compared): string {
  const { regressions, improvements, withinNoise, undecided } = comparison;
  const counts = present(
    regressions.length > 0 && plural(regressions.length, "regression"),
    undecided.length > 0 && `${plural(undecided.length, "new failure")} that cannot be compared`,
    withinNoise.length > 0 && `${plural(withinNoise.length, "new failure")} that may be chance`,
    improvements.length > 0 && plural(improvements.length, "improvement"),
  );
  return counts.join(", ") || "no result changed";
}

/** One case has no spread to measure a change against. */
export function measurableChanges({ rateChanges }: Compared): RateChange[] {
  return rateChanges.filter(({ cases }) => cases > 1);
}

/** The expectations that changed in any case, the largest fall first. */
export function rateChangeTable({ expectations }: RateChange): Table {
  const rows = expectations
    .filter(({ better, worse }) => better + worse > 0)
    .toSorted((a, b) => a.current - a.baseline - (b.current - b.baseline))
    .map((one) => [
      one.expectationId,
      formatPercent(one.baseline),
      formatPercent(one.current),
      `${formatCount(one.better)} better, ${formatCount(one.worse)} worse`,
      one.moreThanNoise ? "beyond chance" : "within chance",
      excerpt(one.description, 60),
    ]);
  const columns = ["Expectation", "Was", "Is", "Cases", "The rate alone", "About"];
  return { title: "Expectations", columns, rows };
}

/** An everyday evaluation's cases are scored as one probe, which its author never named. */
export function nameOfProbe(probeId: string): string {
  return probeId === "clean" ? "The target" : probeId;
}
