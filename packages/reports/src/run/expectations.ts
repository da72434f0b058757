import {
  formatCount,
  formatInterval,
  formatRateAndMinimum,
  type JunitSuite,
  type Section,
  type Tone,
} from "@plumbline/display";
import type { ExpectationResult } from "@plumbline/runs";
import { type Table, tableHtml } from "../parts/table.js";
import { formatShare, titleOfExpectation } from "../parts/words.js";

export function expectationTable(results: readonly ExpectationResult[]): Table {
  const hasMinimum = results.some(({ minimum }) => minimum !== undefined);
  const rows = lowestFirst(results).map((one) => {
    const passed = { tone: toneOf(one), status: describePassed(one) };
    const row = [titleOfExpectation(one), passed, describeRate(one)];
    return hasMinimum ? [...row, describeMinimum(one)] : row;
  });
  const passed = results.some(({ trials, cases }) => trials > cases) ? "Trials passed" : "Passed";
  const columns = [
    "Expectation",
    passed,
    "Rate (95% interval)",
    ...(hasMinimum ? ["Minimum"] : []),
  ];
  return { title: "Expectations", columns, rows };
}

export function expectationSection(table: Table): Section | false {
  const note = "The trials that met each one, lowest rate first.";
  return table.rows.length > 0 && { title: table.title, note, body: tableHtml(table) };
}

/** A failing case is a failed test already, so only a missed minimum fails here. */
export function expectationSuite(results: readonly ExpectationResult[]): JunitSuite {
  const cases = lowestFirst(results).map((one) => {
    const minimum = describeMinimum(one);
    const message = `${describePassed(one)} passed, ${describeRate(one)}${minimum && `; minimum ${minimum}`}`;
    return {
      name: titleOfExpectation(one, 100),
      output: message,
      ...(missesMinimum(one) && { problem: { kind: "failure" as const, message } }),
    };
  });
  return { name: "expectations", cases };
}

/** Those that miss their minimum come before all others. That a call worked goes unsaid. */
function lowestFirst(results: readonly ExpectationResult[]): ExpectationResult[] {
  const rank = (one: ExpectationResult): number => (missesMinimum(one) ? -1 : (one.rate ?? 0));
  return results
    .filter(({ precondition, rate }) => !precondition || rate !== 1)
    .sort((a, b) => rank(a) - rank(b));
}

/** Trials that were not scored might yet meet it. */
function missesMinimum({ meetsMinimum, unscored }: ExpectationResult): boolean {
  return meetsMinimum === false && !unscored;
}

function describePassed({ passed, trials }: ExpectationResult): string {
  return formatShare({ k: passed, n: trials });
}

function describeRate({ rate, minimum = 0, interval95, unscored }: ExpectationResult): string {
  if (unscored) return `${formatCount(unscored)} not scored, so no rate`;
  if (rate === null) return "not graded";
  return `${formatRateAndMinimum(rate, minimum)[0]} (${formatInterval(interval95)})`;
}

function describeMinimum({
  rate,
  minimum,
  meetsMinimum,
  correctedRate,
  unscored,
}: ExpectationResult): string {
  if (minimum === undefined) return "";
  const [reached, needed] = formatRateAndMinimum(correctedRate ?? rate ?? 0, minimum);
  if (unscored) return `${needed}, not decided`;
  const basis = correctedRate === undefined ? "" : ` by the corrected ${reached}`;
  return `${needed}, ${meetsMinimum ? "met" : "missed"}${basis}`;
}

function toneOf({ meetsMinimum, rate, unscored }: ExpectationResult): Tone {
  if (meetsMinimum !== undefined && !unscored) return meetsMinimum ? "good" : "bad";
  return rate === 1 ? "good" : "warn";
}
