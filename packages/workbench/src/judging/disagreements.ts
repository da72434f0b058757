import { type Criterion, finalLevel } from "@plumbline/contracts";
import {
  type Content,
  facts,
  formatCount,
  type Html,
  html,
  plural,
  textBlock,
} from "@plumbline/display";
import type { Redactor } from "@plumbline/io";
import { levelName, placeOf, quoter, shownEntries } from "@plumbline/reports";
import type { CriterionStatus, Disagreement } from "@plumbline/trials";

import { labelUrl } from "./words.js";

const PAGE_SIZE = 20;
const REWORDED = html`<p class="muted">The rubric has changed since this was judged. Calibrate before you correct it.</p>`;

export function disagreementsPart(
  statuses: readonly CriterionStatus[],
  redactor: Redactor,
  wanted: number,
): Content {
  const all = statuses.flatMap(({ criterion, measured }) =>
    (measured?.disagreements ?? []).map((one) => ({ criterion, one, measured })),
  );
  if (all.length === 0) return undefined;
  const pages = Math.ceil(all.length / PAGE_SIZE);
  const page = Math.min(wanted, pages);
  const from = (page - 1) * PAGE_SIZE;
  const cards = all.slice(from, from + PAGE_SIZE).map(({ criterion, one, measured }) => {
    const study = measured?.study;
    const studied = redactor.json(one.studied);
    const { expected, actual, note } = studied;
    const quote = quoter(1, one.label ? placeOf(one.label.source) : "the label's file");
    const meaning = (level: number | null): Html => {
      const anchor = one.levels.find((known) => known.level === level)?.anchor;
      return html`<b>${levelName(study?.compares, level)}</b> <span class="muted">${anchor && redactor.text(anchor)}</span>`;
    };
    return html`<article class="card stack disagreement" id="label-${one.id}">
<h3>${criterion.key} <span class="muted">${one.label && placeOf(one.label.source)}${studied.drawnFrom && ` · case ${studied.drawnFrom.caseId}`}</span></h3>
${facts([
  ...shownEntries({ question: study && redactor.text(study.question), ...studied }, quote),
  ["Label", meaning(expected)],
  ["Judge", meaning(actual)],
  ["Judge's reason", note !== "" && textBlock(note)],
])}
<div class="correction" hx-target="this" hx-sync="this:drop" aria-live="polite">${measured?.isSameRubric ? correctionPart(criterion, one) : REWORDED}</div>
</article>`;
  });
  const link = (to: number, text: string): Content =>
    to >= 1 &&
    to <= pages &&
    html`<a class="button" href="/judge?page=${to}#disagreements">${text}</a>`;
  return html`<section id="disagreements" class="stack">
<h2>${plural(all.length, "disagreement")}</h2>
<p class="muted">If a label was wrong, correct it. A correction overrules the judge on that output. It does not count as a blind label, since you have seen the judge's answer, so agreement keeps the first level.</p>
${cards}
${pages > 1 && html`<div class="actions"><p class="muted">${formatCount(from + 1)} to ${formatCount(from + cards.length)} of ${formatCount(all.length)}</p>${link(page - 1, "Previous")}${link(page + 1, "Next")}</div>`}
</section>`;
}

export function correctionPart(
  { key, levels, compares, labelFile }: Criterion,
  { id, label, studied }: Disagreement,
  isSaved = false,
): Html {
  if (!label)
    return html`<p class="muted">This label has been removed or reworded since. Calibrate again.</p>`;
  if (labelFile === undefined)
    return html`<p class="muted">This label is written inline, at ${placeOf(label.source)}. A level changed there would count as blind. To record a correction, <a href="${labelUrl(key)}">move the labels to a file</a>.</p>`;
  const [blind, final] = [label.expectedLevel, finalLevel(label)];
  const nameOf = (level: number): string => levelName(compares, level);
  const buttons = levels.map(
    ({ level }) =>
      html`<button class="button" id="correct-${id}-${level}" name="level" value="${level}" aria-pressed="${String(level === final)}">${nameOf(level)}</button>`,
  );
  const state =
    final !== blind
      ? html`<p><b>Corrected to ${nameOf(final)}.</b> It overrules the judge on this output${label.drawnFrom && " of this case"}, but is no blind label: agreement keeps ${nameOf(blind)}.${isSaved && " Calibrate to update the pass rate."}</p>`
      : isSaved
        ? html`<p>The label is ${nameOf(blind)}, as it was given blind.</p>`
        : blind !== studied.expected &&
          html`<p>The file has been edited since, and says ${nameOf(blind)}.</p>`;
  return html`<form class="actions" hx-post="/judge/corrections" role="group" aria-label="Correct the label">
<input type="hidden" name="rubric" value="${key}"><input type="hidden" name="id" value="${id}">
<span class="muted">The right ${compares ? "choice" : "level"}</span>${buttons}
${final !== blind && html`<button class="button" name="level" value="${blind}">Take back</button>`}
</form>${state}`;
}
