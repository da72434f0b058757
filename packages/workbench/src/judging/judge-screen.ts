import type { Evaluation } from "@plumbline/contracts";
import {
  badge,
  bullets,
  type Content,
  callout,
  excerpt,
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
  type CalibrationState,
  type CriterionStatus,
  changedSettings,
  isHeldOut,
  statusesOf,
} from "@plumbline/trials";
import { calibrateButton, calibrationProgress } from "./calibrate-panel.js";
import { disagreementsPart } from "./disagreements.js";
import type { Judging } from "./judging.js";
import { nextStep } from "./next-step.js";

type Shown = {
  today: Evaluation;
  redactor: Redactor;
  state: CalibrationState;
  calibrated: Calibrated | undefined;
  rates: LatestRates | undefined;
  /** Why the latest run gives no rates, if it cannot be read. */
  damage?: string;
  /** Of the disagreements. */
  page: number;
};

const MOST_PROBLEMS = 3;

export async function judgeScreen(judging: Judging, shown: Shown): Promise<Content> {
  const { today, redactor, state, calibrated, rates } = shown;
  const statuses = statusesOf(today, calibrated);
  const settings = calibrated ? changedSettings(today, calibrated) : [];
  const isOvertaken =
    state.status === "failed" && state.endedAt < (calibrated?.manifest.startedAt ?? "");
  const changesOf = (one: CriterionStatus): string[] => changesSince(one, settings);
  const isOutdated = statuses.some((one) => changesOf(one).length > 0);
  const isDue = isOutdated || statuses.some(({ measured }) => !measured);
  const cards = await Promise.all(
    statuses.map(async (one) => {
      const changes = changesOf(one);
      return statusCard(
        one,
        changes,
        await nextStep(judging, shown, one, changes.length > 0),
        redactor,
      );
    }),
  );
  return [
    html`<p class="muted">${calibrated ? origin(calibrated) : "The judge has not been calibrated against the labels yet."}</p>`,
    html`<div class="card stack">${!isOvertaken && calibrationProgress(state)}${judging.calibration.notices.map((notice) => callout("warn", notice))}${
      state.status !== "running" &&
      calibrateButton(today, calibrated, { isPrimary: isDue, isRunning: false })
    }</div>`,
    html`<div class="statuses">${cards}</div>`,
    calibrated && ratesPart(judging, shown, isOutdated),
    variantsPart(judging, rates, isOutdated),
    disagreementsPart(statuses, redactor, shown.page),
    calibrated && detailSections(calibrated, statuses, redactor),
  ];
}

function origin({ manifest, judge }: Calibrated): Html {
  const when = `${manifest.startedAt.slice(0, 16).replace("T", " ")} UTC`;
  return html`<b>${judge.name}</b>, as <code>${manifest.command}</code> measured it on ${when}.`;
}

function changesSince({ measured }: CriterionStatus, settings: readonly string[]): string[] {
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

function statusCard(
  { criterion, measured, isHeldOut }: CriterionStatus,
  changes: string[],
  next: Content,
  redactor: Redactor,
): Html {
  const { tone, status } = measured
    ? labelOfCriterion(measured.study)
    : ({ tone: "neutral", status: "not calibrated" } as const);
  const agreement = measured?.study.statistics.agreement;
  const failures = measured?.study.gate.failures.map(({ message }) => message) ?? [];
  const isOutdated = changes.length > 0;
  const missed = measured?.disagreements.length ?? 0;
  const unanswered = measured?.study.items.filter(({ actual }) => actual === null) ?? [];
  const notes = isHeldOut ? [] : [...new Set(unanswered.map(({ note }) => note))];
  const problems = notes
    .slice(0, MOST_PROBLEMS)
    .map((note) => html`<p class="muted">${excerpt(redactor.text(note), 500)}</p>`);
  return html`<article class="card stack criterion-status">
<h2>${criterion.key} ${badge(isOutdated ? "neutral" : tone, isOutdated ? `was: ${status}` : status)} ${isHeldOut && badge("neutral", "held out")}</h2>
${isOutdated && callout("warn", `Since this calibration, ${changes.join(", and ")}. The figures are from before that.`)}
${facts([
  [
    "Agreement",
    agreement &&
      html`<b>${formatRate(agreement.rate, agreement.interval95)}</b> <span class="muted">${agreement.k} of ${plural(agreement.n, "label")}, with the 95% interval</span>`,
  ],
  ["Labels", !measured && formatCount(criterion.labels.length)],
  ["Gate", failures.length > 0 && (failures.length > 1 ? bullets(failures) : failures)],
  ["Misses", missed > 0 && html`<a href="#disagreements">${plural(missed, "disagreement")}</a>`],
  [
    "No usable answer",
    unanswered.length > 0 && [
      html`<p>${plural(unanswered.length, "label")}; each counts as a miss</p>`,
      problems,
    ],
  ],
  ["Next", next],
])}
</article>`;
}

function ratesPart(
  { command }: Judging,
  { today, calibrated, rates, damage }: Shown,
  isOutdated: boolean,
): Content {
  if (damage) return callout("warn", damage);
  // A held-out criterion has no rate of its own to show.
  if (!rates && today.criteria.every((one) => isHeldOut(today, one))) return undefined;
  if (!rates) {
    const hasSample = today.criteria.some(({ labels }) =>
      labels.some(({ drawnFrom }) => drawnFrom),
    );
    const need = !hasSample
      ? html`labels on a random sample of a run's outputs.`
      : isOutdated || !calibrated?.judge.passed
        ? "a judge that passes the gate on today's labels, and a whole run that it graded."
        : html`a whole run that this judge graded with this rubric: <code>${command("run")}</code>`;
    const body = html`<p class="muted">There is none yet. It takes ${need}</p>`;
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
  const warning = "This is as of the last calibration. Calibrate to bring it up to date.";
  return (
    section &&
    renderSection({ ...section, body: [isOutdated && callout("warn", warning), section.body] })
  );
}

/** A criterion that is held out or gone today may have been stored with all its words. */
function detailSections(
  { study, judge }: Calibrated,
  statuses: readonly CriterionStatus[],
  redactor: Redactor,
): Content {
  const criteria = statuses.flatMap(({ measured, isHeldOut }) =>
    measured && !isHeldOut ? measured.study : [],
  );
  if (criteria.length === 0) return undefined;
  const judges = [redactor.json({ ...judge, criteria })];
  return calibrationSections({ ...study, judges, comparison: null }).map(renderSection);
}
