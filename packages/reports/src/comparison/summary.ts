import { formatCount, formatPercent, plural } from "@plumbline/display";
import { groupBy } from "@plumbline/helpers";
import type { BaselineComparison, GroupedChange, RateChange } from "@plumbline/runs";
import type { Label, Table } from "../parts/table.js";
import { titleOfExpectation } from "../parts/words.js";

export type Compared = BaselineComparison & { status: "compared" };

export const OUTCOMES: Record<GroupedChange["outcome"], Label> = {
  regressions: { tone: "bad", status: "regressed" },
  undecided: { tone: "warn", status: "not comparable" },
  withinNoise: { tone: "warn", status: "may be chance" },
  improvements: { tone: "good", status: "improved" },
};

/** `6 cases got worse; 1 planted defect no longer caught`. */
export function countChanges(changes: readonly GroupedChange[]): string {
  const groups = groupBy(changes, ({ outcome, kind }) => `${outcome} ${kind}`);
  const counts = [...groups.values()].flatMap(({ 0: first, length }) =>
    first ? `${plural(length, first.kind)} ${verbOf(first)}` : [],
  );
  return counts.join("; ") || "no result changed";
}

/** One case has no spread to measure a change against. */
export function measurableChanges({ rateChanges }: Compared): RateChange[] {
  return rateChanges.filter(({ cases }) => cases > 1);
}

export function describeChance({ moreThanNoise }: Pick<RateChange, "moreThanNoise">): string {
  return `${moreThanNoise ? "more" : "no more"} than chance could give`;
}

/** The expectations that changed in any case, the largest fall first. */
export function rateChangeTable({ expectations }: RateChange): Table {
  const rows = expectations
    .filter(({ better, worse }) => better + worse > 0)
    .toSorted((a, b) => a.current - a.baseline - (b.current - b.baseline))
    .map((one) => [
      titleOfExpectation(one),
      formatPercent(one.baseline),
      formatPercent(one.current),
      `${formatCount(one.worse)} less often, ${formatCount(one.better)} more`,
      one.moreThanNoise ? "beyond chance" : "within chance",
    ]);
  const columns = ["Expectation", "Was", "Is", "Cases passing it", "Change in rate"];
  return { title: "Expectations", columns, rows };
}

function verbOf({ kind, outcome }: GroupedChange): string {
  if (kind === "pass rate") return "fell";
  if (kind === "planted defect") {
    if (outcome === "undecided") return "newly missed, but cannot be compared";
    return outcome === "improvements" ? "newly caught" : "no longer caught";
  }
  return {
    regressions: "got worse",
    undecided: "newly failed, but cannot be compared",
    withinNoise: "got worse, which may be chance",
    improvements: "improved",
  }[outcome];
}
