import { callout, formatCount, plural } from "@plumbline/display";
import {
  type CriterionRate,
  exitCodeOfRun,
  expectationResults,
  type JudgeStudy,
  passRates,
  preflightReasons,
  type Run,
  studyCalibration,
} from "@plumbline/runs";
import type { Context } from "../../context.js";
import { type ExpectationRow, expectationRows } from "../../views/expectations.js";
import { headlineOf } from "../../views/run-headline.js";
import { describeOverall, probesThatExpect, type Share, tallyOf } from "../../views/run-tally.js";
import { passes } from "../../views/states.js";
import { aboutSection, costFigures, detailsOf, titleOf } from "../about.js";
import {
  agreementFigures,
  calibrationSections,
  calibrationSuites,
  disagreementTable,
} from "../calibration.js";
import { type Figure, type Headline, writeReports } from "../files.js";
import { passRateSection, passRateTable } from "../pass-rates.js";
import {
  type BaselineChange,
  baselineFigures,
  baselineSection,
  baselineTable,
  changeFromBaseline,
} from "./baseline.js";
import { expectationSection, expectationSuite, expectationTable } from "./expectations.js";
import { gapsSection, openTrialsSection, preflightSection, qualificationSection } from "./gates.js";
import { probeSections } from "./probes.js";
import { problemTable, suitesOf } from "./results.js";

/** What the reports say, for the terminal to say too. */
export type Reported = {
  headline: Headline;
  change: BaselineChange;
  judges: JudgeStudy[];
  expectations: ExpectationRow[];
  rates: CriterionRate[];
  warnings: string[];
  page: string;
};

/** Writes the reports of a run, however it ended. Give it through `withoutHeldOut`. */
export async function reportRun(run: Run, context: Context): Promise<Reported> {
  const { evaluation, manifest } = run;
  const change = await changeFromBaseline(context.evaluation, run);
  const comparison = change?.status === "unreadable" ? undefined : change;
  const headline = headlineOf(run, context.command, comparison);
  const study = studyCalibration(run);
  const judges = study?.judges ?? [];
  const expectations = expectationRows(expectationResults(run));
  const rates = passRates(run);
  const suites = suitesOf(run);
  const warnings = warningsOf(run, judges);
  // The terminal has had these as a notice.
  const remarks = [...(manifest.blockedConnections ?? []), ...warnings];
  const page = await writeReports(run.directory, {
    command: manifest.command,
    title: titleOf(run.directory, evaluation.id),
    details: detailsOf(manifest),
    exitCode: exitCodeOfRun(run),
    headline,
    figures: [
      ...scoreFigures(run),
      ...judges.flatMap(agreementFigures),
      ...baselineFigures(change),
      ...costFigures(run),
    ],
    remarks: remarks.map((warning) => callout("warn", warning)),
    sections: [
      openTrialsSection(run),
      expectationSection(expectations),
      ...probeSections(run),
      baselineSection(change),
      passRateSection(rates),
      ...(study ? calibrationSections(study) : []),
      qualificationSection(run),
      gapsSection(run),
      preflightSection(run),
      aboutSection(run),
    ],
    suites: [...(study ? calibrationSuites(study) : []), ...suites, expectationSuite(expectations)],
    tables: [
      problemTable(suites),
      expectationTable(expectations),
      ...judges.map(disagreementTable),
      baselineTable(change),
      passRateTable(rates),
      { title: "Warnings", columns: ["Warning"], rows: remarks.map((warning) => [warning]) },
    ],
  });
  return { headline, change, judges, expectations, rates, warnings, page };
}

function warningsOf({ manifest, score, preflight }: Run, judges: JudgeStudy[]): string[] {
  const criteria = judges.flatMap((judge) => judge.criteria);
  return [
    ...(manifest.outputsOf
      ? [
          `These are the outputs of run ${manifest.outputsOf}: the target was not called, and no defect was planted.`,
        ]
      : []),
    ...criteria.flatMap(({ key, warnings }) => warnings.map((warning) => `${key}: ${warning}`)),
    ...manifest.refused.map(({ probeId, reason }) => `${probeId} was refused: ${reason}`),
    ...preflightReasons(preflight, "exempt"),
    ...(score?.warnings ?? []),
  ];
}

function scoreFigures(run: Run): Figure[] {
  if (!run.score) return [];
  const { noun, passed, caught } = tallyOf(run);
  const { trials } = run.evaluation;
  const share = ({ k, n }: Share): string => `${formatCount(k)} of ${formatCount(n)}`;
  const controls = probesThatExpect(run, "pass");
  const overall = describeOverall(run);
  const needed = overall ? `; ${overall}` : "";
  const target: Figure = {
    label: noun === "case" ? "Cases passed" : "Clean controls passed",
    value: share(passed),
    detail: `${plural(trials, "trial")} each${needed}`,
    tone: controls.every(passes) ? "good" : "bad",
  };
  const missed = caught.n - caught.k;
  const defects: Figure =
    caught.n === 0
      ? { label: "Defects caught", value: "n/a", detail: "none was planted to prove the checks" }
      : {
          label: "Defects caught",
          value: share(caught),
          detail: missed > 0 ? `${formatCount(missed)} not caught` : "the checks can fail",
          tone: missed > 0 ? "warn" : "good",
        };
  return passed.n > 0 ? [target, defects] : [defects];
}
