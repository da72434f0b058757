import { formatInterval, formatPercent, type Printer, plural, styled } from "@plumbline/display";
import type { CriterionRate } from "@plumbline/runs";

const LABEL_KINDS = { random: "random", selected: "real", written: "written" };

/** `labelCommand` is offered wherever a random sample would give a better figure. */
export function printPassRates(
  rates: readonly CriterionRate[],
  out: Printer,
  labelCommand: string,
): void {
  if (rates.length === 0) return;
  out.line();
  out.table(
    ["Pass rate on", "Judged", "Corrected (95% interval)", "From"],
    rates.map(({ key, cases, judged, corrected, labels }) => [
      key,
      `${formatPercent(judged.rate)} of ${plural(cases, "case")}`,
      ...(corrected.status === "estimated"
        ? [
            `${formatPercent(corrected.estimate)} (${formatInterval(corrected.interval95)})`,
            corrected.indicative
              ? `${plural(labels.count, "label")}, indicative`
              : plural(labels.count, `${LABEL_KINDS[labels.drawn]} label`),
          ]
        : [styled("dim", corrected.status.replaceAll("-", " "))]),
    ]),
  );
  out.list(
    rates.flatMap(({ key, notes, unscored }) =>
      [...notes, ...(unscored > 0 ? [`${plural(unscored, "unscored trial")} left out.`] : [])].map(
        (note) => (rates.length > 1 ? `${key}: ${note}` : note),
      ),
    ),
  );
  // A sample takes one output from each case, so a few cases could never give one.
  if (rates.some(({ labels, cases }) => labels.drawn !== "random" && cases >= 20))
    out.line(styled("dim", `  To label a random sample: ${labelCommand}`));
}
