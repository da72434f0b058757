import type { Criterion } from "@plumbline/contracts";
import {
  bullets,
  type Content,
  callout,
  facts,
  type Html,
  html,
  plural,
  type Tone,
  textBlock,
} from "@plumbline/display";
import { canAlign, isOneKey, type Part, partsToLabel, workedExamples } from "@plumbline/reports";
import { isHeldOut, labelsToSettle, type SampleItem } from "@plumbline/trials";
import { calibrateButton } from "./calibrate-panel.js";
import type { Judging } from "./judging.js";
import { type Session, tokenOf } from "./sessions.js";
import { describeSettling, labelUrl } from "./words.js";

export type Message = { tone: Tone; text: string };

const EXTEND_BY = 20;

/** The status lies outside what is replaced, or a screen reader would not announce it. */
export function labelTitle(criteria: readonly Criterion[], chosen?: Criterion): Html {
  const links = criteria.map(
    (one) =>
      html`<a href="${labelUrl(one.key)}"${one === chosen && html` aria-current="page"`}>${one.key}</a>`,
  );
  return html`<div class="title"><h1>Label${criteria.length === 1 && html` <span class="muted">${chosen?.key}</span>`}</h1><p id="status" role="status"></p></div>
${links.length > 1 && html`<nav class="tabs rubrics" aria-label="Rubrics">${links}</nav>`}`;
}

export function labelScreen(part: Content): Html {
  return html`<noscript>${callout("warn", "Labelling needs JavaScript.")}</noscript>
<div id="labelling" class="stack" hx-target="this" hx-swap="innerHTML show:window:top settle:0ms" hx-sync="this:drop">${part}</div>
<p id="ignored" class="warn" role="alert"></p>`;
}

export function statusUpdate({ tone, text }: Message): Html {
  return html`<p hx-swap-oob="innerHTML:#status"><span class="${tone}">${text}</span></p>`;
}

