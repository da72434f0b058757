import {
  badge,
  banner,
  type Content,
  callout,
  html,
  renderSection,
  tiles,
} from "@plumbline/display";
import {
  agreementFigures,
  commandsFor,
  commandsOn,
  correctedRates,
  passRateSection,
  present,
  sentenceOf,
  variantSection,
} from "@plumbline/reports";
import type { Later } from "../../data/later.js";
import { nameOfRun } from "./parts.js";

export type Doubt = Pick<Later, "hasFailedGate"> & Partial<Pick<Later, "otherVerdict">>;

/** Stands beside a verdict that a later calibration of the judge contradicts. */
export function laterBadge({ hasFailedGate, otherVerdict }: Doubt): Content {
  if (hasFailedGate) return badge("bad", "judge failed since");
  const tone = otherVerdict === "PASS" ? "warn" : "bad";
  return otherVerdict && badge(tone, `${otherVerdict} with later labels`);
}

/** What a later calibration of the judge shows of a run, to go above what the run stored. */
export function laterLead(later: Later): Content {
  const { summary, hasFailedGate, otherVerdict, calibratedIn } = later;
  const { run, verdict } = summary;
  const rates = correctedRates(run);
  const said = present(
    ...(run.calibration?.criteria ?? []).flatMap(({ key, failures }) =>
      failures.map(({ message }) => `${key}: ${message}`),
    ),
    `With those labels its verdict ${otherVerdict ? "would be" : "is still"} ${verdict}${rates.length > 0 ? `: ${rates.join("; ")}` : ""}.`,
    sentenceOf(summary.comparison),
  );
  const link = html`<a href="/judge">Open the Judge screen.</a>`;
  const calibrated = `calibrated again on ${nameOfRun(calibratedIn)}`;
  if (!later.isContrary)
    return callout(
      "neutral",
      html`This run's judge was ${calibrated}, and passed. ${said.join(" ")} ${link}`,
    );
  return banner({
    tone: hasFailedGate || verdict !== "PASS" ? "bad" : "warn",
    result: hasFailedGate ? "Do not trust" : `${verdict} with later labels`,
    summary: `this run's judge was ${calibrated}${hasFailedGate ? ", and failed its gate" : ""}`,
    items: [
      ...said,
      hasFailedGate ? link : html`Run it again for a verdict that rests on them. ${link}`,
    ],
  });
}

/** In place of the run's own agreement, corrected rates and differences. */
export function laterFigures({ summary }: Later, evaluation: string): Content {
  const { study, rates, comparison, run } = summary;
  const command = commandsFor(run, commandsOn(evaluation));
  const agreement = (study?.judges ?? []).flatMap(agreementFigures);
  return [
    agreement.length > 0 &&
      tiles(agreement.map((one) => ({ ...one, label: `${one.label}, in the later calibration` }))),
    [
      variantSection(comparison, command, "Variants, with the later labels"),
      passRateSection(rates, "Pass rates, with the later labels"),
    ].map((section) => section && renderSection(section)),
  ];
}
