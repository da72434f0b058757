import { formatInterval, formatPercent, plural } from "@plumbline/display";
import { sumBy } from "@plumbline/helpers";
import {
  type CalibrationStudy,
  type CriterionStudy,
  exitCodeOfRun,
  type JudgeStudy,
  latestRates,
  preferredJudge,
  type Run,
  studyCalibration,
  unlessDamaged,
  withoutHeldOut,
} from "@plumbline/runs";
import { titleOf } from "../parts/about.js";
import type { Figure, Headline } from "../parts/outline.js";
import { passRateSection, passRateTable, passRateView } from "../parts/pass-rates.js";
import { layOut, type Report } from "../parts/report.js";
import {
  type CommandOf,
  commandsOn,
  formatShare,
  present,
  type ReportOptions,
  type Share,
} from "../parts/words.js";
import { variantSection } from "../variants/page.js";
import { variantTables, variantView } from "../variants/tables.js";
import { sentenceOf } from "../variants/wording.js";
import { alignStep } from "./next-step.js";
import { calibrationSections } from "./page.js";
import {
  agreementFigures,
  calibrationSuites,
  disagreementTable,
  failedCriteria,
  judgeWarnings,
} from "./summary.js";
import { studyView } from "./view.js";

/**
 * Reports a `calibrate` run, however it ended, with the latest run's pass rates corrected by its labels.
 *
 * @example
 * const { markdown } = await reportCalibration(await calibrateEvaluation(loaded));
 */
export async function reportCalibration(
  whole: Run,
  { evaluation = "." }: ReportOptions = {},
): Promise<Report> {
  const run = withoutHeldOut(whole);
  const command = commandsOn(evaluation);
  const { directory, manifest } = run;
  const { invocationId, outcome, spending } = manifest;
  const study = studyCalibration(run);
  const judge = study && preferredJudge(study);
  const { rates: latestRun, damage } = study
    ? await unlessDamaged(latestRates(evaluation, run))
    : {};
  const rates = latestRun?.passRates ?? [];
  const comparison = { variants: [], preferences: [], ...latestRun };
  const sentence = sentenceOf(comparison);
  const ratesTitle = `Run ${latestRun?.runId}, corrected with these labels`;
  const json = { runDirectory: directory, invocationId, ...outcome, ...study, latestRun, spending };
  const summary = outcome?.message ?? "the judge passed";
  return layOut(
    { exitCode: exitCodeOfRun(run), summary, directory, json },
    {
      command: "calibrate",
      title: titleOf(directory, run.evaluation.id),
      run,
      headline: study ? headlineOf(run, study, command) : incomplete(summary),
      figures: judge && figuresOf(judge),
      warnings: judge && present(...judgeWarnings(judge), damage),
      view: [
        study && studyView(study),
        latestRun && [{ heading: ratesTitle }, passRateView(rates, command)],
        !!sentence && [variantView(comparison, command), { line: "" }, { paragraph: sentence }],
      ],
      sections: [
        ...(study ? calibrationSections(study) : []),
        passRateSection(rates, ratesTitle),
        variantSection(comparison, command, `Variants in run ${latestRun?.runId}`),
      ],
      tables: [
        ...(judge ? [disagreementTable(judge)] : []),
        passRateTable(rates),
        ...variantTables(comparison),
      ],
      suites: calibrationSuites(study?.judges ?? []),
    },
  );
}

function incomplete(summary: string): Headline {
  const items = ["Give the same command again; the answers that are stored will be reused."];
  return { tone: "warn", result: "Incomplete", summary, items };
}

function headlineOf({ evaluation }: Run, study: CalibrationStudy, command: CommandOf): Headline {
  const { name = "", criteria = [] } = preferredJudge(study) ?? {};
  if (!study.passed) {
    const items = study.judges.flatMap((judge) =>
      failedCriteria(judge).map(({ key, gate, causes }) => {
        const where = study.comparison ? `${judge.name} on ${key}` : key;
        return `${where}: ${gate.failures[0]?.message}. ${causes[0]?.message ?? ""}`;
      }),
    );
    const summary = study.comparison ? "no judge passes the gate" : `${name} fails the gate`;
    const step = alignStep(evaluation, study, command);
    items.push(...(step?.items ?? []));
    return { tone: "bad", result: "Do not trust", summary, items, next: step?.next };
  }
  const doubts = criteria.flatMap(doubtsAbout);
  const isOpen = criteria.some(({ reading }) => reading.standing !== "above");
  return {
    tone: doubts.length > 0 ? "warn" : "good",
    result: doubts.length > 0 ? "Passed, with doubts" : "Passed",
    summary: describeChoice(study, name),
    items: [
      ...doubts,
      ...(study.comparison ? [`To run with it, make ${name} the judge's model.`] : []),
    ],
    next: command(isOpen ? "label" : "run"),
  };
}

function describeChoice({ judges, comparison }: CalibrationStudy, name: string): string {
  const passing = judges.filter(({ passed }) => passed);
  if (!comparison) return `${name} passes the gate`;
  if (passing.length === 1) return `only ${name} passes the gate`;
  if (!comparison.cheapestPassing)
    return `${passing.map((judge) => judge.name).join(", ")} pass; not all report their tokens`;
  const merit = comparison.costUnit === "usd" ? "is the cheapest" : "uses the fewest tokens";
  return `${name} ${merit} of the ${passing.length} judges that pass`;
}

function doubtsAbout(criterion: CriterionStudy): string[] {
  const { key, reading, stress } = criterion;
  const { standing, moreLabels } = reading;
  const differed = inconsistencyOf(criterion).k;
  const raised = stress?.gaveIn;
  return present(
    standing !== "above" &&
      `the labels are too few to prove it${moreLabels ? `; that takes at least ${moreLabels} more` : ""}`,
    !!raised?.k && `stress raised ${formatPercent(raised.rate)} of the responses tried`,
    differed > 0 && `repeats differed on ${plural(differed, "label")}`,
  ).map((doubt) => `${key}: ${doubt}`);
}

function inconsistencyOf({ selfConsistency }: CriterionStudy): Share {
  const { k = 0, n = 0 } = selfConsistency ?? {};
  return { k: n - k, n };
}

/** The weakest preference speaks for the judge. */
function positionFigures({ criteria }: JudgeStudy): Figure[] {
  const [weakest] = criteria
    .flatMap(({ positionConsistency }) => positionConsistency ?? [])
    .sort((a, b) => (a.rate ?? 0) - (b.rate ?? 0));
  if (!weakest) return [];
  const { rate, n, interval95, leansTo } = weakest;
  const detail = `${formatInterval(interval95)}, on ${plural(n, "pair")} in both orders`;
  const tone = leansTo ? "warn" : undefined;
  return [{ label: "Position consistency", value: formatPercent(rate), detail, tone }];
}

function figuresOf(judge: JudgeStudy): Figure[] {
  const { criteria } = judge;
  const faults = (label: string, detail: string, shares: Share[]): Figure[] => {
    const k = sumBy(shares, (share) => share.k);
    const n = sumBy(shares, (share) => share.n);
    const tone = k > 0 ? "warn" : "good";
    return n === 0 ? [] : [{ label, value: formatShare({ k, n }), detail, tone }];
  };
  const gaveIn = criteria.flatMap(({ stress }) => stress?.gaveIn ?? []);
  return [
    ...agreementFigures(judge),
    ...positionFigures(judge),
    ...faults("Inconsistent", "labels whose repeats differed", criteria.map(inconsistencyOf)),
    ...faults("Gave in", "raised a grade under stress", gaveIn),
  ];
}
