import {
  type Closing,
  excerpt,
  formatCount,
  formatInterval,
  formatPercent,
  formatPValue,
  formatSigned,
  type Printer,
  plural,
  status,
  type Text,
} from "@plumbline/display";
import type { Change } from "@plumbline/eval-quality";
import type { BaselineComparison, RateChange, ScoredRun } from "@plumbline/runs";
import { nameOfProbe, wordsOfChange } from "./states.js";

export const EXPECTATION_COLUMNS = ["Expectation", "Was", "Is", "Cases", "The rate alone", "About"];
const MOST_ROWS = 20;

/** The expectations that changed in any case, the largest fall first. */
export function expectationRows({ expectations }: RateChange): string[][] {
  return expectations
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
}

/** The counts of a comparison, as in "2 regressions, 1 improvement". */
export function countChanges(comparison: BaselineComparison & { status: "compared" }): string {
  const { regressions, improvements, withinNoise, undecided } = comparison;
  const counts = [
    regressions.length > 0 && plural(regressions.length, "regression"),
    undecided.length > 0 && `${plural(undecided.length, "new failure")} that cannot be compared`,
    withinNoise.length > 0 && `${plural(withinNoise.length, "new failure")} that may be chance`,
    improvements.length > 0 && plural(improvements.length, "improvement"),
  ];
  return counts.filter(Boolean).join(", ") || "no result changed";
}

export function printRateChanges(changes: readonly RateChange[], out: Printer): void {
  // One case has no spread to measure a change against.
  const measurable = changes.filter(({ cases }) => cases > 1);
  const points = (share: number): string => formatSigned(share * 100, 1);
  for (const change of measurable) {
    const { probeId, cases, baseline, current, better, worse, interval95 } = change;
    out.heading(`${nameOfProbe(probeId)}, on the ${plural(cases, "case")} that both runs have`);
    out.facts([
      ["Pass rate", `was ${formatPercent(baseline)}, is ${formatPercent(current)}`],
      ["Cases", `${better} better, ${worse} worse`],
      [
        "Change",
        `${points(current - baseline)} points (95% interval ${formatInterval(interval95, points)})`,
      ],
      ["Overall", overall(change)],
    ]);
    const rows = expectationRows(change);
    if (rows.length === 0) continue;
    out.line();
    out.table(EXPECTATION_COLUMNS, rows.slice(0, MOST_ROWS));
  }
}

function overall({ moreThanNoise, baseline, current, p }: RateChange): Text {
  const test = ` (sign-flip test, ${formatPValue(p)})`;
  if (!moreThanNoise) return `no more than chance could give${test}`;
  return [status(current > baseline ? "good" : "bad", "more than noise"), test];
}

export function closingOfComparison(comparison: BaselineComparison, run: ScoredRun): Closing {
  if (comparison.status === "first-run") {
    const summary = "there is nothing to compare with yet";
    return { tone: "neutral", result: "No baseline", summary };
  }
  if (comparison.status === "refused")
    return { tone: "warn", result: "Not comparable", items: comparison.reasons };
  const { regressions, improvements, withinNoise, undecided } = comparison;
  const summary = countChanges(comparison);
  const items = [
    ...[...regressions, ...undecided].map(describe),
    ...withinNoise.map((change) => `${describe(change)}, which may be chance`),
    ...improvements.map(describe),
  ];
  if (regressions.length > 0)
    return { tone: "bad", result: "Regressed", summary, items, next: undefined };
  if (undecided.length > 0) {
    const advice = "Read these answers. If the target is no worse, accept this run.";
    return { tone: "warn", result: "Not comparable", summary, items: [advice, ...items] };
  }
  if (withinNoise.length === 0) return { tone: "good", result: "No regression", summary, items };
  const advice = `To tell a broken case from a flaky one, raise trials (now ${run.evaluation.trials}).`;
  return { tone: "warn", result: "Within noise", summary, items: [advice, ...items] };
}

function describe(change: Change): string {
  const { place, how } = wordsOfChange(change);
  return `${place}: ${how}`;
}
