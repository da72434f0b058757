import { join } from "node:path";
import {
  type Closing,
  excerpt,
  formatInterval,
  formatNumber,
  formatPercent,
  numeric,
  plural,
  type View,
} from "@plumbline/display";
import type { AnnotatorCalibration } from "@plumbline/tib-judge";
import { tibCommand } from "../next-steps.js";
import type { Screen } from "../screen.js";
import { type Usage, usageFacts } from "./spending.js";

export function calibrateScreen(
  { calibration, usage }: { calibration: AnnotatorCalibration; usage: Usage },
  { labels, output }: { labels: string; output: string },
): Screen {
  const next = calibration.passed
    ? tibCommand("judge", {
        data: "data",
        submissions: "submissions",
        output: "reviews",
        calibration: labels,
      })
    : tibCommand("calibrate", { labels, model: "STRONGER_MODEL" });
  return {
    details: confusionView(calibration),
    closing: { ...calibrationClosing(calibration, output, usage), next },
  };
}

/** Shown before the first task is judged. If the judge is refused, `judgeScreen` says so. */
export function calibrationView(calibration: AnnotatorCalibration, output: string): View {
  return [
    confusionView(calibration),
    calibration.passed && { closing: calibrationClosing(calibration, output) },
  ];
}

export function confusionView({ states, statistics }: AnnotatorCalibration): View {
  const rows = states.map((state, row) => [
    state,
    ...(statistics.confusion[row] ?? []),
    formatPercent(statistics.recall[row] ?? null),
  ]);
  return [
    { heading: "Your labels (rows) against the blind annotator's" },
    { table: [["", ...numeric(...states, "no answer", "recall")], rows] },
  ];
}

export function calibrationClosing(
  calibration: AnnotatorCalibration,
  output: string,
  usage?: Usage,
): Closing & { summary: string } {
  const { passed, failures, labels, agreement, agreement_interval, gate, misses } = calibration;
  const [lower] = agreement_interval;
  const sentences = [
    `The annotator agrees with ${formatPercent(agreement)} of ${plural(labels, "label")} (95% interval ${formatInterval(agreement_interval)}, kappa ${formatNumber(calibration.statistics.kappa)}).`,
    failures.length > 0 && `Refused: ${failures.join("; ")}.`,
    passed &&
      lower < gate.minimumAgreement &&
      `So few labels do not rule out a true agreement below ${formatPercent(gate.minimumAgreement)}.`,
  ];
  return {
    tone: passed ? "good" : "bad",
    result: passed ? "CALIBRATED" : "NOT CALIBRATED",
    summary: sentences.filter(Boolean).join(" "),
    items: misses.map(
      ({ line, expected, blind, note, text }) =>
        `line ${line}: labelled ${expected}, read as ${blind ?? "nothing"}: ${excerpt(note || text)}`,
    ),
    facts: [
      ...(usage ? usageFacts(usage) : []),
      ["Calibration", join(output, "judge_calibration.json")],
    ],
  };
}
