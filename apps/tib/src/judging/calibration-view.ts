import { join } from "node:path";
import {
  type Closing,
  excerpt,
  formatInterval,
  formatNumber,
  formatPercent,
  plural,
} from "@plumbline/display";
import type { AnnotatorCalibration } from "@plumbline/tib-judge";
import { terminal } from "../output.js";
import { numeric } from "../report/tables.js";

export function printConfusion({ states, statistics }: AnnotatorCalibration): void {
  terminal.err.heading("Your labels (rows) against the blind annotator's");
  terminal.err.table(
    ["", ...numeric(...states, "no answer", "recall")],
    states.map((state, row) => [
      state,
      ...(statistics.confusion[row] ?? []),
      formatPercent(statistics.recall[row] ?? null),
    ]),
  );
}

export function calibrationClosing(calibration: AnnotatorCalibration, output: string): Closing {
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
    facts: [["Calibration", join(output, "judge_calibration.json")]],
  };
}
