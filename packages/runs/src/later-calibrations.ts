import { type Criterion, digestJson } from "@plumbline/contracts";
import { judgeName } from "./calibration-study.js";
import { definitionOf } from "./latest-rates.js";
import { digestCases } from "./rates/digests.js";
import type { Run } from "./run/stored-run.js";
import { scoreRecords } from "./score-run.js";
import { judgeChangedAt } from "./store/measurements.js";

/** How the judge did on one criterion, in few enough bytes to keep for every run. */
export type CalibrationDigest = {
  key: string;
  /** The same for the same judge and criterion, whatever the labels. */
  subject: string;
  /** Changes with the labels, and with the judge's levels for them. */
  evidence: string;
  passed: boolean;
};

export function calibrationsOf(run: Run): CalibrationDigest[] {
  return run.evaluation.criteria.flatMap((criterion) => {
    const { key } = criterion;
    const report = run.calibration?.criteria.find((one) => one.key === key);
    if (!report || !run.judges) return [];
    const levels = report.items.map(({ actualLevel }) => actualLevel);
    return {
      key,
      subject: digestJson([
        run.manifest.evaluator,
        judgeChangedAt(run) ?? "",
        definitionOf(criterion),
      ]),
      evidence: digestJson([labelsOf(criterion), levels]),
      passed: report.failures.length === 0,
    };
  });
}

/**
 * A scored run, scored again with the labels of later calibrations, and with their results in place
 * of its own. `later` has a calibration of the same judge and wording for some criteria, by key.
 */
export function recalibrated(run: Run, later: ReadonlyMap<string, Run>): Run {
  const { evaluation, calibration, judges: [judge] = [] } = run;
  if (!calibration || !judge) return run;
  const parts = evaluation.criteria.map((own) => {
    const from = later.get(own.key) ?? run;
    const position = from.evaluation.criteria.findIndex(({ key }) => key === own.key);
    const name = judgeName(from.manifest.evaluator);
    const measured = from.judges?.find((one) => one.name === name) ?? from.judges?.[0];
    return {
      criterion: from.evaluation.criteria[position] ?? own,
      reports: from.calibration?.criteria.filter(({ key }) => key === own.key) ?? [],
      measured: measured?.criteria[position] ?? { items: [], selfConsistency: null },
    };
  });
  const [newest = run] = later.values();
  const gate = newest.evaluation.calibration;
  const reports = parts.flatMap((part) => part.reports);
  const now: Run = {
    ...run,
    evaluation: { ...evaluation, criteria: parts.map((part) => part.criterion), calibration: gate },
    calibration: {
      minimumAgreement: gate.minimumAgreement,
      passed: reports.every(({ failures }) => failures.length === 0),
      criteria: reports,
    },
    judges: [{ ...judge, criteria: parts.map((part) => part.measured) }],
  };
  return { ...now, score: scoreRecords(now) };
}

/** A digest of each thing but the target that moves a pass rate. */
export function measuresOf(
  run: Run,
): Record<"cases" | "checks" | "rubrics" | "labels" | "judge", string> {
  const { cases, criteria } = run.evaluation;
  // Cases share most of their expectations, as objects.
  const expectations = new Set(cases.flatMap((one) => one.expectations));
  const checks = new Set(Array.from(expectations, (one) => JSON.stringify(one)));
  return {
    cases: digestCases(cases),
    checks: digestJson([...checks].sort()),
    rubrics: digestJson(criteria.map(definitionOf)),
    labels: digestJson(criteria.map(labelsOf)),
    judge:
      criteria.length > 0 ? digestJson([run.manifest.evaluator, judgeChangedAt(run) ?? ""]) : "",
  };
}

function labelsOf({ labels, uncountedLabels = [] }: Criterion): string {
  return JSON.stringify(
    [labels, uncountedLabels].map((some) =>
      some.map((one) => [one.response, one.expectedLevel, one.correctedLevel, one.drawnFrom]),
    ),
  );
}
