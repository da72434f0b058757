import { setTimeout } from "node:timers/promises";
import {
  badge,
  bullets,
  type Content,
  callout,
  formatCount,
  formatDuration,
  formatInterval,
  formatPercent,
  type Html,
  html,
  plural,
} from "@plumbline/display";
import { isFolder, namesIn } from "@plumbline/io";
import { commandsOn, describeTrials, formatShare } from "@plumbline/reports";
import { hasFailedStartAfter, isScorable, triesEveryCase } from "@plumbline/runs";
import type { Context } from "hono";
import { BASELINE, type Damaged, type Entry } from "../../data/catalog.js";
import type { Figures } from "../../data/figures.js";
import type { RunStore } from "../../data/store.js";
import { emptyState } from "../../frame/problems.js";
import { historyChart, type ListedFigures, wholeRate } from "./chart.js";
import { laterBadge } from "./later.js";
import { type Query, runLink, withQuery } from "./links.js";
import { live, nameOfRun, paged, tags } from "./parts.js";
import type { Shown } from "./run-frame.js";

/** Runs that are not read by then fill in as the page updates itself. */
const PATIENCE_MS = 1500;
/** Loading a larger evaluation only to look for faults would hold up the list. */
const MOST_TRIALS_TO_CHECK = 5000;
const MOST_FAULTS = 10;

type Listed = Entry | Damaged;
type Read = Map<Listed, ListedFigures | Damaged>;

export async function listScreen(c: Context, store: RunStore, query: Query): Promise<Shown> {
  const [history, baseline] = [await store.history(), await store.catalog.find(BASELINE)];
  const runs = history.filter(({ manifest }) => manifest?.command !== "calibrate");
  const acceptedId = baseline?.manifest?.invocationId;
  // A clone has the baseline, but not the run that it was copied from.
  const isApart = baseline && !runs.some(({ id }) => id === acceptedId);
  const all = isApart
    ? [...runs, baseline].sort((a, b) => (runIdOf(a) < runIdOf(b) ? 1 : -1))
    : runs;
  const { shown, pager } = paged(all, query, (page) => withQuery("/", { page }));
  // The oldest on this page is held against the one before it.
  const next = all
    .slice(all.indexOf(shown.at(-1) as Listed) + 1)
    .find((one) => one.manifest && isScorable(one) && triesEveryCase(one.manifest));
  const read = await readSome(store, history, [
    ...shown.slice(0, 1),
    ...(baseline ? [baseline] : []),
    ...shown.slice(1),
    ...(next ? [next] : []),
  ]);
  markChanges(next ? [...shown, next] : shown, read);

  const figuresOf = (one: Listed | undefined): ListedFigures | undefined => {
    const figures = one && read.get(one);
    return figures && "state" in figures ? figures : undefined;
  };
  const isBaseline = ({ id }: Listed): boolean => id === BASELINE || id === acceptedId;
  const accepted = baseline && read.get(baseline);
  const chart = historyChart(
    shown.toReversed().map((one) => ({
      id: one.id,
      name: nameOfRun(runIdOf(one)),
      isBaseline: isBaseline(one),
      figures: figuresOf(one),
    })),
    wholeRate(figuresOf(baseline)),
  );
  const [latest] = runs;
  const { part, answer } = live(c, { page: query.page }, [
    await noticeOf(store, all),
    latest?.manifest &&
      hasFailedStartAfter(latest.directory) &&
      callout("warn", "A later run has not started, so the newest result here may be out of date."),
    !isApart &&
      accepted &&
      "faults" in accepted &&
      callout("bad", ["The baseline cannot be read.", bullets(accepted.faults)]),
    chart,
    all.length > 0 && html`<div class="card">${runTable(shown, read, isBaseline)}${pager}</div>`,
  ]);
  return answer ?? { title: "Runs", body: [html`<h1>Runs</h1>`, part] };
}

function runIdOf({ id, manifest }: Listed): string {
  return id === BASELINE ? (manifest?.invocationId ?? id) : id;
}

