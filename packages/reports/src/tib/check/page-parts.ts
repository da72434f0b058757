import { basename } from "node:path";
import {
  bullets,
  type Content,
  disclosure,
  excerpt,
  facts,
  formatCount,
  type Html,
  highlight,
  html,
  type IntervalRow,
  intervalChart,
  plural,
  table,
  textBlock,
} from "@plumbline/display";
import type {
  ConditionResult,
  Estimate,
  GroupComparison,
  LabelledDocument,
  Scope,
} from "@plumbline/tib-judge";
import { groupsTable, strataTable } from "./tables.js";
import { isAllRead, isExact, mayBeChance, signedPoints } from "./wording.js";

export const FOOTER =
  "This page quotes documents of the corpus. Check their terms before you publish it.";

const STRATA_SHOWN = 10;
const EXAMPLES_SHOWN = 8;
/** Characters kept on each side of a quotation, and of a text without one. */
const CONTEXT = { quoted: 160, plain: 700 };

/** The first multiple of a tenth that is not below any of these shares. */
function axisEnd(shares: readonly number[]): number {
  return Math.max(1, Math.ceil(10 * Math.max(...shares.map(Math.abs)) - 1e-9)) / 10;
}

/** Each group's rate as a chart and as a table. */
export function ratesView(by: string | null, condition: ConditionResult): Html {
  const rows = condition.groups.flatMap(({ value, corrected, ...read }) => [
    { label: String(value), ...read },
    ...(corrected ? [{ label: `${value}, corrected`, ...corrected }] : []),
  ]);
  const chart = intervalChart(
    rows.map(({ label, rate, interval95 }) => ({
      label,
      estimate: rate,
      interval: isExact(interval95) ? null : interval95,
    })),
    { domain: [0, axisEnd(rows.flatMap(({ interval95 }) => interval95))] },
  );
  return html`${chart}${table(...groupsTable(by, condition))}`;
}

/** The differences in points, each beside the other readings of it, and the strata. */
export function differencesView(condition: ConditionResult): Html {
  const { comparisons } = condition;
  const rows = comparisons.flatMap((comparison) =>
    differenceRows(comparison, isAllRead(condition)),
  );
  const chart = differencesChart(rows);
  const strata = comparisons.map((comparison) => {
    const { within, group, against } = comparison;
    if (!within?.difference) return false;
    return disclosure(
      `${group} against ${against}, by ${within.column}`,
      table(...strataTable(comparison, within, STRATA_SHOWN)),
      { open: comparisons.length === 1 },
    );
  });
  return html`${chart}${strata}`;
}

export function differencesChart(rows: readonly IntervalRow[]): Html {
  const end = axisEnd(rows.flatMap(({ estimate, interval }) => interval ?? [estimate ?? 0]));
  return intervalChart(rows, {
    domain: [-end, end],
    format: signedPoints,
    reference: { value: 0, label: "no difference" },
  });
}

function differenceRows(comparison: GroupComparison, wasAllRead: boolean): IntervalRow[] {
  const { group, against, as_sample, corrected, within } = comparison;
  const row = (label: Content, { estimate, interval95 }: Estimate): IntervalRow => ({
    label,
    estimate,
    interval: isExact(interval95) ? null : interval95,
  });
  const variant = (label: string, estimate?: Estimate | null | false): IntervalRow[] =>
    estimate ? [row(html`<span class="muted">${label}</span>`, estimate)] : [];
  return [
    row(`${group} less ${against}`, comparison),
    ...variant(
      "taking the corpus as a sample",
      (wasAllRead || mayBeChance(comparison)) && as_sample,
    ),
    ...variant("corrected by your labels", corrected),
    ...variant(`within the same ${within?.column}`, within?.difference),
  ];
}

/** The first documents of each label. The sample's order is random, so they are not picked. */
export function examplesView(
  { groups }: ConditionResult,
  documents: readonly LabelledDocument[],
): Html {
  const states = ["positive", "unknown", "negative", "unreadable"] as const;
  const lists = states.map((state) => {
    const alike = documents.filter((document) => document.state === state);
    const distinct = [...new Map(alike.map((document) => [document.text, document])).values()];
    const shown = distinct
      .slice(0, EXAMPLES_SHOWN)
      .map(
        (document) =>
          html`<div><p class="muted">${groups.length > 1 && `${groups[document.group]?.value} · `}${document.id}${"reason" in document && ` · ${document.reason}`}</p>${textBlock(inContext(document))}</div>`,
      );
    const summary = `${formatCount(alike.length)} ${state}${shown.length < alike.length ? `, of which ${shown.length} are shown` : ""}`;
    return alike.length > 0 && disclosure(summary, shown, { open: state === "positive" });
  });
  return html`${lists}`;
}

function inContext({ text, quote }: LabelledDocument): Content {
  const start = quote === "" ? -1 : text.indexOf(quote);
  if (start < 0) return excerpt(text, CONTEXT.plain);
  const end = start + quote.length;
  const [from, to] = [Math.max(0, start - CONTEXT.quoted), end + CONTEXT.quoted];
  const [before, after] = [text.slice(from, start), text.slice(end, to)];
  // A cut falls between words where the text has any.
  return [
    from > 0 ? `…${before.replace(/^\p{Cs}?\S{0,20}/u, "")}` : before,
    highlight(quote),
    to < text.length ? `${after.replace(/\S{0,20}\p{Cs}?$/u, "")}…` : after,
  ];
}

export function scopeDetails({ corpus, by, where, judge }: Scope): string[] {
  return [
    `${basename(corpus)}${by ? `, by ${by}` : ""}`,
    ...where.map((filter) => `Where ${filter}`),
    `Judge: ${judge}`,
  ];
}

/** How the documents were drawn and labelled, followed by the command's `own` facts. */
export function methodView(
  { corpus, documents, seed, notes }: Scope,
  own: [string, string][],
): Html {
  return facts([
    ["Corpus", `${basename(corpus)}, ${plural(documents, "document")} after any filter`],
    ["Sample", `Drawn at random within each group, with the seed "${seed}".`],
    [
      "Labels",
      "A model read each text with the condition. It never saw a group, an id or any other column.",
    ],
    ...own,
    ["Notes", notes.length > 0 && bullets(notes)],
  ]);
}
