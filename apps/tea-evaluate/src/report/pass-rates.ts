import {
  bullets,
  type Content,
  formatInterval,
  formatPercent,
  html,
  intervalChart,
  plural,
  type Section,
} from "@plumbline/display";
import type { CriterionRate } from "@plumbline/runs";
import type { SummaryTable } from "./summary.js";

export function passRateSection(rates: CriterionRate[], title = "Pass rates"): Section | undefined {
  if (rates.length === 0) return undefined;
  return {
    title,
    note: "As the judge saw them, and corrected for the errors that it made on the labels.",
    body: rates.map(ratePart),
  };
}

function ratePart({
  key,
  cases,
  judged,
  corrected,
  labels,
  notes,
  unscored,
}: CriterionRate): Content {
  const estimated = corrected.status === "estimated" ? corrected : undefined;
  const left = unscored > 0 ? [`${plural(unscored, "unscored trial")} left out.`] : [];
  return [
    html`<h3>${key} <span class="muted">${plural(cases, "case")}, ${plural(labels.count, "label")}</span></h3>`,
    intervalChart([
      { label: "Judged", estimate: judged.rate, interval: judged.interval95 },
      {
        label: estimated?.indicative ? "Corrected (indicative)" : "Corrected",
        estimate: estimated?.estimate ?? null,
        interval: estimated?.interval95 ?? null,
      },
    ]),
    bullets([...notes, ...left]),
  ];
}

export function passRateTable(rates: CriterionRate[]): SummaryTable {
  const rows = rates.map(({ key, judged, corrected }) => [
    key,
    `${formatPercent(judged.rate)} (${formatInterval(judged.interval95)})`,
    corrected.status === "estimated"
      ? `${formatPercent(corrected.estimate)} (${formatInterval(corrected.interval95)})${corrected.indicative ? ", indicative" : ""}`
      : corrected.status.replaceAll("-", " "),
  ]);
  return { title: "Pass rates, with 95% intervals", columns: ["On", "Judged", "Corrected"], rows };
}
