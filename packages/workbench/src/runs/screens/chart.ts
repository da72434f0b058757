import { type Content, formatPercent, type Html, html } from "@plumbline/display";
import { formatRate, present } from "@plumbline/reports";
import type { CaseRate } from "@plumbline/runs";
import type { Figures } from "../../data/figures.js";
import type { Doubt } from "./later.js";
import { runLink } from "./links.js";

/** `changed` says what, beside the target, differs from the whole run before. */
export type ListedFigures = Figures & { doubt?: Doubt; changed?: string };

export type ChartRun = { id: string; name: string; isBaseline: boolean; figures?: ListedFigures };

/** The rate of a run that speaks for the whole evaluation. No other may be drawn. */
export function wholeRate(figures: Figures | undefined): CaseRate | undefined {
  return figures?.limits.length === 0 && !figures.rate?.unscored ? figures.rate : undefined;
}

/** Pass rates with their intervals, and costs beneath, the oldest first. The table has every figure. */
export function historyChart(runs: readonly ChartRun[], baseline: CaseRate | undefined): Content {
  const rates = runs.map(({ figures }) => wholeRate(figures));
  const known = rates.filter((rate) => rate !== undefined);
  if (known.length < 2) return undefined;
  const lowest = Math.min(...known.map(({ interval95 }) => interval95[0]), baseline?.passRate ?? 1);
  const floor = Math.min(0.9, Math.floor(lowest * 10) / 10);
  const x = (at: number, within = 0.5): string => percent((at + within) / runs.length);
  const y = (rate: number): string => percent((1 - rate) / (1 - floor));
  const across = (kind: string, rate: number): Html =>
    html`<line class="${kind}" x2="100%" y1="${y(rate)}" y2="${y(rate)}"/>`;

  const points = rates.flatMap((rate, at) =>
    rate ? { x: x(at), y: y(rate.passRate), changed: runs[at]?.figures?.changed } : [],
  );
  const trend = points
    .slice(1)
    .map(
      (to, at) =>
        !to.changed &&
        html`<line class="trend" x1="${points[at]?.x}" y1="${points[at]?.y}" x2="${to.x}" y2="${to.y}"/>`,
    );
  const marks = runs.map((run, at) => {
    const rate = rates[at];
    const mark = rate
      ? html`<line class="interval" x1="${x(at)}" x2="${x(at)}" y1="${y(rate.interval95[0])}" y2="${y(rate.interval95[1])}"/>
${run.isBaseline && html`<circle class="ring" cx="${x(at)}" cy="${y(rate.passRate)}" r="9"/>`}<circle class="dot" cx="${x(at)}" cy="${y(rate.passRate)}" r="5.5"/>`
      : html`<text x="${x(at)}" y="100%" dy="1.1em">×</text>`;
    return html`<a class="${toneOf(run.figures)}" href="${runLink(run.id)}" tabindex="-1"><title>${describe(run, rate)}</title><rect x="${x(at, 0)}" width="${percent(1 / runs.length)}" height="100%"/>${mark}</a>`;
  });
  const ticks = [1, (1 + floor) / 2, floor];
  const caption = present(
    "Dots are uncorrected pass rates, in which a label overrules the judge on its own output. Bars are 95% intervals.",
    trend.includes(false) &&
      "The line breaks where cases, checks, rubrics, labels or the judge changed.",
    baseline && `Dashed line: the baseline (${formatPercent(baseline.passRate)}).`,
    known.length < runs.length && "× is a run with no rate for the whole evaluation.",
  );
  return html`<figure class="card history">
<div aria-hidden="true">
<p class="scale">${ticks.map((tick) => html`<span>${formatPercent(tick)}</span>`)}</p>
<svg class="rates">${ticks.map((tick) => across("track", tick))}${baseline && across("reference", baseline.passRate)}${trend}${marks}</svg>
${costBars(runs, x)}
<p class="dates"><span>${runs[0]?.name}</span><span>${runs.at(-1)?.name}</span></p>
</div>
<figcaption>${caption.join(" ")}</figcaption></figure>`;
}

function toneOf(figures: ListedFigures | undefined): string {
  const { hasFailedGate, otherVerdict } = figures?.doubt ?? {};
  return !figures || hasFailedGate || otherVerdict ? "neutral" : figures.state.tone;
}

function costBars(runs: readonly ChartRun[], x: (at: number) => string): Content {
  const costs = runs.map(({ figures }) => figures?.cost);
  const most = Math.max(...costs.map((cost) => cost?.dollars ?? 0));
  const bars = costs.map(
    (cost, at) =>
      cost &&
      html`<line x1="${x(at)}" x2="${x(at)}" y1="100%" y2="${percent(1 - cost.dollars / most)}"><title>${cost.label}: ${cost.value}</title></line>`,
  );
  return (
    most > 0 &&
    html`<p class="scale cost"><span>Cost</span></p><svg class="costs"><line class="track" x2="100%" y1="100%" y2="100%"/>${bars}</svg>`
  );
}

function describe({ name, figures }: ChartRun, rate: CaseRate | undefined): string {
  const parts = [
    figures?.state.status,
    rate && formatRate(rate.passRate, rate.interval95),
    figures?.changed,
  ];
  return [name, ...present(...parts), ...(figures?.limits ?? [])].join(" · ");
}

function percent(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}
