import type { Facts, Page } from "@plumbline/display";
import { describeReason } from "@plumbline/eval-quality";
import { earlyStopOf, type Run } from "@plumbline/runs";
import { calibrationSections } from "../calibration/page.js";
import {
  agreementFigures,
  agreementTable,
  calibrationSuites,
  disagreementTable,
  judgeWarnings,
} from "../calibration/summary.js";
import { titleOf } from "../parts/about.js";
import type { Outline } from "../parts/outline.js";
import { passRateSection, passRateTable, passRateView } from "../parts/pass-rates.js";
import { layOut, pageOf, type Report } from "../parts/report.js";
import { spaced } from "../parts/table.js";
import {
  type CommandOf,
  commandsOn,
  formatShare,
  present,
  type ReportOptions,
} from "../parts/words.js";
import { variantSection } from "../variants/page.js";
import { variantTables, variantView } from "../variants/tables.js";
import {
  type BaselineChange,
  baselineFigure,
  baselineSection,
  baselineTable,
  changeFromBaseline,
  describeChange,
  type KnownChange,
} from "./baseline.js";
import { caseRateFacts, caseRateFigures, groupSection, groupTable } from "./case-rates.js";
import { contractSections, contractWarnings } from "./contract.js";
import { expectationSection, expectationSuite, expectationTable } from "./expectations.js";
import { commandsFor, headlineOf, lastLineOf } from "./headline.js";
import { itemFigures, itemSections, itemTable, openTrialsSection } from "./items.js";
import { jsonOf, type RunJson } from "./json.js";
import { problemTable, suitesOf } from "./junit.js";
import { answersSection } from "./side-by-side.js";
import { type RunSummary, summarize } from "./summary.js";

/**
 * Reports a run or a preflight, however it ended, beside the evaluation's baseline.
 * What is held out stays hidden.
 *
 * @example
 * const report = await reportRun(run, { evaluation: "evals/refund" });
 * await writeReport(report);
 */
export async function reportRun(
  whole: Run,
  { evaluation = "." }: ReportOptions = {},
): Promise<Report<RunJson>> {
  const summary = summarize(whole);
  const { run, exitCode, rates, study, comparison } = summary;
  const { directory } = run;
  const command = commandsOn(evaluation);
  const baseline = await changeFromBaseline(evaluation, run);
  const change = known(baseline);
  const judges = study?.judges ?? [];
  const expectations = expectationTable(summary.expectations);
  const groups = groupTable(summary);
  const suites = suitesOf(summary);
  return layOut(
    { exitCode, summary: lastLineOf(run), directory, json: jsonOf(summary) },
    {
      ...leadOf(summary, command, baseline),
      view: [
        spaced(...judges.map(agreementTable), expectations, groups),
        passRateView(rates, command),
        spaced(itemTable(summary)),
        variantView(comparison, commandsFor(run, command)),
      ],
      facts: [
        ...caseRateFacts(summary),
        ...change.map((one): Facts[number] => ["Baseline", describeChange(one)]),
      ],
      sections: [
        openTrialsSection(run),
        variantSection(comparison, commandsFor(run, command)),
        answersSection(whole),
        expectationSection(expectations),
        groupSection(summary, groups),
        ...itemSections(summary),
        ...change.map(baselineSection),
        passRateSection(rates),
        ...(study ? calibrationSections(study) : []),
        ...contractSections(run),
      ],
      tables: [
        ...variantTables(comparison),
        problemTable(suites),
        expectations,
        groups,
        ...judges.map(disagreementTable),
        ...change.map(baselineTable),
        passRateTable(rates),
      ],
      suites: [...calibrationSuites(judges), ...suites, expectationSuite(summary.expectations)],
    },
  );
}

/** A run's page without its cases, defects and labels, for a screen that shows those a few at a time. */
export function runOverview(
  summary: RunSummary,
  {
    evaluation,
    baseline,
    hasNext = true,
  }: ReportOptions & { baseline?: BaselineChange; hasNext?: boolean } = {},
): Page {
  const { run, comparison, rates } = summary;
  const command = commandsOn(evaluation);
  const lead = leadOf(summary, command, baseline);
  return pageOf({
    ...lead,
    headline: hasNext ? lead.headline : { ...lead.headline, next: undefined },
    sections: [
      openTrialsSection(run),
      variantSection(comparison, commandsFor(run, command)),
      expectationSection(expectationTable(summary.expectations)),
      groupSection(summary, groupTable(summary)),
      passRateSection(rates),
      ...contractSections(run),
    ],
  });
}

function leadOf(summary: RunSummary, command: CommandOf, baseline?: BaselineChange): Outline {
  const { run, study } = summary;
  const { directory, manifest } = run;
  const [stop, change, judges] = [earlyStopOf(run), known(baseline), study?.judges ?? []];
  return {
    command: manifest.command,
    title: titleOf(directory, run.evaluation.id),
    run,
    headline: headlineOf(summary, command, baseline),
    figures: [
      ...caseRateFigures(summary),
      ...itemFigures(summary),
      ...judges.flatMap(agreementFigures),
      ...change.map(baselineFigure),
    ],
    notices: manifest.blockedConnections,
    warnings: present(
      manifest.outputsOf &&
        `These are the outputs of run ${manifest.outputsOf}: the target was not called, and no defect was planted.`,
      stop &&
        `It stopped after ${formatShare({ k: stop.cases, n: stop.of })} cases, and planted no defect. The verdict is of those cases, and the intervals allow for the stop.`,
      ...judges.flatMap(judgeWarnings),
      ...contractWarnings(run),
      ...(run.score?.warnings.map(describeReason) ?? []),
    ),
  };
}

function known(baseline: BaselineChange | undefined): KnownChange[] {
  return baseline && baseline.status !== "first-run" ? [baseline] : [];
}
