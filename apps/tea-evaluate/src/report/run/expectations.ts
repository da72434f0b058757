import {
  badge,
  excerpt,
  formatCount,
  type JunitSuite,
  type Section,
  table,
} from "@plumbline/display";
import type { ExpectationRow } from "../../views/expectations.js";
import type { SummaryTable } from "../summary.js";

const MOST_ROWS = 200;
const COLUMNS = ["Expectation", "Passed", "Rate (95% interval)", "Minimum", "About"];

export function expectationSection(rows: readonly ExpectationRow[]): Section | undefined {
  if (rows.length === 0) return undefined;
  const cut =
    rows.length > MOST_ROWS && `These are the lowest ${MOST_ROWS} of ${formatCount(rows.length)}.`;
  return {
    title: "Expectations",
    note: ["The trials that met each one, lowest rate first.", cut].filter(Boolean).join(" "),
    body: table(
      COLUMNS,
      rows
        .slice(0, MOST_ROWS)
        .map(({ id, passed, rate, minimum, tone, description }) => [
          id,
          badge(tone, passed),
          rate,
          minimum,
          excerpt(description, 200),
        ]),
    ),
  };
}

export function expectationTable(rows: readonly ExpectationRow[]): SummaryTable {
  return {
    title: "Expectations",
    columns: COLUMNS,
    rows: rows.map(({ id, passed, rate, minimum, description }) => [
      id,
      passed,
      rate,
      minimum,
      description,
    ]),
  };
}

/** A failing case is a failed test already, so only a missed minimum fails here. */
export function expectationSuite(rows: readonly ExpectationRow[]): JunitSuite {
  const cases = rows.map(({ id, description, passed, rate, minimum, tone }) => {
    const message = `${passed} passed, ${rate}${minimum && `; minimum ${minimum}`}`;
    return {
      name: `${id}: ${excerpt(description, 100)}`,
      output: message,
      ...(tone === "bad" && { problem: { kind: "failure" as const, message } }),
    };
  });
  return { name: "expectations", cases };
}
