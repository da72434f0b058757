import type { LoadedEvaluation } from "@plumbline/contracts";
import {
  badge,
  bullets,
  type Content,
  callout,
  facts,
  formatCount,
  type Html,
  html,
  plural,
  renderSection,
  type Section,
} from "@plumbline/display";
import type { Redactor } from "@plumbline/io";
import {
  calibrationSections,
  formatRate,
  labelOfCriterion,
  passRateSection,
  variantSection,
} from "@plumbline/reports";
import type { LatestRates } from "@plumbline/runs";
import {
  type Calibrated,
  type CheckState,
  changedSettings,
  labelsToSettle,
  type Settling,
  type Standing,
  standingsOf,
} from "@plumbline/trials";
import { checkButton, checkProgress } from "./check-panel.js";
import { disagreementsPart } from "./disagreements.js";
import { type Judging, redactorOf } from "./judging.js";
import { describeSettling, labelUrl } from "./words.js";

type Shown = {
  loaded: LoadedEvaluation;
  state: CheckState;
  calibrated: Calibrated | undefined;
  rates: LatestRates | undefined;
  /** Of the disagreements. */
  page: number;
};

export function judgeScreen(judging: Judging, shown: Shown): Content {
  const { loaded, state, calibrated, rates } = shown;
  const today = loaded.evaluation;
  const redactor = redactorOf(loaded);
  const standings = standingsOf(today, calibrated);
  const settings = calibrated ? changedSettings(today, calibrated) : [];
  const isOvertaken =
    state.status === "failed" && state.endedAt < (calibrated?.manifest.startedAt ?? "");
  const changesOf = (one: Standing): string[] => changesSince(one, settings);
  const isOutdated = standings.some((one) => changesOf(one).length > 0);
  const needsCheck = isOutdated || standings.some(({ measured }) => !measured);
  const cards = standings.map((one) =>
    standingCard(judging, one, changesOf(one), labelsToSettle(today, one.criterion, calibrated)),
  );
  return [
    html`<p class="muted">${calibrated ? origin(calibrated) : "The judge has not been checked against the labels yet."}</p>`,
    html`<div class="card stack">${!isOvertaken && checkProgress(state)}${judging.check.notices.map((notice) => callout("warn", notice))}${
      state.status !== "running" && checkButton(today, { isPrimary: needsCheck, isRunning: false })
    }</div>`,
    html`<div class="standings">${cards}</div>`,
    calibrated && ratesPart(judging, rates, isOutdated),
    disagreementsPart(standings, redactor, shown.page),
    variantsPart(judging, rates, isOutdated),
    calibrated && detailSections(calibrated, standings, redactor),
  ];
}

function origin({ manifest, judge }: Calibrated): Html {
  const when = `${manifest.startedAt.slice(0, 16).replace("T", " ")} UTC`;
  return html`<b>${judge.name}</b>, as <code>${manifest.command}</code> measured it on ${when}.`;
}

function changesSince({ measured }: Standing, settings: readonly string[]): string[] {
  if (!measured) return [];
  const { isSameRubric, added, edited, corrected } = measured;
  const labels = (count: number, done: string): string | false =>
    count > 0 && `${plural(count, "label")} ${count === 1 ? "was" : "were"} ${done}`;
  return [
    !isSameRubric && "the rubric has changed",
    ...settings.map((of) => `the ${of}'s settings have changed`),
    labels(added, "added"),
    labels(edited, "edited, removed or tuned on"),
    labels(corrected, "corrected"),
  ].filter((change) => change !== false);
}

