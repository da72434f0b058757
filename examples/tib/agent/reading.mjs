import { toNumber } from "./tib-data.mjs";

/** What to say of a difference, by the least share of it that a check leaves. */
const VERDICTS = [
  { least: 0.8, within: "holds", rival: "does not account for it" },
  { least: 0.5, within: "shrinks", rival: "accounts for part of it" },
  { least: 0, within: "mostly goes", rival: "accounts for most of it" },
  {
    least: -Infinity,
    within: "is reversed",
    rival: "reverses it, so the overall contrast misleads",
  },
];
const CONCENTRATED = 0.75;
/** Strata that hold fewer of the known documents cannot speak for the rest. */
const ENOUGH_COVERED = 0.5;

const verdictOn = (kept) => VERDICTS.find(({ least }) => kept >= least);
const points = (value) => `${value > 0 ? "+" : ""}${value.toFixed(1)} points`;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * The prose of a finding: its contrast, and what each check says for or against it. A bare contrast
 * does not fulfil a task, and scores 0.
 * @param checked A finding of `completeSubmission`'s result.
 * @param {{ subject: string, names: string[] }} contrast What is reported, and the two sides.
 */
export function writeUp({ finding, statistics, audits }, { subject, names }) {
  const figures = Object.fromEntries(
    Object.entries(statistics).map(([name, value]) => [name, value && toNumber(value)]),
  );
  const table = finding.comparison ? groupTable(figures) : compoundTable(figures);
  const axes = Object.entries(audits).map(([name, audit]) => axisOf(name, audit, figures));
  const sides = table.sides.map(
    ({ hits, known }, side) =>
      `${percent(hits / known)} of documents ${names[side]} (${hits} of ${known})`,
  );
  return {
    claim: [
      `${subject} applies to ${sides[0]} and to ${sides[1]}: ${points(table.difference)}.`,
      conclusion(axes),
      ...axes.map(readAxis),
    ].join(" "),
    limitations: [
      readUnknowns(figures),
      readMissing(axes, figures),
      readCounterexample(finding, table),
      ...finding.limitations,
    ],
  };
}

function groupTable(figures) {
  const sides = [0, 1].map((side) => ({
    hits: figures[`group${side}_positive_n`],
    known: figures[`group${side}_known_n`],
  }));
  return { sides, difference: figures.delta_known_pp };
}

function compoundTable({ n00, n01, n10, n11, conditional_difference_pp: difference }) {
  const sides = [
    { hits: n01, known: n00 + n01 },
    { hits: n11, known: n10 + n11 },
  ];
  return { sides, difference };
}

function axisOf(name, audit, figures) {
  const figure = (suffix) => figures[`robustness_${name}_${suffix}`];
  const overall = figures.delta_known_pp ?? figures.conditional_difference_pp;
  const within = figure("standardized_delta_pp");
  const known = figure("covered_known_n") + figure("excluded_known_n");
  // One stratum that holds everything repeats the overall difference, and tests nothing.
  const isChecked = within !== null && figure("strata_n") > 1;
  return {
    name,
    figure,
    known,
    isChecked,
    isBroad: isChecked && figure("covered_known_n") >= ENOUGH_COVERED * known,
    largest: audit.removed_stratum,
    /** The share of the overall difference that is left. Negative is a reversal. */
    kept: within / overall,
    keptWithoutLargest: figure("drop_largest_delta_pp") / overall,
  };
}

function conclusion(axes) {
  const [rival] = axes.filter(({ isBroad }) => isBroad).sort((a, b) => a.kept - b.kept);
  if (rival === undefined) {
    return "No stratification covers most documents, so a different mix of entities, ratings or years remains a possible explanation.";
  }
  return `The strongest rival explanation that can be checked, a different mix of ${rival.name}, ${verdictOn(rival.kept).rival}.`;
}

function readAxis(axis) {
  const { name, figure } = axis;
  if (figure("strata_n") === 0) return `No document has a ${name}, so that check is unavailable.`;
  const within = axis.isChecked
    ? readStrata(axis)
    : `Strata of ${name} cannot be compared, as there is only one or none has five known documents on each side; that is no sign of stability.`;
  return [within, readLargest(axis)].filter(Boolean).join(" ");
}

function readStrata({ name, figure, known, kept }) {
  const [least, most] = [figure("min_stratum_delta_pp"), figure("max_stratum_delta_pp")];
  const agreement =
    least * most > 0 && kept > 0 ? "so each shows it" : "so not all of them show it";
  return (
    `Within ${name} it ${verdictOn(kept).within}: ${points(figure("standardized_delta_pp"))} standardized, against ` +
    `${points(figure("covered_crude_delta_pp"))} pooled over the same ${figure("covered_known_n")} of ${known} known documents ` +
    `(comparable strata: ${figure("eligible_strata_n")}, from ${points(least)} to ${points(most)}, ${agreement}).`
  );
}

function readLargest({ figure, largest, keptWithoutLargest: kept }) {
  const [without, share] = [figure("drop_largest_delta_pp"), figure("max_support_share")];
  const removal =
    without === null
      ? `Too little is left without the largest stratum (${largest}) to check`
      : `Without the largest stratum (${largest}) it ${verdictOn(kept).within}, at ${points(without)}`;
  if (share === null) return `${removal}.`;
  const spread = share > CONCENTRATED ? "is concentrated in one stratum" : "spans several strata";
  return `${removal}. Its support ${spread}: the most that one of the ${figure("strata_n")} has is ${percent(share)} of the positives.`;
}

function readUnknowns(figures) {
  const { delta_identification_lower_pp: lower, delta_identification_upper_pp: upper } = figures;
  const unknown = figures.unknown_joint_n ?? figures.group0_unknown_n + figures.group1_unknown_n;
  if (unknown === 0) return "No label is unknown.";
  if (lower === undefined) {
    return `The table leaves out ${unknown} of ${figures.population_total_n} documents, which are unknown for a condition and may differ from the rest.`;
  }
  const direction = lower * upper > 0 ? "its direction stands" : "they could undo it";
  return `Unknown labels (${unknown}) are left out of the rates. Whatever they hold, the difference is between ${points(lower)} and ${points(upper)}, so ${direction}.`;
}

function readMissing(axes, { excluded_metadata_n: outside }) {
  const gaps = axes
    .filter(({ figure }) => figure("missing_metadata_n") > 0)
    .map(({ name, figure }) => `${name} in ${figure("missing_metadata_n")} documents`);
  const missing =
    gaps.length === 0
      ? "No entity, rating or year is missing."
      : `Metadata is missing (${gaps.join(", ")}), and those checks say nothing of these documents.`;
  if (!outside) return missing;
  return `${missing} The claim does not cover the ${outside} documents in neither group.`;
}

function readCounterexample({ evidence }, { sides, difference }) {
  const { hits, known } = sides[Number(difference > 0)];
  const span = evidence.find(({ role }) => role === "counterexample");
  if (span === undefined) return "There is no counterexample.";
  return `It is a tendency, not a rule: ${span.doc_id} is a counterexample, and ${known - hits} of ${known} documents on the higher side make no such report, which does not show that it did not happen.`;
}
