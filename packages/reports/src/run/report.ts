import type { Facts } from "@plumbline/display";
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
import { passRateSection, passRateTable, passRateView } from "../parts/pass-rates.js";
import { layOut, type Report } from "../parts/report.js";
import { spaced } from "../parts/table.js";
import { commandsOn, formatShare, present, type ReportOptions } from "../parts/words.js";
import { variantSection } from "../variants/page.js";
import { variantTables, variantView } from "../variants/tables.js";
import {
  baselineFigure,
  baselineSection,
  baselineTable,
  changeFromBaseline,
  describeChange,
} from "./baseline.js";
import { caseRateFacts, caseRateFigures, groupSection, groupTable } from "./case-rates.js";
import { contractSections, contractWarnings } from "./contract.js";
import { expectationSection, expectationSuite, expectationTable } from "./expectations.js";
import { commandsFor, headlineOf, lastLineOf } from "./headline.js";
import { itemFigures, itemSections, itemTable, openTrialsSection } from "./items.js";
import { jsonOf, type RunJson } from "./json.js";
import { problemTable, suitesOf } from "./junit.js";
import { answersSection } from "./side-by-side.js";
import { summarize } from "./summary.js";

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
  const stop = earlyStopOf(run);
  const { directory, manifest } = run;
  const command = commandsOn(evaluation);
  const baseline = await changeFromBaseline(evaluation, run);
  const change = baseline && baseline.status !== "first-run" ? [baseline] : [];
  const judges = study?.judges ?? [];
  const expectations = expectationTable(summary.expectations);
  const groups = groupTable(summary);
  const suites = suitesOf(summary);
  return layOut(
    { exitCode, summary: lastLineOf(run), directory, json: jsonOf(summary) },
    {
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
