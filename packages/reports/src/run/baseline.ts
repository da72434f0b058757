import {
  type Content,
  callout,
  excerpt,
  formatCount,
  formatPercent,
  formatPValue,
  formatSigned,
  html,
  intervalChart,
  type Row,
  rowList,
  type Section,
} from "@plumbline/display";
import { errorMessage } from "@plumbline/io";
import {
  type BaselineComparison,
  compareRuns,
  groupChanges,
  type RateChange,
  type Run,
  readBaseline,
  readScoredRun,
  triesEveryCase,
} from "@plumbline/runs";
import {
  countChanges,
  describeChance,
  measurableChanges,
  OUTCOMES,
  rateChangeTable,
} from "../comparison/summary.js";
import type { Figure } from "../parts/outline.js";
import { type Table, tableHtml } from "../parts/table.js";
import { formatCases } from "../parts/words.js";

const TITLE = "Change from the baseline";

export type BaselineChange = BaselineComparison | { status: "unreadable"; reasons: string[] };

/** A change from a baseline that exists. */
export type KnownChange = Exclude<BaselineChange, { status: "first-run" }>;

/** A broken baseline is something to report; it must not cost the run its report. */
export async function changeFromBaseline(
  path: string,
  run: Run,
): Promise<BaselineChange | undefined> {
  const { score, manifest } = run;
  if (!score || !triesEveryCase(manifest)) return undefined;
  try {
    const baseline = await readBaseline(path);
    // The run as shown lacks what is held out, which a comparison needs and does not reveal.
    const { heldOutPlan, defects } = run.evaluation;
    const isPartial = baseline && (heldOutPlan || defects.some(({ heldOut }) => heldOut));
    const id = manifest.invocationId;
    return compareRuns(baseline, isPartial ? await readScoredRun(path, { id }) : { ...run, score });
  } catch (error) {
    return { status: "unreadable", reasons: errorMessage(error).split("\n") };
  }
}

export function describeChange(change: KnownChange): string {
  if (change.status !== "compared")
    return `not compared: ${excerpt(change.reasons.join("; "), 300)}`;
  const isWhole = change.notes.length === 0;
  return `${countChanges(groupChanges(change))}${isWhole ? "" : "; `compare` says what else differs"}`;
}

export function baselineFigure(change: KnownChange): Figure {
  const label = "Regressions";
  if (change.status !== "compared")
    return { label, value: "n/a", detail: "not compared with the baseline", tone: "warn" };
  const changes = groupChanges(change);
  const { length } = changes.filter(({ outcome }) => outcome === "regressions");
  const detail = `against the baseline: ${countChanges(changes)}`;
  if (length === 0 && change.undecided.length > 0)
    return { label, value: "n/a", detail, tone: "warn" };
  return { label, value: formatCount(length), detail, tone: length > 0 ? "bad" : "good" };
}

export function baselineTable(change: KnownChange): Table {
  const rows =
    change.status === "compared"
      ? [
          ...change.notes.map((note) => ["", "note", note]),
          ...groupChanges(change).map((one) => [one.place, OUTCOMES[one.outcome], one.message]),
        ]
      : [];
  return { title: TITLE, columns: ["Where", "Change", "Detail"], rows };
}

export function baselineSection(change: KnownChange): Section {
  if (change.status !== "compared")
    return { title: TITLE, body: callout("warn", describeChange(change)) };
  const rows = groupChanges(change).map(
    ({ place, outcome, message }): Row => ({
      ...OUTCOMES[outcome],
      title: place,
      preview: message,
      details: html`<p>${place}: ${message}.</p>`,
    }),
  );
  return {
    title: TITLE,
    note: `Against the accepted run ${change.baselineId}.`,
    body: [
      change.notes.map((note) => callout("warn", note)),
      rows.length > 0 ? rowList("changes", rows) : html`<p>No outcome changed.</p>`,
      measurableChanges(change).map(rateChangePart),
    ],
  };
}

export function rateChangePart(change: RateChange): Content {
  const { baseline, current, interval95, p, moreThanNoise } = change;
  const reach = Math.max(0.05, ...(interval95 ?? []).map(Math.abs));
  const tone = moreThanNoise ? (current > baseline ? "good" : "bad") : "neutral";
  return [
    html`<p>Over the ${formatCases(change)} that both runs have, the pass rate was ${formatPercent(baseline)} and is ${formatPercent(current)}: ${describeChance(change)} (${formatPValue(p)}).</p>`,
    intervalChart(
      [{ label: "Change, in points", estimate: current - baseline, interval: interval95, tone }],
      {
        domain: [-reach, reach],
        format: (share) => formatSigned(share * 100, 1),
        reference: { value: 0, label: "no change" },
      },
    ),
    tableHtml(rateChangeTable(change)),
  ];
}