/** One at a time, so that memory holds one large run. The first is the likeliest to be opened. */
async function readSome(
  store: RunStore,
  history: readonly Listed[],
  runs: readonly Listed[],
): Promise<Read> {
  const read: Read = new Map();
  const late = setTimeout(PATIENCE_MS, undefined, { ref: false });
  for (const one of runs) if (!one.manifest) read.set(one, one);
  for (const [at, one] of runs.entries()) {
    if (!one.manifest) continue;
    const figures = await Promise.race([readOne(store, history, one, at === 0), late]);
    if (!figures) break;
    read.set(one, figures);
  }
  return read;
}

/** Scoring again takes the whole run, so of the others it is only told whether the judge failed. */
async function readOne(
  store: RunStore,
  history: readonly Listed[],
  entry: Entry,
  isFirst: boolean,
): Promise<ListedFigures | Damaged> {
  const figures = await store.figures(entry, { keep: isFirst });
  if ("faults" in figures || !figures.rate) return figures;
  const checks = await store.laterCalibrations(entry, history);
  const run = isFirst && checks.length > 0 && (await store.openWithLater(entry, history));
  const hasFailedGate = checks.some(({ passed }) => !passed);
  const otherVerdict = run && "since" in run ? run.since.later?.otherVerdict : undefined;
  return { ...figures, doubt: { hasFailedGate, otherVerdict } };
}

/** Notes on each whole run what, beside the target, differs from the whole run before it. */
function markChanges(runs: readonly Listed[], read: Read): void {
  let before: Record<string, string> | undefined;
  for (const run of runs.toReversed()) {
    const figures = read.get(run);
    if (!figures || "faults" in figures || !figures.measures || !wholeRate(figures)) continue;
    const changed = Object.entries(figures.measures).flatMap(([name, digest]) =>
      before && before[name] !== digest ? name : [],
    );
    if (changed.length > 0) read.set(run, { ...figures, changed: `${changed.join(", ")} changed` });
    before = figures.measures;
  }
}

/** What to do where there are no runs, or the evaluation does not load. */
async function noticeOf(store: RunStore, runs: readonly Listed[]): Promise<Content> {
  if (runs.some(({ manifest }) => (manifest?.plannedTrials ?? 0) > MOST_TRIALS_TO_CHECK))
    return undefined;
  const { evaluation } = store.catalog;
  const command = commandsOn(evaluation);
  const { all, lacksLabels } = await store.faults();
  const more =
    all.length > MOST_FAULTS ? [`and ${formatCount(all.length - MOST_FAULTS)} more`] : [];
  const faults = bullets([...all.slice(0, MOST_FAULTS), ...more]);
  if (runs.length > 0) {
    // An evaluation that is written in code has no file.
    const isInCode = runs[0]?.manifest?.provenance?.code;
    return (
      all.length > 0 &&
      !isInCode &&
      callout("warn", [
        lacksLabels
          ? html`The next run needs more labels. <a href="/label">Label outputs.</a>`
          : "The evaluation does not load as it now stands. Its earlier runs are below.",
        faults,
      ])
    );
  }
  if (all.length === 0)
    return emptyState(
      "No runs yet",
      "Start one in a terminal. It shows here as soon as it begins.",
      command("run"),
    );
  if (lacksLabels) {
    const hasOutputs = (await store.catalog.runs("label")).some(
      ({ manifest }) => manifest?.outcome?.status === "finished",
    );
    const how = hasOutputs
      ? html`There are outputs to label on the <a href="/label">Label screen</a>.`
      : html`Collect outputs with this command, and label them there or on the <a href="/label">Label screen</a>.`;
    return emptyState(
      "Label first",
      [
        html`<p>A run checks its judge against your labels, and there are too few. ${how}</p>`,
        faults,
      ],
      hasOutputs ? undefined : command("label", "--collect"),
    );
  }
  if (isFolder(evaluation) && !namesIn(evaluation).some((name) => name.startsWith("evaluation.")))
    return emptyState(
      "No evaluation here",
      html`Name its folder or file with <code>--evaluation</code>, or start a new one in this folder.`,
      command("init"),
    );
  return emptyState(
    "The evaluation does not load",
    [html`<p>Repair these faults, and check it again.</p>`, faults],
    command("check"),
  );
}

