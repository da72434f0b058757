import {
  type Content,
  callout,
  facts,
  formatDuration,
  html,
  plural,
  renderSection,
} from "@plumbline/display";
import {
  type BaselineChange,
  calibrationSections,
  defectSection,
  describeSpending,
  runOverview,
} from "@plumbline/reports";
import { triesEveryCase } from "@plumbline/runs";
import type { Context } from "hono";
import { BASELINE } from "../../data/catalog.js";
import type { Figures } from "../../data/figures.js";
import type { OpenRun } from "../../data/open-run.js";
import type { RunStore } from "../../data/store.js";
import { emptyState } from "../../frame/problems.js";
import { caseRows } from "./cases.js";
import { laterFigures, laterLead } from "./later.js";
import { runLink } from "./links.js";
import { progressOf } from "./list.js";
import { live } from "./parts.js";
import { runFrame, runHeading, type Shown } from "./run-frame.js";

const MOST_FAILURES = 5;
/** A larger baseline takes long to read, so only the Compare tab reads it. */
const MOST_TRIALS_TO_COMPARE = 10_000;

export async function overviewScreen(run: OpenRun, store: RunStore): Promise<Shown> {
  const { evaluation } = store.catalog;
  const baseline = await changeOf(run, store);
  const { later } = run.since;
  const { study } = run.summary;
  // The later calibration's figures take the place of those that rest on the run's own labels.
  const summary = later
    ? { ...run.summary, study: undefined, rates: [], comparison: { variants: [], preferences: [] } }
    : run.summary;
  const {
    details = [],
    lead,
    sections,
  } = runOverview(summary, { evaluation, baseline, hasNext: !later?.isContrary });
  const figures = later && laterFigures(later, evaluation);
  // While this page is being read, so that the first search need not wait.
  void run.cases()?.search.prepare();
  const hasRegressed = baseline?.status === "compared" && baseline.regressions.length > 0;
  return runFrame(run, "", [
    later && laterLead(later),
    later?.isContrary
      ? [
          figures,
          renderSection({
            title: "As the run stored it",
            note: "From before that check.",
            body: html`<div class="stack">${lead}</div>`,
          }),
        ]
      : lead,
    run.figures.isJudgeStopped &&
      study && [
        calibrationSections(study).map(renderSection),
        html`<p class="muted">This is the check that stopped this run. The <a href="/judge">Judge screen</a> has the latest one.</p>`,
      ],
    hasRegressed &&
      callout(
        "bad",
        html`It is worse than the baseline. <a href="${runLink(run.id, "compare")}">See what changed.</a>`,
      ),
    !later?.isContrary && figures,
    failureSection(run),
    sections.map((section) => section && renderSection(section)),
    html`<ul class="details">${details.map((detail) => html`<li>${detail}</li>`)}</ul>`,
  ]);
}

export function defectsScreen(run: OpenRun): Shown {
  const section = defectSection(run.summary);
  const none = run.whole.score
    ? emptyState(
        "No planted defects",
        "A defect breaks the target on purpose, to prove that the checks can fail. This run planted none.",
      )
    : emptyState("No verdict", "Which defects were caught is known once a whole run has finished.");
  return runFrame(run, "defects", section ? renderSection(section) : none);
}

export function runningScreen(c: Context, id: string, { state, status }: Figures): Shown {
  const progress =
    status &&
    facts([
      ["Progress", progressOf(status)],
      ["Elapsed", formatDuration(status.elapsedMs)],
      ["Models", describeSpending(status.spending) || undefined],
      ["Target", describeSpending(status.targetSpending) || undefined],
    ]);
  const { part, answer } = live(
    c,
    {},
    html`<div class="card stack">${progress}<p class="muted">Its results show here when it ends.</p></div>`,
  );
  return answer ?? { title: "Running", body: [runHeading(id, state), part] };
}

export function readingScreen(c: Context, id: string): Shown {
  const wait = html`<progress aria-label="Reading"></progress><p>A large run takes some seconds the first time. It shows here by itself.</p>`;
  const { part } = live(c, {}, emptyState("Reading…", wait));
  return { title: "Reading", body: [runHeading(id), part] };
}

async function changeOf(run: OpenRun, store: RunStore): Promise<BaselineChange | undefined> {
  const { score, manifest } = run.whole;
  if (!score || !triesEveryCase(manifest)) return undefined;
  const entry = await store.catalog.find(BASELINE);
  if (!entry) return { status: "first-run" };
  const trials = Math.max(manifest.plannedTrials, entry.manifest?.plannedTrials ?? 0);
  // A run from before the baseline has not regressed from it.
  const isLater = manifest.invocationId > (entry.manifest?.invocationId ?? "");
  if (!isLater || trials > MOST_TRIALS_TO_COMPARE) return undefined;
  const baseline = entry.manifest ? await store.open(entry) : entry;
  return "faults" in baseline
    ? { status: "unreadable", reasons: baseline.faults }
    : run.against(baseline).result;
}

function failureSection(run: OpenRun): Content {
  const index = run.cases();
  const failing = index?.items.filter(({ passed }) => !passed) ?? [];
  if (!index || failing.length === 0) return undefined;
  const { title, one } = run.summary.terms;
  const all = html`<p><a href="${runLink(run.id, "cases")}">Filter and search ${plural(index.items.length, one)}</a></p>`;
  return renderSection({
    title: `${title} that did not pass`,
    note:
      failing.length > MOST_FAILURES &&
      `The first ${MOST_FAILURES} of ${plural(failing.length, one)}.`,
    body: [caseRows(run, index, failing.slice(0, MOST_FAILURES)), all],
  });
}
