import type { Criterion } from "@plumbline/contracts";
import { type Calibration, type GateResult, levelDistance } from "@plumbline/judge-calibration";
import * as z from "zod";
import { PositionConsistency } from "./measurements.js";

const Item = z.object({
  expectedLevel: z.int(),
  /** Null when the judge gave no usable level. That counts as a miss. */
  actualLevel: z.int().nullable(),
  levelDistance: z.int().nullable(),
  response: z.string(),
  /** The judge's reason, or what went wrong. */
  note: z.string(),
  source: z.object({ file: z.string(), line: z.int().optional() }),
});

export const CriterionReport = z.object({
  rubricId: z.string(),
  criterionId: z.string(),
  key: z.string(),
  agreement: z.number(),
  /** The 95% interval of the agreement. */
  interval: z.tuple([z.number(), z.number()]),
  largestLevelDistance: z.int().nullable(),
  /** Set for a preference, whose levels are 0 for a tie, 1 for first and 2 for second. */
  positionConsistency: PositionConsistency.optional(),
  /** The gates that the judge broke. */
  failures: z.array(z.object({ rule: z.string(), message: z.string() })),
  items: z.array(Item),
});
export type CriterionReport = z.infer<typeof CriterionReport>;

/** The gate's result for each criterion, as `judge-calibration.json` holds it. */
export const CalibrationReport = z.object({
  minimumAgreement: z.number(),
  passed: z.boolean(),
  criteria: z.array(CriterionReport),
});
export type CalibrationReport = z.infer<typeof CalibrationReport>;

/** `judge-calibration.json`: the report, or why the judge could not run. */
export const CalibrationFile = z.union([
  CalibrationReport,
  z.object({ fault: z.string(), stdout: z.string(), stderr: z.string() }),
]);

export function reportCriterion(
  { rubricId, criterionId, key, labels, compares }: Criterion,
  {
    items: answers,
    statistics,
    positionConsistency,
  }: Pick<Calibration, "items" | "statistics" | "positionConsistency">,
  gate: GateResult,
): CriterionReport {
  const items = labels.map(({ expectedLevel, response, source }, index) => {
    const { actual = null, note = "" } = answers[index] ?? {};
    const distance = actual === null ? null : levelDistance({ compares }, actual, expectedLevel);
    return { expectedLevel, actualLevel: actual, levelDistance: distance, response, note, source };
  });
  const largest = items.reduce((most, item) => Math.max(most, item.levelDistance ?? 0), 0);
  return {
    rubricId,
    criterionId,
    key,
    agreement: statistics.agreement.rate ?? 0,
    interval: [...statistics.agreement.interval95],
    largestLevelDistance: statistics.nulls > 0 ? null : largest,
    ...(positionConsistency && { positionConsistency }),
    failures: gate.failures.map(({ rule, message }) => ({ rule, message })),
    items,
  };
}

/** Why the gate stopped the judge, in one line. Scripts match the wording about agreement. */
export function describeFailure({ minimumAgreement, criteria }: CalibrationReport): string {
  const failures = criteria.flatMap(({ key, failures }) =>
    failures.map((failure) => ({ key, ...failure })),
  );
  const reason = failures.some(({ rule }) => rule === "agreement")
    ? `judge calibration agreement fell below ${minimumAgreement}`
    : `judge calibration failed: ${failures.map(({ key, message }) => `on ${key}, ${message}`).join("; ")}`;
  return `${reason}; see judge-calibration.json`;
}
