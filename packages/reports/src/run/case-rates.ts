import {
  excerpt,
  type Facts,
  formatCount,
  formatInterval,
  formatPercent,
  html,
  intervalChart,
  plural,
  type Section,
} from "@plumbline/display";
import { type CaseRate, type GroupResult, holdsCasesOut } from "@plumbline/runs";
import type { Figure } from "../parts/outline.js";
import { type Table, tableHtml } from "../parts/table.js";
import { formatCases, formatRate, present } from "../parts/words.js";
import type { RunSummary } from "./summary.js";

/** More groups than this are easier to read in a table. */
const MOST_TO_CHART = 20;
const LONGEST_NAME = 60;

/** The overall pass rate and, with several trials, the share of cases that passed them all. */
export function caseRateFigures({ run, caseRates }: RunSummary): Figure[] {
  // A contract is held to each of its controls, and not to a rate over them.
  if (!caseRates || run.evaluation.contract) return [];
  const { overall, everyTrial } = caseRates;
  const { clusterBy = "" } = run.evaluation;
  const clusters =
    overall.clusters !== undefined &&
    `${plural(overall.clusters, "cluster")} by ${excerpt(clusterBy, LONGEST_NAME)}`;
  return [
    figureOf("Pass rate", overall, clusters),
    ...(everyTrial ? [figureOf(`Passed all ${everyTrial.trials} trials`, everyTrial)] : []),
  ];
}

export function caseRateFacts(summary: RunSummary): Facts {
  const { run, minimum } = summary;
  return [
    ...caseRateFigures(summary).map(
      ({ label, value, detail }) => [label, `${value} (${detail})`] as const,
    ),
    // Otherwise a reason gives this, and the reasons of held-out cases are withheld.
    ...(minimum && holdsCasesOut(run.evaluation) ? [["Decided by", minimum] as const] : []),
  ];
}

export function groupTable({ run, caseRates }: RunSummary): Table {
  const { groupBy = "", clusterBy } = run.evaluation;
  const column = excerpt(groupBy, LONGEST_NAME);
  const rows = (caseRates?.groups ?? []).map((one) => [
    nameOf(one),
    formatCount(one.cases),
    ...(one.clusters === undefined ? [] : [formatCount(one.clusters)]),
    one.unscored ? describeUnscored(one.unscored) : formatRate(one.passRate, one.interval95),
  ]);
  const columns = present(column, "Cases", !!clusterBy && "Clusters", "Pass rate (95% interval)");
  return { title: `Pass rate by ${column}`, columns, rows };
}

export function groupSection({ caseRates }: RunSummary, table: Table): Section | undefined {
  if (!caseRates?.groups.length) return undefined;
  const { groups, overall } = caseRates;
  const note =
    "Lowest rate first. The lowest of many small groups is often chance, so read its interval.";
  if (groups.length > MOST_TO_CHART || overall.unscored)
    return { title: table.title, note, body: tableHtml(table) };
  const rows = groups.map((one) => ({
    label: html`${nameOf(one)} <span class="muted">(${formatCases(one)})</span>`,
    estimate: one.passRate,
    interval: one.interval95,
  }));
  const reference = { value: overall.passRate, label: "all cases" };
  return { title: table.title, note, body: intervalChart(rows, { reference }) };
}

function figureOf(label: string, rate: CaseRate, remark: string | false = false): Figure {
  if (rate.unscored) return { label, value: "n/a", detail: describeUnscored(rate.unscored) };
  const detail = present(`95% interval ${formatInterval(rate.interval95)}`, remark).join("; ");
  return { label, value: formatPercent(rate.passRate), detail };
}

function nameOf({ value }: GroupResult): string {
  return value === null ? "(empty)" : excerpt(value, LONGEST_NAME);
}

function describeUnscored(unscored: number): string {
  return `${formatCount(unscored)} not scored, so no rate`;
}
