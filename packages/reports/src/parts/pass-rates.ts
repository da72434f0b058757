import {
  bullets,
  type Content,
  formatPercent,
  html,
  intervalChart,
  plural,
  type Section,
  styled,
  type View,
} from "@plumbline/display";
import type { CriterionRate } from "@plumbline/runs";
import { spaced, type Table } from "./table.js";
import { type CommandOf, formatRate } from "./words.js";

const LABEL_KINDS = { random: "random", selected: "real", written: "written" };

/** Each rubric's pass rate as judged, and corrected for the judge's errors on the labels. */
export function passRateTable(rates: readonly CriterionRate[]): Table {
  const rows = rates.map(({ key, cases, judged, corrected, labels }) => [
    key,
    `${formatPercent(judged.rate)} of ${plural(cases, "case")}`,
    ...(corrected.status === "estimated"
      ? [
          formatRate(corrected.estimate, corrected.interval95),
          corrected.indicative
            ? `${plural(labels.count, "label")}, indicative`
            : plural(labels.count, `${LABEL_KINDS[labels.drawn]} label`),
        ]
      : [corrected.status.replaceAll("-", " "), ""]),
  ]);
  const columns = ["Pass rate on", "Judged", "Corrected (95% interval)", "From"];
  return { title: "Pass rates", columns, rows };
}

export function passRateView(rates: readonly CriterionRate[], command: CommandOf): View {
  const notes = rates.flatMap((rate) =>
    notesOn(rate).map((note) => (rates.length > 1 ? `${rate.key}: ${note}` : note)),
  );
  // A sample takes one output from each case, so a few cases could never give one.
  const canSample = rates.some(({ labels, cases }) => labels.drawn !== "random" && cases >= 20);
  return [
    spaced(passRateTable(rates)),
    { list: notes },
    canSample && { line: styled("dim", `  To label a random sample: ${command("label")}`) },
  ];
}

export function passRateSection(rates: CriterionRate[], title = "Pass rates"): Section | undefined {
  if (rates.length === 0) return undefined;
  return {
    title,
    note: "As the judge saw them, and corrected for the errors that it made on the labels.",
    body: rates.map(ratePart),
  };
}

function ratePart(rate: CriterionRate): Content {
  const { key, cases, judged, corrected, labels } = rate;
  const estimated = corrected.status === "estimated" ? corrected : undefined;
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
    bullets(notesOn(rate)),
  ];
}

function notesOn({ notes, unscored }: CriterionRate): string[] {
  return unscored > 0 ? [...notes, `${plural(unscored, "unscored trial")} left out.`] : notes;
}
