import {
  badge,
  bullets,
  callout,
  formatCost,
  formatCount,
  formatInterval,
  formatPercent,
  formatPValue,
  formatTokens,
  type Section,
  table,
} from "@plumbline/display";
import {
  type CalibrationStudy,
  type CriterionRate,
  exitCodeOfRun,
  type JudgeStudy,
  preferredJudge,
  type Run,
} from "@plumbline/runs";
import type { Share } from "../views/run-tally.js";
import { aboutSection, costFigures, detailsOf, titleOf } from "./about.js";
import {
  agreementFigures,
  calibrationSections,
  calibrationSuites,
  disagreementTable,
} from "./calibration.js";
import { type Figure, type Headline, writeReports } from "./files.js";
import { passRateSection, passRateTable } from "./pass-rates.js";

type Findings = {
  headline: Headline;
  study: CalibrationStudy | undefined;
  /** The latest run's pass rates, corrected with these labels. */
  latest: { runId: string; passRates: CriterionRate[] } | undefined;
};

/** Writes the reports of `calibrate`, however it ended, and gives the page's path. */
export function reportCalibration(
  run: Run,
  { headline, study, latest }: Findings,
): Promise<string> {
  const judge = study && preferredJudge(study);
  const rates = latest?.passRates ?? [];
  return writeReports(run.directory, {
    command: "calibrate",
    title: titleOf(run.directory, run.evaluation.id),
    details: detailsOf(run.manifest),
    exitCode: exitCodeOfRun(run),
    headline,
    figures: [...(judge ? judgeFigures(judge) : []), ...costFigures(run)],
    remarks: judge?.criteria.map(({ key, warnings }) =>
      warnings.map((warning) => callout("warn", `${key}: ${warning}`)),
    ),
    sections: [
      study && comparisonSection(study),
      ...(study ? calibrationSections(study) : []),
      passRateSection(rates, `Pass rates of run ${latest?.runId}`),
      aboutSection(run),
    ],
    suites: study && calibrationSuites(study),
    tables: [...(judge ? [disagreementTable(judge)] : []), passRateTable(rates)],
  });
}

function judgeFigures(judge: JudgeStudy): Figure[] {
  const { criteria } = judge;
  const faults = (label: string, detail: string, shares: Share[]): Figure[] => {
    const k = shares.reduce((sum, share) => sum + share.k, 0);
    const n = shares.reduce((sum, share) => sum + share.n, 0);
    const value = `${formatCount(k)} of ${formatCount(n)}`;
    return n === 0 ? [] : [{ label, value, detail, tone: k > 0 ? "warn" : "good" }];
  };
  const wavered = criteria.flatMap(({ selfConsistency: same }) =>
    same ? { k: same.n - same.k, n: same.n } : [],
  );
  const gaveIn = criteria.flatMap(({ stress }) => stress?.gaveIn ?? []);
  return [
    ...agreementFigures(judge),
    ...faults("Wavered", "labels whose repeats differed", wavered),
    ...faults("Gave in", "raised a grade under stress", gaveIn),
  ];
}

function comparisonSection({ comparison }: CalibrationStudy): Section | undefined {
  if (!comparison) return undefined;
  const formatBill = comparison.costUnit === "usd" ? formatCost : formatTokens;
  const rows = comparison.judges.map(({ name, agreement, cost, passed }) => [
    name,
    passed ? badge("good", "passed") : badge("bad", "failed"),
    `${formatPercent(agreement.rate)} (${formatInterval(agreement.interval95)})`,
    cost === null ? "not reported" : formatBill(cost),
  ]);
  const pairs = comparison.pairs.map(
    ({ a, b, onlyACorrect, onlyBCorrect, p }) =>
      `Labels that only ${a} matched: ${onlyACorrect}; only ${b}: ${onlyBCorrect} (exact McNemar, ${formatPValue(p)}).`,
  );
  return {
    title: "Judges on the same labels",
    body: [table(["Judge", "Gate", "Agreement", "To grade them once"], rows), bullets(pairs)],
  };
}