/** It is built from the sample's items and the number of labels alone, so nothing of the judge's answers is in it. */
export function labellingPart(judging: Judging, session: Session, isOutdated: boolean): Html {
  const { labelling, book, criterion, run, size } = session;
  const { current: item, shown, progress } = labelling;
  const today = book.loaded.evaluation;
  const now = today.criteria.find(({ key }) => key === criterion.key) ?? criterion;
  const fields = { session: session.id, rubric: criterion.key, run: run.invocationId, size };
  const hidden = Object.entries({ ...fields, item: item && tokenOf(item) }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  const undo = html`<button class="button" id="undo" name="answer" value="undo" data-key="u" aria-keyshortcuts="u"${!labelling.canUndo && html` aria-disabled="true"`}>Undo <kbd aria-hidden="true">u</kbd></button>`;
  const skipped = progress.skipped > 0 && `, ${progress.skipped} skipped`;
  const newer = html`A newer run has finished. These are still the outputs of ${run.invocationId}. <a href="${labelUrl(criterion.key, size)}">Label the newer run</a>`;
  return html`<div class="sample">
<p><b id="count">${progress.labelled} of ${progress.size} labelled${skipped}</b></p>
<progress max="${progress.size}" value="${progress.labelled}" aria-labelledby="count"></progress>
<p class="muted" id="settling">${settlingPart(judging, session, now)}</p>
</div>
${isOutdated && callout("warn", newer)}
${shown ? itemPart(shown, hidden, undo) : endPart(judging, session, hidden, undo)}
<div class="card foot">
${calibrateButton(today, session.calibrated, { isPrimary: !item, isRunning: judging.calibration.state.status === "running" })}
<p class="muted">A random sample of run ${run.invocationId}, saved to ${now.labelFile}. ${item && extendLink(session, "link")}</p>
</div>`;
}

function settlingPart(
  { command }: Judging,
  { book, calibrated }: Session,
  criterion: Criterion,
): Content {
  const today = book.loaded.evaluation;
  const settling = labelsToSettle(today, criterion, calibrated);
  if (settling.outlook !== "fails") return describeSettling(settling);
  const study = calibrated?.judge.criteria.find(({ key }) => key === criterion.key);
  const way =
    study && canAlign(today, study)
      ? html`It needs <code>${command("align")}</code>.`
      : html`<a href="/judge">See why.</a>`;
  return [describeSettling(settling), " ", way];
}

function itemPart(item: SampleItem, hidden: Content, undo: Html): Html {
  const { question, levels, penalties, guidance, compares } = item.criterion;
  const parts = partsToLabel(item);
  const answers = parts.splice(compares ? -2 : -1);
  const hasKeys = isOneKey(item.criterion);
  // A tie is level 0, and is offered after the two answers.
  const choices = compares ? [...levels.slice(1), ...levels.slice(0, 1)] : levels;
  const buttons = choices.map(
    ({ level, anchor }) =>
      html`<button class="button level" id="level-${level}" name="answer" value="${level}"${hasKeys && html` data-key="${level}" aria-keyshortcuts="${level}"`}><kbd>${level}</kbd><span>${anchor}</span></button>`,
  );
  const typed = html`<form class="typed" hx-post="/label">${hidden}<label for="typed">Type a level and press Enter</label><input class="field" id="typed" name="answer" autocomplete="off" size="4" required></form>`;
  const examples = workedExamples(item).map(({ title, parts: shown }) => [
    html`<h3>${title}</h3>`,
    facts(shown.map(([name, text]) => [name, textBlock(text)])),
  ]);
  return html`<h2 id="question" tabindex="-1">${question}</h2>
<div class="to-label">
<div class="card stack shown">${parts.map(partOf)}<div class="answers">${answers.map(partOf)}</div></div>
<div class="card stack rubric">
<form class="levels" hx-post="/label">${hidden}${buttons}
<p class="actions"><button class="button" id="skip" name="answer" value="skip" data-key="s" aria-keyshortcuts="s">Skip <kbd aria-hidden="true">s</kbd></button>${undo}</p>
</form>
${!hasKeys && typed}
${penalties.length > 0 && [html`<h3>Penalize</h3>`, bullets(penalties.map(({ name, description }) => `${name}: ${description}`))]}
${guidance && html`<h3>Guidance</h3><p class="guidance">${guidance}</p>`}
</div>
${examples.length > 0 && html`<div class="card stack examples">${examples}</div>`}
</div>`;
}

function partOf([heading, text]: Part): Html {
  return html`<div class="part"><h3>${heading}</h3>${textBlock(text.trim() ? text : "")}</div>`;
}

function endPart({ command }: Judging, session: Session, hidden: Content, undo: Html): Html {
  const { labelling, criterion, size, run, canExtend, book } = session;
  const { skipped } = labelling.progress;
  const today = book.loaded.evaluation;
  const next = today.criteria
    .slice(today.criteria.findIndex(({ key }) => key === criterion.key) + 1)
    .find((one) => !isHeldOut(today, one));
  const collect = html`<code>${command("label", "--collect", "--size", String(size + EXTEND_BY))}</code>`;
  const more =
    run.command === "label"
      ? html`For more outputs, add cases if all have been tried, and run ${collect}`
      : html`It covers every case of the run. For more labels, add cases and run ${collect}`;
  return html`<div class="card empty stack">
<h2 id="question" tabindex="-1">${skipped > 0 ? "That was the last output of the sample" : "The sample is labelled"}</h2>
${skipped > 0 && html`<p class="muted">A sample that leaves out its hard outputs is not random. <a href="${labelUrl(criterion.key, size)}">Go back to ${plural(skipped, "skipped output")}</a></p>`}
${!canExtend && html`<p class="muted">${more}</p>`}
<form class="actions" hx-post="/label">${hidden}${undo}${extendLink(session, "button")}${next && html`<a class="button" href="${labelUrl(next.key)}">Label ${next.key}</a>`}</form>
</div>`;
}

function extendLink({ canExtend, criterion, size }: Session, look: string): Content {
  return (
    canExtend &&
    html`<a class="${look}" href="${labelUrl(criterion.key, size + EXTEND_BY)}" data-key="e" aria-keyshortcuts="e"><span>Extend the sample by ${EXTEND_BY}</span> <kbd aria-hidden="true">e</kbd></a>`
  );
}
