import { sumBy } from "@plumbline/helpers";
import { formatCount, formatInterval, formatPercent } from "../../format.js";
import type { Tone } from "../../tone.js";
import { type Content, type Html, html } from "../html.js";

type Span = readonly [number, number];

export type IntervalRow = {
  label: Content;
  estimate: number | null;
  interval: Span | null;
  tone?: Tone;
};

export type IntervalChartOptions = {
  /** The ends of the axis. The default suits rates. */
  domain?: Span;
  format?: (value: number) => string;
  /** A dashed line, such as the gate's minimum or "no change". */
  reference?: { value: number; label: string };
};

/** Estimates with their 95% intervals on one axis. Every figure is also written out. */
export function intervalChart(
  rows: readonly IntervalRow[],
  { domain = [0, 1], format = formatPercent, reference }: IntervalChartOptions = {},
): Html {
  const [low, high] = domain;
  const at = (value: number): string =>
    `${(100 * Math.min(1, Math.max(0, (value - low) / (high - low || 1)))).toFixed(2)}%`;
  const guide =
    reference &&
    html`<line class="reference" x1="${at(reference.value)}" x2="${at(reference.value)}" y2="100%"/>`;

  const renderRow = ({ label, estimate, interval, tone = "neutral" }: IntervalRow): Html =>
    html`<div class="${tone}"><span>${label}</span>
<svg aria-hidden="true"><line class="track" x2="100%" y1="50%" y2="50%"/>${guide}
${interval && html`<line class="interval" x1="${at(interval[0])}" x2="${at(interval[1])}" y1="50%" y2="50%"/>`}
${estimate !== null && html`<circle cx="${at(estimate)}" cy="50%" r="6"/>`}</svg>
<span class="value"><b>${estimate === null ? "n/a" : format(estimate)}</b> <span class="muted">${interval && formatInterval(interval, format)}</span></span></div>`;

  const ticks = [low, (low + high) / 2, high].map((tick) => html`<span>${format(tick)}</span>`);
  return html`<figure class="intervals">${rows.map(renderRow)}
<p class="axis" aria-hidden="true">${ticks}</p>
<figcaption>Dots are estimates and bars are 95% intervals.${
    reference && ` Dashed line: ${reference.label} (${format(reference.value)}).`
  }</figcaption></figure>`;
}

/** Parts of a whole. Each has a fill pattern of its own, so colour is not needed. */
export function coverageBar(parts: readonly { label: string; count: number; tone: Tone }[]): Html {
  const total = sumBy(parts, ({ count }) => count);
  const classes = parts.map(({ tone }, index) => `fill fill-${index % 6} ${tone}`);
  const segments = parts.map(
    ({ label, count }, index) =>
      count > 0 &&
      html`<span class="${classes[index]}" style="flex-grow:${count}" title="${label}"></span>`,
  );
  const legend = parts.map(
    ({ label, count }, index) =>
      html`<li${count === 0 && html` class="muted"`}><span class="${classes[index]}"></span><b>${formatCount(count)}</b> ${label} <span class="muted">${count > 0 && formatPercent(count / total)}</span></li>`,
  );
  return html`<figure class="coverage"><div aria-hidden="true">${segments}</div><ul>${legend}</ul></figure>`;
}