function standingCard(
  judging: Judging,
  standing: Standing,
  changes: string[],
  settling: Settling,
): Html {
  const { criterion, measured, isHeldOut } = standing;
  const { tone, status } = measured
    ? labelOfCriterion(measured.study)
    : ({ tone: "neutral", status: "not checked" } as const);
  const agreement = measured?.study.statistics.agreement;
  const failures = measured?.study.gate.failures.map(({ message }) => message) ?? [];
  const isOutdated = changes.length > 0;
  const missed = measured?.disagreements.length ?? 0;
  return html`<article class="card stack standing">
<h2>${criterion.key} ${badge(isOutdated ? "neutral" : tone, isOutdated ? `was: ${status}` : status)} ${isHeldOut && badge("neutral", "held out")}</h2>
${isOutdated && callout("warn", `Since this check, ${changes.join(", and ")}. The figures are from before that.`)}
${facts([
  [
    "Agreement",
    agreement &&
      html`<b>${formatRate(agreement.rate, agreement.interval95)}</b> <span class="muted">${agreement.k} of ${plural(agreement.n, "label")}, with the 95% interval</span>`,
  ],
  ["Labels", !measured && formatCount(criterion.labels.length)],
  ["Gate", failures.length > 0 && (failures.length > 1 ? bullets(failures) : failures)],
  ["Misses", missed > 0 && html`<a href="#disagreements">${plural(missed, "disagreement")}</a>`],
  ["Next", nextStep(judging, standing, isOutdated, settling)],
])}
</article>`;
}

function nextStep(
  { command }: Judging,
  { criterion, measured, isHeldOut }: Standing,
  isOutdated: boolean,
  settling: Settling,
): Content {
  const label = isHeldOut
    ? html`<code>${command("label", "--rubric", criterion.key)}</code>`
    : html`<a href="${labelUrl(criterion.key)}">Label outputs.</a>`;
  const run = html`<code>${command("run")}</code>`;
  if (criterion.labels.length === 0) return label;
  if (!measured || isOutdated) return "Check the judge.";
  const { gate, reading } = measured.study;
  if (!gate.passed && isHeldOut) return "Sharpen the anchors, or try a stronger model.";
  if (!gate.passed) {
    const read = "Read the disagreements.";
    if (measured.disagreements.length === 0) return [describeSettling(settling), " ", label];
    return criterion.compares
      ? html`${read} Then sharpen the question, or try a stronger model.`
      : html`${read} Where the labels are right, tune the judge on them: <code>${command("align")}</code>`;
  }
  if (reading.standing === "above" || settling.more === null) return run;
  return html`${describeSettling(settling)} ${label} Or go on without that proof: ${run}`;
}

function ratesPart(
  { command }: Judging,
  rates: LatestRates | undefined,
  isOutdated: boolean,
): Content {
  if (!rates) {
    const body = html`<p class="muted">There is none yet. It takes labels on a random sample, and a whole run that this judge graded with this rubric: <code>${command("run")}</code></p>`;
    return renderSection({ title: "Corrected pass rate", body });
  }
  const title = `Run ${rates.runId}, corrected with these labels`;
  return asOfCheck(passRateSection(rates.passRates, title), isOutdated);
}

function variantsPart(
  { command }: Judging,
  rates: LatestRates | undefined,
  isOutdated: boolean,
): Content {
  const results = { variants: [], preferences: [], ...rates };
  return asOfCheck(variantSection(results, command, `Variants in run ${rates?.runId}`), isOutdated);
}

function asOfCheck(section: Section | undefined, isOutdated: boolean): Content {
  const warning = "This is as of the last check. Check the judge to bring it up to date.";
  return (
    section &&
    renderSection({ ...section, body: [isOutdated && callout("warn", warning), section.body] })
  );
}

/** A criterion that is held out or gone today may have been stored with all its words. */
function detailSections(
  { study, judge }: Calibrated,
  standings: readonly Standing[],
  redactor: Redactor,
): Content {
  const criteria = standings.flatMap(({ measured, isHeldOut }) =>
    measured && !isHeldOut ? measured.study : [],
  );
  if (criteria.length === 0) return undefined;
  const judges = [redactor.json({ ...judge, criteria })];
  return calibrationSections({ ...study, judges, comparison: null }).map(renderSection);
}
