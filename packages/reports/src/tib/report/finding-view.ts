import {
  badge,
  bullets,
  type Content,
  callout,
  disclosure,
  facts,
  type Html,
  highlight,
  html,
  plural,
  table,
  textBlock,
} from "@plumbline/display";
import type { ConditionExhibit, Dispute, FindingExhibit } from "@plumbline/tib-judge";
import { type FindingOutline, STRATA_NOTE } from "./finding-outline.js";

const QUOTATIONS_OPEN = 3;

/** One finding: what it claims, by how much and, once reviewed, how it fared. */
export function findingView(outline: FindingOutline, exhibit: FindingExhibit | undefined): Html {
  const { title, verdict, score, cautions, audit } = outline;
  return html`<article class="card stack">
<h3>${title} ${badge(verdict.tone, verdict.word)}</h3>
${score && (verdict.tone === "good" ? html`<p class="muted">${score}</p>` : callout(verdict.tone, score))}
${facts([["The agent's claim", outline.claim]])}
<div><p class="summary"><b>${outline.difference}</b></p><p>${outline.rates}</p>
${outline.auditedEffect && html`<p class="muted">${outline.auditedEffect}</p>`}</div>
${cautions.length > 0 && callout("warn", cautions.map(paragraph))}
${table(...outline.groups)}
${facts(outline.facts)}
<h4>Within strata</h4>
${outline.axes.map(axisView)}
<p class="muted">${STRATA_NOTE}</p>
${outline.quotations.map(quotationsView)}
<h4>Limitations, as the agent gives them</h4>
${bullets(outline.limitations)}
${audit.length > 0 && html`<h4>The audit</h4>${facts(audit)}`}
${exhibit?.conditions.map(disputesView)}
</article>`;
}

const paragraph = (text: string): Html => html`<p>${text}</p>`;

function axisView({ sentence, strata }: FindingOutline["axes"][number]): Html {
  const counts =
    strata &&
    disclosure(strata.title, [
      table(...strata.table),
      strata.rest && html`<p class="muted">${strata.rest}</p>`,
    ]);
  return html`<div><p>${sentence}</p>${counts}</div>`;
}

function quotationsView({ title, quotes }: FindingOutline["quotations"][number]): Html {
  const views = quotes.map(
    ({ doc_id, quote }) => html`<q>${quote}</q> <code class="muted">${doc_id}</code>`,
  );
  const rest = views.slice(QUOTATIONS_OPEN);
  return html`<h4>${title}</h4>
${bullets(views.slice(0, QUOTATIONS_OPEN))}
${rest.length > 0 && disclosure(`${rest.length} more`, bullets(rest))}`;
}

function disputesView({ id, disputes, disputeCount }: ConditionExhibit): Content {
  const shown = disputes.length < disputeCount ? ` (the first ${disputes.length})` : "";
  const summary = `${plural(disputeCount, "document")} read differently for ${id}${shown}`;
  return disputeCount > 0 && disclosure(summary, disputes.map(disputeView));
}

function disputeView({ docId, claimed, blind, before, cited, after }: Dispute): Html {
  return html`<div><p><code>${docId}</code> claimed <b>${claimed}</b>, read as <b>${blind}</b></p>
${textBlock([before, cited !== "" && highlight(cited), after])}</div>`;
}
