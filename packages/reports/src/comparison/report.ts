import {
  formatCount,
  formatInterval,
  formatPercent,
  formatPValue,
  formatSigned,
  plural,
  status,
  styled,
  type View,
} from "@plumbline/display";
import {
  type BaselineComparison,
  exitCodeOfComparison,
  groupChanges,
  type RateChange,
  type ScoredRun,
  triesEveryCase,
} from "@plumbline/runs";
import type { Headline } from "../parts/outline.js";
import type { Result } from "../parts/report.js";
import { spaced } from "../parts/table.js";
import { commandsOn, formatCases, present, type ReportOptions } from "../parts/words.js";
import {
  type Compared,
  countChanges,
  describeChance,
  measurableChanges,
  rateChangeTable,
} from "./summary.js";

const SMALL_FALLS =
  "Smaller falls count only in the rate. A case got worse if an expectation no longer passes most of its trials, or all where it must.";

/**
 * What `compare` says of a run. `runId` is the run's ID, if the user chose it.
 *
 * @example
 * terminal.out.show(reportComparison(compareRuns(baseline, run), run).view);
 */
export function reportComparison(
  comparison: BaselineComparison,
  run: ScoredRun,
  { evaluation, runId }: ReportOptions & { runId?: string } = {},
): Result {
  const { directory, score } = run;
  const isCompared = comparison.status === "compared";
  const { headline, warnings } = comparisonLead(comparison, run);
  const accept = commandsOn(evaluation)("compare", "--accept", ...(runId ? ["--run", runId] : []));
  const mayAccept = headline.tone !== "bad" && isAcceptable(run);
  return {
    exitCode: exitCodeOfComparison(comparison),
    summary: isCompared ? `compared, ${headline.summary}` : comparison.status,
    directory,
    json: { ...comparison, verdict: score.verdict, runDirectory: directory },
    view: [
      isCompared && measurableChanges(comparison).map(rateChangeView),
      isCompared && hasSmallFalls(comparison) && { paragraph: styled("dim", SMALL_FALLS) },
      warnings.map((warning) => ({ warning })),
      { closing: { ...headline, next: mayAccept ? accept : undefined } },
    ],
  };
}

/** What a comparison comes to, and what else a reader must know of it. */
export function comparisonLead(
  comparison: BaselineComparison,
  run: ScoredRun,
  { name = "the run", mayAccept = true } = {},
): { headline: ReturnType<typeof headlineOf>; warnings: string[] } {
  const warnings = present(
    ...(comparison.status === "first-run" ? [] : comparison.notes),
    run.score.verdict === "FAIL" && `${name}'s own verdict is FAIL`,
  );
  return { headline: headlineOf(comparison, run, mayAccept), warnings };
}

/** `--accept` is not advised for a verdict or a kind of run that it refuses. */
function isAcceptable({ manifest, score: { verdict } }: ScoredRun): boolean {
  const isOrdinary = triesEveryCase(manifest) && !manifest.outputsOf && !manifest.beforeState;
  return isOrdinary && verdict !== "FAIL" && verdict !== "Invalid";
}

/** With several trials, more cases may pass less often than are said to have got worse. */
function hasSmallFalls(comparison: Compared): boolean {
  const named = groupChanges(comparison).filter(
    ({ kind, outcome }) => kind === "case" && outcome !== "improvements",
  );
  return measurableChanges(comparison).some(({ worse }) => worse > named.length);
}

function rateChangeView(change: RateChange): View {
  const { baseline, current, better, worse, interval95, moreThanNoise, p } = change;
  const points = (share: number): string => formatSigned(share * 100, 1);
  const difference = `${points(current - baseline)} points (95% interval ${formatInterval(interval95, points)})`;
  const overall = moreThanNoise
    ? status(current > baseline ? "good" : "bad", describeChance(change))
    : describeChance(change);
  return [
    { heading: `On the ${formatCases(change)} that both runs have` },
    {
      facts: [
        ["Pass rate", `was ${formatPercent(baseline)}, is ${formatPercent(current)}`],
        [
          "From",
          `${plural(worse, "case")} passing less often, and ${formatCount(better)} more often`,
        ],
        ["Change", difference],
        ["Overall", [overall, ` (sign-flip test, ${formatPValue(p)})`]],
      ],
    },
    spaced(rateChangeTable(change)),
  ];
}

function headlineOf(
  comparison: BaselineComparison,
  run: ScoredRun,
  mayAccept: boolean,
): Omit<Headline, "summary"> & { summary?: string } {
  if (comparison.status === "first-run") {
    const summary = "there is nothing to compare with yet";
    return { tone: "neutral", result: "No baseline", summary, items: [] };
  }
  if (comparison.status === "refused")
    return { tone: "warn", result: "Not comparable", items: comparison.reasons };
  const { regressions, withinNoise, undecided } = comparison;
  const changes = groupChanges(comparison);
  const summary = countChanges(changes);
  const items = changes.map(({ place, message }) => `${place}: ${message}`);
  if (regressions.length > 0) return { tone: "bad", result: "Regressed", summary, items };
  if (undecided.length > 0) {
    const how = run.score.verdict === "FAIL" ? " with --force" : "";
    const advice = `Read these answers.${mayAccept ? ` If the target is no worse, accept this run${how}.` : ""}`;
    return { tone: "warn", result: "Not comparable", summary, items: [advice, ...items] };
  }
  if (withinNoise.length === 0) return { tone: "good", result: "No regression", summary, items };
  const advice = `To tell a broken case from a flaky one, raise trials (now ${run.evaluation.trials}).`;
  return { tone: "warn", result: "May be chance", summary, items: [advice, ...items] };
}
