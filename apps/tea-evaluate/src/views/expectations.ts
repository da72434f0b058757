import {
  excerpt,
  formatCount,
  formatInterval,
  formatPercent,
  type Printer,
  plural,
  status,
  type Tone,
} from "@plumbline/display";
import type { ExpectationResult } from "@plumbline/runs";

const MOST_ROWS = 20;

/** An expectation's pass rate in words, for the terminal and the reports alike. */
export type ExpectationRow = {
  id: string;
  description: string;
  passed: string;
  rate: string;
  /** Empty, unless it has a minimum of its own. */
  minimum: string;
  tone: Tone;
};

/** The lowest rate first, after those that miss their minimum. That a call worked goes unsaid. */
export function expectationRows(results: readonly ExpectationResult[]): ExpectationRow[] {
  const rank = ({ meetsMinimum, rate }: ExpectationResult): number =>
    meetsMinimum === false ? -1 : (rate ?? 0);
  return results
    .filter(({ precondition, rate }) => !precondition || rate !== 1)
    .toSorted((a, b) => rank(a) - rank(b))
    .map((result) => ({
      id: result.expectationId,
      description: result.description,
      passed: `${formatCount(result.passed)} of ${formatCount(result.trials)}`,
      rate: describeRate(result),
      minimum: describeMinimum(result),
      tone: toneOf(result),
    }));
}

export function printExpectations(rows: readonly ExpectationRow[], out: Printer): void {
  if (rows.length === 0) return;
  const hasMinimum = rows.some(({ minimum }) => minimum);
  out.line();
  out.table(
    ["Expectation", "Passed", "Rate (95% interval)", ...(hasMinimum ? ["Minimum"] : []), "About"],
    rows
      .slice(0, MOST_ROWS)
      .map(({ id, passed, rate, minimum, tone, description }) => [
        id,
        passed,
        rate,
        ...(hasMinimum ? [minimum && status(tone, minimum)] : []),
        excerpt(description, 60),
      ]),
  );
  const left = rows.length - MOST_ROWS;
  if (left > 0) out.paragraph(`and ${plural(left, "more", "more")} in the report`);
}

function describeRate({ rate, interval95 }: ExpectationResult): string {
  return rate === null ? "not graded" : `${formatPercent(rate)} (${formatInterval(interval95)})`;
}

function describeMinimum({ minimum, meetsMinimum, correctedRate }: ExpectationResult): string {
  if (minimum === undefined) return "";
  const basis =
    correctedRate === undefined ? "" : ` by the corrected ${formatPercent(correctedRate)}`;
  return `${formatPercent(minimum)}, ${meetsMinimum ? "met" : "missed"}${basis}`;
}

function toneOf({ meetsMinimum, rate }: ExpectationResult): Tone {
  if (meetsMinimum !== undefined) return meetsMinimum ? "good" : "bad";
  return rate === 1 ? "good" : "warn";
}
