import { GLYPHS, type Tone } from "../../tone.js";
import { type Content, type Html, html } from "../html.js";
import { withCode, withDetail } from "./content.js";

export type Banner = {
  tone: Tone;
  /** The verdict in a word or two, such as `PASS`. */
  result: string;
  summary: Content;
  /** The few things that matter most. */
  items?: readonly Content[];
  /** The command to run next. */
  next?: string;
};

export type Tile = { label: string; value: Content; detail?: Content; tone?: Tone };

export function glyph(tone: Tone): Html {
  return html`<span class="glyph" aria-hidden="true">${GLYPHS[tone]}</span>`;
}

/** The verdict and why. */
export function banner({ tone, result, summary, items = [], next }: Banner): Html {
  return html`<div class="banner ${tone}">
<p class="verdict">${glyph(tone)}${result}</p>
<p class="summary">${summary}</p>
${bullets(items.map(withDetail))}
${next && html`<p class="next"><span class="muted">Next</span> <code>${next}</code></p>`}
</div>`;
}

/** Headline figures, side by side. */
export function tiles(figures: readonly Tile[]): Html {
  return html`<dl class="tiles">${figures.map(
    ({ label, value, detail, tone }) => html`<div class="card ${tone}">
<dt>${label}</dt>
<dd class="figure">${value}${tone && glyph(tone)}</dd>
${detail && html`<dd class="muted">${detail}</dd>`}
</div>`,
  )}</dl>`;
}

/** A status, as a glyph and a word. */
export function badge(tone: Tone, word: string): Html {
  return html`<span class="badge ${tone}">${glyph(tone)}${word}</span>`;
}

/** One square for each trial. `label`, such as `Trial 2: failed`, is its tooltip and spoken name. */
export function trialMarks(trials: readonly { tone: Tone; label: string }[]): Html {
  return html`<span class="marks">${trials.map(
    ({ tone, label }) =>
      html`<span class="${tone}" role="img" title="${label}">${GLYPHS[tone]}</span>`,
  )}</span>`;
}

/** A remark that should not be missed. */
export function callout(tone: Tone, content: Content): Html {
  return html`<div class="callout ${tone}">${glyph(tone)}<div>${withCode(content)}</div></div>`;
}

export function bullets(items: readonly Content[]): Html {
  return html`${items.length > 0 && html`<ul>${items.map((item) => html`<li>${withCode(item)}</li>`)}</ul>`}`;
}
