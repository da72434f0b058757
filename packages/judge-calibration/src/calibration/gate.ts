import { formatRateAndMinimum, plural } from "@plumbline/display";
import { sum } from "@plumbline/helpers";
import type { Calibration } from "./calibrate.js";
import { CHOICES, TIE } from "./choices.js";

export type Gate = {
  minimumAgreement: number;
  /**
   * Stop a judge that puts under half of the failing labels, or of the passing ones, on the right
   * side, or that matches none of a level's three or more. Of choices, it must match half of
   * those that are no tie. Default true.
   */
  everyLevel?: boolean;
  /** The least that the lower end of the agreement's 95% interval may be. */
  minimumLowerBound?: number;
  minimumKappa?: number;
};

/** One rule that the judge broke. `message` starts in lower case and has no full stop. */
export type GateFailure = { message: string } & (
  | { rule: "no-labels" }
  | { rule: "every-level"; level: number; labels: number }
  | { rule: "side"; side: Side; right: number; labels: number }
  | { rule: "better-answer"; right: number; labels: number }
  | { rule: "agreement" | "lower-bound" | "kappa"; value: number | null; minimum: number }
);

export type GateResult = { passed: boolean; failures: GateFailure[] };

export type Measured = Pick<Calibration, "levels" | "statistics" | "compares"> & {
  /** The lowest level that passes. Default: every level but the lowest does. */
  passLevel?: number;
};

type Side = "failing" | "passing";

const LABELS_TO_JUDGE_A_LEVEL = 3;
// A kappa of exactly 0.6 may be computed as 0.5999999999999999.
const ROUNDING = 1e-12;
const NAMES = { agreement: "agreement", "lower-bound": "agreement's lower bound", kappa: "kappa" };

function shortfall(
  rule: keyof typeof NAMES,
  value: number | null,
  minimum: number | undefined,
  compares?: true,
): GateFailure[] {
  if (minimum === undefined || (value !== null && value + ROUNDING >= minimum)) return [];
  const sameness = compares
    ? "make one choice; in some labels, put the better answer in the other place"
    : "use one level; label examples of another level";
  const message =
    value === null
      ? `${NAMES[rule]} is undefined, since labels and judge all ${sameness}`
      : `${NAMES[rule]} ${describe(rule, value, minimum).join(" is below the minimum of ")}`;
  return [{ rule, value, minimum, message }];
}

/** A failing value never prints as the minimum. */
function describe(rule: keyof typeof NAMES, value: number, minimum: number): (string | number)[] {
  if (rule !== "kappa") return formatRateAndMinimum(value, minimum);
  return [Math.floor((value + ROUNDING) * 1000) / 1000, minimum];
}

function missedLevels({
  levels,
  statistics,
  compares,
}: Measured): Extract<GateFailure, { level: number }>[] {
  return levels.flatMap((level, row) => {
    const labels = sum(statistics.confusion[row] ?? []);
    if (labels < LABELS_TO_JUDGE_A_LEVEL || statistics.recall[row] !== 0) return [];
    const which = compares ? `that say ${CHOICES[level]}` : `at level ${level}`;
    const message = `the judge matched none of the ${labels} labels ${which}`;
    return [{ rule: "every-level", level, labels, message }];
  });
}

/** A near miss on a longer scale is on the right side. A label without an answer is on neither. */
function missedSides(measured: Measured, reported: readonly number[]): GateFailure[] {
  const { levels, statistics, passLevel = levels[1] ?? Infinity } = measured;
  return (["failing", "passing"] as const).flatMap((side) => {
    const isOnSide = (_: unknown, at: number): boolean =>
      at < levels.length && (levels[at] ?? 0) >= passLevel === (side === "passing");
    const rows = statistics.confusion.filter(isOnSide);
    const labels = sum(rows.flat());
    const right = sum(rows.flatMap((row) => row.filter(isOnSide)));
    const isReported = levels.filter(isOnSide).every((level) => reported.includes(level));
    if (right >= labels / 2 || isReported) return [];
    const verb = side === "passing" ? "passed" : "failed";
    const message = `the judge ${verb} ${right} of the ${plural(labels, `${side} label`)}, which is under half`;
    return [{ rule: "side", side, right, labels, message }];
  });
}

/** A judge that goes by the order says tie every time, which is right wherever the label does. */
function missedBetterAnswers({ levels, statistics }: Measured): GateFailure[] {
  const rows = levels.flatMap((level, row) => (level === TIE ? [] : row));
  const labels = sum(rows.flatMap((row) => statistics.confusion[row] ?? []));
  const right = sum(rows.map((row) => statistics.confusion[row]?.[row] ?? 0));
  if (labels > 0 && right >= labels / 2) return [];
  const message =
    labels === 0
      ? "every label is a tie, so nothing shows that the judge can find the better answer"
      : `the judge found the better answer in ${right} of the ${plural(labels, "pair")} labelled first or second, which is under half`;
  return [{ rule: "better-answer", right, labels, message }];
}

/** What a good agreement hides when most labels have one level. */
function missedGroups(measured: Measured): GateFailure[] {
  const missed = missedLevels(measured);
  if (measured.compares) return [...missedBetterAnswers(measured), ...missed];
  const reported = missed.map(({ level }) => level);
  return [...missed, ...missedSides(measured, reported)];
}

/** Decides whether a judge may be used, and names every rule that it broke. */
export function applyGate(measured: Measured, gate: Gate): GateResult {
  const { n, agreement, kappa } = measured.statistics;
  const failures: GateFailure[] =
    n === 0
      ? [{ rule: "no-labels", message: "there are no labels to measure the judge against" }]
      : [
          ...shortfall("agreement", agreement.rate, gate.minimumAgreement),
          ...(gate.everyLevel === false ? [] : missedGroups(measured)),
          ...shortfall("lower-bound", agreement.interval95[0], gate.minimumLowerBound),
          ...shortfall("kappa", kappa, gate.minimumKappa, measured.compares),
        ];
  return { passed: failures.length === 0, failures };
}
