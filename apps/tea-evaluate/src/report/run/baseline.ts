import {
  type Content,
  callout,
  excerpt,
  formatPercent,
  formatPValue,
  formatSigned,
  html,
  intervalChart,
  plural,
  type Row,
  rowList,
  type Section,
  type Tone,
  table,
} from "@plumbline/display";
import type { Change } from "@plumbline/eval-quality";
import { errorMessage } from "@plumbline/io";
import {
  type BaselineComparison,
  compareRuns,
  type RateChange,
  type Run,
  readBaseline,
  readScoredRun,
} from "@plumbline/runs";
import { countChanges, EXPECTATION_COLUMNS, expectationRows } from "../../views/comparison.js";
import { wordsOfChange } from "../../views/states.js";
import type { Figure } from "../files.js";
import type { SummaryTable } from "../summary.js";

/** Undefined for a run that has no score, or only some of the cases. */
export type BaselineChange =
  BaselineComparison | { status: "unreadable"; reasons: string[] } | undefined;

type LabelledChange = { tone: Tone; status: string; place: string; how: string };

/** A broken baseline is something to report; it must not cost the run its report. */
export async function changeFromBaseline(path: string, run: Run): Promise<BaselineChange> {
  const { score, manifest } = run;
  if (!score || manifest.caseIds) return undefined;
  try {
    const baseline = await readBaseline(path);
    if (!baseline) return compareRuns(undefined, { ...run, score });
    // The run as shown lacks what is held out, which a comparison needs and does not reveal.
    const { heldOutPlan, probes } = run.evaluation;
    const isPartial = heldOutPlan !== undefined || probes.some(({ heldOut }) => heldOut);
    const id = manifest.invocationId;
    return compareRuns(baseline, isPartial ? await readScoredRun(path, { id }) : { ...run, score });
  } catch (error) {
    return { status: "unreadable", reasons: errorMessage(error).split("\n") };
  }
}

export function describeChange(change: BaselineChange): string | undefined {
  if (!change || change.status === "first-run") return undefined;
  if (change.status !== "compared")
    return `not compared: ${excerpt(change.reasons.join("; "), 300)}`;
  const isWhole = change.notes.length === 0;
  return `${countChanges(change)}${isWhole ? "" : "; `compare` says what else differs"}`;
}

export function baselineFigures(change: BaselineChange): Figure[] {
  if (!change || change.status === "first-run") return [];
  const label = "Regressions";
  if (change.status !== "compared")
    return [{ label, value: "n/a", detail: "not compared with the baseline", tone: "warn" }];
  const { regressions, improvements, undecided } = change;
  if (regressions.length === 0 && undecided.length > 0)
    return [{ label, value: "n/a", detail: countChanges(change), tone: "warn" }];
  const detail = `against the baseline${improvements.length > 0 ? `; ${improvements.length} improved` : ""}`;
  const tone = regressions.length > 0 ? "bad" : "good";
  return [{ label, value: String(regressions.length), detail, tone }];
}

export function baselineSection(change: BaselineChange): Section | undefined {
  if (!change || change.status === "first-run") return undefined;
  const title = "Change from the baseline";
  if (change.status === "unreadable")
    return { title, body: callout("warn", describeChange(change)) };
  const rows = changesOf(change).map(
    ({ tone, status, place, how }): Row => ({
      tone,
      status,
      title: place,
      preview: how,
      details: html`<p>${place}: ${how}.</p>`,
    }),
  );
  const changes = rows.length > 0 ? rowList("changes", rows) : html`<p>No outcome changed.</p>`;
  return {
    title,
    note: `Against the accepted run ${change.baselineId}.`,
    body: [
      change.notes.map((note) => callout("warn", note)),
      change.status === "refused"
        ? callout("warn", describeChange(change))
        : [changes, change.rateChanges.map(rateChangePart)],
    ],
  };
}

function rateChangePart(change: RateChange): Content {
  const { cases, baseline, current, interval95, p, moreThanNoise } = change;
  // One case has no spread to measure a change against.
  if (cases < 2) return undefined;
  const rows = expectationRows(change);
  const reach = Math.max(0.05, ...(interval95 ?? []).map(Math.abs));
  const tone = moreThanNoise ? (current > baseline ? "good" : "bad") : "neutral";
  return [
    html`<p>Over the ${plural(cases, "case")} that both runs have, the pass rate was ${formatPercent(baseline)} and is ${formatPercent(current)}: ${moreThanNoise ? "more" : "no more"} than chance could give (${formatPValue(p)}).</p>`,
    intervalChart(
      [{ label: "Change, in points", estimate: current - baseline, interval: interval95, tone }],
      {
        domain: [-reach, reach],
        format: (share) => formatSigned(share * 100, 1),
        reference: { value: 0, label: "no change" },
      },
    ),
    rows.length > 0 && table(EXPECTATION_COLUMNS, rows),
  ];
}

export function baselineTable(change: BaselineChange): SummaryTable {
  const notes = change?.status === "compared" ? change.notes : [];
  const rows = [
    ...notes.map((note) => ["", "note", note]),
    ...changesOf(change).map(({ place, status, how }) => [place, status, how]),
  ];
  return { title: "Change from the baseline", columns: ["Where", "Change", "Detail"], rows };
}

function changesOf(change: BaselineChange): LabelledChange[] {
  if (change?.status !== "compared") return [];
  const label = (changes: Change[], tone: Tone, status: string): LabelledChange[] =>
    changes.map((one) => ({ ...wordsOfChange(one), tone, status }));
  return [
    ...label(change.regressions, "bad", "regressed"),
    ...label(change.undecided, "warn", "not comparable"),
    ...label(change.withinNoise, "warn", "may be chance"),
    ...label(change.improvements, "good", "improved"),
  ];
}
