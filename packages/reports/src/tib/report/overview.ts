import { excerpt, type Html, html, type IntervalRow, intervalChart } from "@plumbline/display";
import type { Report } from "@plumbline/tib-judge";
import { cautions, formatPoints, ratesLine } from "./difference-wording.js";
import { findingsOf, findingVerdict } from "./wording.js";

const FINDINGS_CHARTED = 20;
const CLAIM_LENGTH = 110;
const AXIS_STEP = 5;

/** Every finding's difference on one axis, or nothing if there is no finding. */
export function overview({ task_scores }: Report): Html | undefined {
  const all = task_scores.flatMap((record) =>
    record.claims.map((claim, at) => ({ record, claim, finding: findingsOf(record)[at] })),
  );
  if (all.length === 0) return undefined;
  const rows = all.slice(0, FINDINGS_CHARTED).map(({ record, claim, finding }): IntervalRow => {
    const { difference_pp: difference } = claim;
    const { tone, word } = findingVerdict(finding);
    const notes = [
      ...cautions(claim).map(({ brief }) => brief),
      ...(tone === "good" ? [] : [finding?.reason ? `${word}: ${finding.reason}` : word]),
    ];
    return {
      label: html`<b>${record.task_id}</b> ${excerpt(claim.claim, CLAIM_LENGTH)}<small class="muted">${ratesLine(claim)}</small>${notes.length > 0 && html`<small class="glyph">${notes.join("; ")}</small>`}`,
      estimate: difference?.estimate ?? null,
      interval: difference?.interval95 ?? null,
      tone: tone === "bad" ? "bad" : notes.length > 0 ? "warn" : "neutral",
    };
  });
  const widest = Math.max(1, ...rows.flatMap(({ interval }) => interval ?? []).map(Math.abs));
  const reach = AXIS_STEP * Math.ceil(widest / AXIS_STEP);
  const chart = intervalChart(rows, {
    domain: [-reach, reach],
    format: formatPoints,
    reference: { value: 0, label: "no difference" },
  });
  const rest = all.length - rows.length;
  return html`${chart}${rest > 0 && html`<p class="muted">And ${rest} more, under Tasks.</p>`}`;
}