/** A column that no run has a value in is left out. */
const NUMBERS: [title: string, valueOf: (figures: Figures, run: Listed) => Content][] = [
  ["Cases", ({ rate }) => rate && formatCount(rate.cases)],
  [
    "Defects caught",
    ({ defects }) =>
      defects &&
      (defects.k < defects.n ? badge("warn", formatShare(defects)) : formatShare(defects)),
  ],
  [
    "Cost",
    ({ cost }, { manifest }) =>
      cost && `${cost.isPartial || !manifest?.outcome ? "≥ " : ""}${cost.value}`,
  ],
  [
    "Took",
    ({ status }, { manifest }) =>
      status
        ? formatDuration(status.elapsedMs)
        : manifest?.outcome && formatDuration(manifest.durationMs),
  ],
];

function runTable(runs: readonly Listed[], read: Read, isBaseline: (run: Listed) => boolean): Html {
  const numbers = NUMBERS.filter(([, cellOf]) =>
    runs.some((run) => {
      const figures = read.get(run);
      return figures && "state" in figures && cellOf(figures, run);
    }),
  );
  const cellsOf = (run: Listed): Content => {
    const figures = read.get(run);
    const rest = (content: Content): Html =>
      html`<td colspan="${1 + numbers.length}" class="wide muted">${content}</td>`;
    if (!figures) return html`<td class="muted">Reading…</td>${rest("")}`;
    if ("faults" in figures)
      return html`<td>${badge("bad", "Damaged")}</td>${rest(figures.faults[0])}`;
    return html`<td>${badge(figures.state.tone, figures.state.status)}</td><td class="wide">${rateCell(figures, run)}${remarksOn(figures)}</td>${numbers.map(
      ([title, cellOf]) =>
        html`<td class="right" data-label="${title}">${cellOf(figures, run)}</td>`,
    )}`;
  };
  const rows = runs.map(
    (run) =>
      html`<tr><th scope="row"><a id="run-${run.id}" href="${runLink(run.id)}" title="${runIdOf(run)}">${nameOfRun(runIdOf(run))}</a>${tags([isBaseline(run) && "baseline"])}</th>${cellsOf(run)}</tr>`,
  );
  return html`<table class="runs"><caption class="unseen">Runs, the newest first</caption>
<thead><tr><th scope="col">Started</th><th scope="col">Result</th><th scope="col">Pass rate (95% interval)</th>${numbers.map(([title]) => html`<th scope="col" class="right">${title}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`;
}

function remarksOn({ corrected = [], doubt, changed }: ListedFigures): Content {
  const mark = doubt && laterBadge(doubt);
  return [
    mark && html` ${mark}`,
    tags([changed ?? false]),
    corrected.map((one) => html`<span class="muted corrected">${one}</span>`),
  ];
}

function rateCell(figures: Figures, { id }: Listed): Content {
  const { rate, limits, remark, status, isJudgeStopped } = figures;
  if (status) return progressOf(status);
  const whole = wholeRate(figures);
  const aside = remark && html` <span class="muted">${remark}</span>`;
  if (whole)
    return html`<b class="rate">${formatPercent(whole.passRate)}</b> <span class="muted">${formatInterval(whole.interval95)}</span>${remark && tags([remark])}`;
  if (!rate)
    return [tags(limits), aside, isJudgeStopped && html` <a href="${runLink(id)}">See why</a>`];
  const said = rate.unscored
    ? `${plural(rate.unscored, "trial")} not scored, so no rate`
    : `${formatPercent(rate.passRate)} in this run only`;
  return html`${tags(limits)} <span class="muted">${said}</span>`;
}

export function progressOf(status: NonNullable<Figures["status"]>): Html {
  const { stage, trials } = status;
  const hasTrials = stage === "trials" && trials.planned > 0;
  return html`<progress aria-label="Trials done"${hasTrials && html` value="${trials.done}" max="${trials.planned}"`}></progress> <span class="muted">${hasTrials ? describeTrials(status) : stage}</span>`;
}
