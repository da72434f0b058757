import { countBy } from "@plumbline/helpers";
import { formatCount } from "../../format.js";
import type { Tone } from "../../tone.js";
import { type Content, Html, html } from "../html.js";
import { badge } from "./summary.js";

export type Row = {
  tone: Tone;
  /** A word such as `failed`. The list can be filtered by it. */
  status: string;
  title: Content;
  /** One line, cut off where it does not fit. */
  preview?: Content;
  /** At the end of the row, such as `trialMarks` or a score. */
  aside?: Content;
  /** Shown when the row is opened. */
  details: Content;
  /** Whether it starts opened. */
  open?: boolean;
};

const PAGE_SIZE = 25;
const FEWEST_TO_FILTER = 11;

/**
 * Rows that open to their details, with search, a status filter and paging. Only one page is ever
 * in the document; the rest wait as JSON. `label` names the rows, such as `cases`.
 */
export function rowList(label: string, rows: readonly Row[]): Html {
  if (rows.length === 0) return html`<p class="muted">No ${label}.</p>`;
  const firstPage = plainRows(rows.slice(0, PAGE_SIZE));
  if (rows.length < FEWEST_TO_FILTER) return firstPage;

  const rest = rows.slice(PAGE_SIZE).map((row) => [row.status, renderRow(row).toString()]);
  const json = JSON.stringify(rest).replace(/<(?=\/script|!--)/gi, "\\u003c");
  const onePage = rest.length === 0;
  return html`<row-list role="group" aria-label="${label}">
${filters(label, rows)}
${firstPage}
<div class="pager"><output>1–${rows.length - rest.length} of ${formatCount(rows.length)}</output>
<button type="button" disabled${onePage && html` hidden`}>Previous</button>
<button type="button"${onePage && html` hidden`}>Next</button></div>
<script type="application/json">${new Html(json)}</script>
</row-list>`;
}

/** The same rows with no search or paging, for a server that does both. */
export function plainRows(rows: readonly Row[]): Html {
  return html`<div class="rows">${rows.map(renderRow)}</div>`;
}

function renderRow({ tone, status, title, preview, aside, details, open }: Row): Html {
  return html`<details data-status="${status}"${open && html` open`}><summary>${badge(tone, status)} <b>${title}</b> <span class="preview">${preview}</span> <span class="aside">${aside}</span></summary> <div class="stack">${details}</div></details>`;
}

function filters(label: string, rows: readonly Row[]): Html {
  const counts = countBy(rows, ({ status }) => status);
  return html`<div class="filters">
<input type="search" autocomplete="off" aria-label="Search ${label}" placeholder="Search ${label}">
<select autocomplete="off" aria-label="Filter ${label} by status">
<option value="">all (${formatCount(rows.length)})</option>
${[...counts].map(([status, count]) => html`<option value="${status}">${status} (${formatCount(count)})</option>`)}
</select>
</div>`;
}
