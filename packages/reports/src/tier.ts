import { basename } from "node:path";
import { excerpt, html, type JunitCase, plural, type Row, rowList } from "@plumbline/display";
import type { CheckResult, TierResult } from "@plumbline/runs";
import { spendingFacts, titleOf } from "./parts/about.js";
import type { Headline } from "./parts/outline.js";
import { type Quote, quoter } from "./parts/quote.js";
import { layOut, type Report } from "./parts/report.js";
import { type Label, spaced } from "./parts/table.js";
import type { ReportOptions } from "./parts/words.js";
import { reportRun } from "./run/report.js";

/**
 * Reports the checks of a CI tier. `runs` has a report for each run that they made.
 *
 * @example
 * const report = await reportTier(await runTier(".", "pr"));
 * await Promise.all([report, ...report.runs].map((one) => writeReport(one)));
 */
export async function reportTier(
  result: TierResult,
  options: ReportOptions = {},
): Promise<Report & { runs: Report[] }> {
  const { directory, tier, checks, exit: exitCode } = result;
  const runs = await Promise.all(result.runs.map((run) => reportRun(run, options)));
  const failing = checks.find((check) => check.exit !== 0);
  const cause = runs.find((run) => run.directory === failing?.runDirectory);
  const headline = { ...headlineOf(result), next: cause?.headline.next };
  const table = {
    title: "Checks",
    columns: ["Check", "Result", "Detail"],
    rows: checks.map((check) => [check.id, labelOf(check), excerpt(check.details[0] ?? "", 300)]),
  };
  const quote = quoter(checks.length, "ci.json");
  const rows = checks.map((check) => rowOf(check, quote));
  const json = { tier, checks, runDirectory: directory };
  const report = layOut(
    { exitCode, summary: headline.summary, directory, json },
    {
      command: "ci",
      title: titleOf(directory),
      details: [`${tier} tier`],
      headline,
      view: spaced(table),
      items: itemsOf(result, 1),
      facts: spendingFacts(result.runs),
      seeAlso: cause?.directory,
      sections: [{ title: table.title, body: rowList("checks", rows) }],
      tables: [table],
      suites: [{ name: tier, cases: checks.map(testOf) }],
    },
  );
  return { ...report, runs };
}

function headlineOf(result: TierResult): Headline {
  const { tier, checks, exit } = result;
  if (checks.length === 0)
    return { tone: "warn", result: "Nothing ran", summary: `no check is on ${tier}`, items: [] };
  const passed = checks.filter((check) => check.exit === 0).length;
  return {
    tone: exit === 0 ? "good" : "bad",
    result: exit === 0 ? "Passed" : "Failed",
    summary: `${passed} of ${plural(checks.length, "check")} passed on ${tier}`,
    items: itemsOf(result, 0),
  };
}

function itemsOf({ checks }: TierResult, firstLine: number): string[] {
  const failed = checks.filter(({ exit }) => exit !== 0);
  return [
    ...failed.flatMap(({ id, details }) =>
      details.slice(firstLine).map((text) => `${id}: ${text}`),
    ),
    ...checks.flatMap(({ id, warnings }) => warnings.map((warning) => `${id}: ${warning}`)),
  ];
}

function labelOf({ exit, warnings }: CheckResult): Label {
  if (exit !== 0) return { tone: "bad", status: `exit ${exit}` };
  return warnings.length > 0
    ? { tone: "warn", status: "warned" }
    : { tone: "good", status: "passed" };
}

function rowOf(check: CheckResult, quote: Quote): Row {
  const run = check.runDirectory && basename(check.runDirectory);
  return {
    ...labelOf(check),
    title: check.id,
    preview: excerpt(check.details[0] ?? "", 140),
    details: [
      quote([...check.details, ...check.warnings].join("\n")),
      run &&
        html`<p>Its run has a report of its own: <a href="../${run}/report.html">${run}</a></p>`,
    ],
  };
}

function testOf({ id: name, exit, details, warnings }: CheckResult): JunitCase {
  const message = `exit ${exit}: ${excerpt(details[0] ?? "", 300)}`;
  const problem = { kind: "failure" as const, message, details: details.join("\n") };
  return { name, output: warnings.join("\n"), problem: exit === 0 ? undefined : problem };
}
