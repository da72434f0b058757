import { formatPercent, plural } from "@plumbline/display";
import { sum } from "@plumbline/helpers";
import { labelsForPower, labelsNeeded } from "../agreement/labels-needed.js";
import { TIE } from "./choices.js";
import { applyGate, type Gate, type GateFailure, type Measured } from "./gate.js";

/** What a set of labels does and does not show about a judge. */
export type Reading = {
  /** Where the whole interval lies against the gate's threshold. A judge can pass yet be unsettled. */
  standing: "above" | "below" | "unsettled";
  /** The further labels that would settle it and pass the whole gate if the judge matched them all,
   * whatever their levels. Null where there is no such number. */
  moreLabels: number | null;
  /** The same in plain words, most important first. */
  sentences: string[];
};

const FEW_LABELS = 3;
/** Matched labels of any level mend these rules, and break no other. */
const RULES_OF_NUMBER: GateFailure["rule"][] = ["no-labels", "agreement", "lower-bound"];

/** Says what the labels establish, and how many more would settle what they leave open. */
export function readLabels(measured: Measured, gate: Gate): Reading {
  const threshold = gate.minimumLowerBound ?? gate.minimumAgreement;
  const { k, n, interval95 } = measured.statistics.agreement;
  const [lower, upper] = interval95;
  const [things, wording] = measured.compares ? ["pairs", "question"] : ["responses", "rubric"];
  const found =
    n === 0
      ? "There are no labels, so nothing is known about this judge."
      : `The judge matched ${k} of ${plural(n, "label")}, so on ${things} like these its true agreement is likely between ${formatPercent(lower)} and ${formatPercent(upper)}.`;
  const { passed, failures } = applyGate(measured, gate);
  const more = moreLabels(threshold, gate.minimumAgreement, k, n);
  const isCountable =
    Number.isFinite(more) && failures.every(({ rule }) => RULES_OF_NUMBER.includes(rule));
  const reading = (standing: Reading["standing"], ...verdict: string[]): Reading => ({
    standing,
    moreLabels: standing === "unsettled" && isCountable ? more : null,
    sentences: [found, ...verdict, ...blindSpots(measured)],
  });

  if (n > 0 && lower >= threshold) {
    return reading(
      "above",
      `That shows it reaches ${formatPercent(threshold)}, unless these labels were also used to tune the ${wording}.`,
      ...(passed ? [] : ["It still fails the gate, on another rule."]),
    );
  }
  if (upper < threshold) {
    return reading(
      "below",
      `That is short of ${formatPercent(threshold)}; more labels will not help.`,
    );
  }
  if (threshold >= 1) {
    return reading("unsettled", "No number of labels can show that a judge is never wrong.");
  }
  return reading(
    "unsettled",
    `The labels are too few to show whether it reaches ${formatPercent(threshold)}.`,
    isCountable
      ? wayToSettle(more, threshold, gate.minimumAgreement, k, n)
      : "It also fails the gate on another rule, so no number of labels is sure to settle it.",
  );
}

function moreLabels(threshold: number, minimum: number, k: number, n: number): number {
  // The minimum may lie above the lower bound that the gate asks for.
  const forMinimum = k === n ? 0 : Math.ceil((n - k) / (1 - minimum) - 1e-9);
  return Math.max(1, labelsNeeded(threshold, n - k) - n, forMinimum - n);
}

function wayToSettle(
  more: number,
  threshold: number,
  minimum: number,
  k: number,
  n: number,
): string {
  const atBest = `It would take ${plural(more, "more label")}, with no further miss, to show that it does.`;
  if (k === n) return atBest;
  if (k / n <= threshold || k / n < minimum) return `${atBest} At its present rate it never will.`;
  const total = labelsForPower(threshold, k / n);
  return `${atBest} At its present rate, plan for ${total ?? "over 1,000"} in all.`;
}

/** What a good overall figure can hide. */
function blindSpots(measured: Measured): string[] {
  const { n, nulls } = measured.statistics;
  if (n === 0) return [];
  return [
    nulls > 0 && `It gave no usable answer for ${plural(nulls, "label")}; each counts as a miss.`,
    ...(measured.compares ? gapsInChoices(measured) : gapsInLevels(measured)),
  ].filter((sentence) => sentence !== false);
}

function gapsInLevels({ levels, statistics }: Measured): (string | false)[] {
  const { n, confusion, agreement } = statistics;
  const totals = confusion.map(sum);
  const commonest = Math.max(...totals);
  const thin = levels.filter((_, row) => (totals[row] ?? 0) < FEW_LABELS);
  return [
    commonest >= agreement.k &&
      `A judge that always answered ${levels[totals.indexOf(commonest)]} would match ${formatPercent(commonest / n)}, which is no worse.`,
    thin.length > 0 &&
      `With fewer than ${FEW_LABELS} labels at ${thin.length === 1 ? "level" : "levels"} ${thin.join(", ")}, little is known about how it grades such responses.`,
  ];
}

/** Both orders are asked, so a tie is the only choice that a judge can make without reading. */
function gapsInChoices({ levels, statistics }: Measured): (string | false)[] {
  const { n, confusion, agreement } = statistics;
  const ties = sum(confusion[levels.indexOf(TIE)] ?? []);
  return [
    ties > 0 &&
      ties >= agreement.k &&
      `A judge that always said tie would match ${formatPercent(ties / n)}, which is no worse.`,
    n - ties < FEW_LABELS &&
      `With fewer than ${FEW_LABELS} labels that say first or second, little is known about whether it finds the better answer.`,
    ties < FEW_LABELS &&
      `With fewer than ${FEW_LABELS} ties, little is known about how it treats answers that are equally good.`,
  ];
}
