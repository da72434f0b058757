import {
  formatCost,
  formatCount,
  formatDuration,
  formatPercent,
  formatTokens,
  type View,
} from "@plumbline/display";
import type { VariantResult, VariantResults } from "@plumbline/runs";
import { spaced, type Table } from "../parts/table.js";
import { type CommandOf, formatRate } from "../parts/words.js";
import { caveatsOf, correctionsOf, formatDifference, labelOfResult } from "./wording.js";

type Cell = Table["rows"][number][number];

/** A column is left out where no variant has a value in it. */
const COLUMNS: [string, (one: VariantResult, all: VariantResult[]) => Cell | undefined][] = [
  ["Variant", ({ id }) => id],
  [
    "Cases",
    ({ cases }, all) => (all.every((one) => one.cases === cases) ? undefined : formatCount(cases)),
  ],
  ["Pass rate", ({ passRate, unscored }) => (unscored ? "n/a" : formatPercent(passRate))],
  ["Difference (95%)", ({ difference }) => difference && formatDifference(difference)],
  ["Result", ({ difference }) => difference && labelOfResult(difference)],
  ["Cost", describeCost],
  ["Latency", ({ latencyMs }) => (latencyMs === undefined ? undefined : formatDuration(latencyMs))],
];

export function variantTables(results: VariantResults): Table[] {
  return [variantTable(results), preferenceTable(results)];
}

export function variantView(results: VariantResults, command: CommandOf): View {
  const notes = [...correctionsOf(results), ...caveatsOf(results, command)];
  return [spaced(...variantTables(results)), notes.length > 0 && [{ line: "" }, { list: notes }]];
}

function variantTable({ variants }: VariantResults): Table {
  const shown = COLUMNS.filter(([, cellOf]) =>
    variants.some((one) => cellOf(one, variants) !== undefined),
  );
  const rows = variants.map((one) => shown.map(([, cellOf]) => cellOf(one, variants) ?? ""));
  // Beside a corrected difference, the rates would seem not to add up.
  const isCorrected = variants.some(({ difference }) => difference?.basis === "corrected");
  const columns = shown.map(([title]) =>
    isCorrected && title === "Pass rate" ? "Uncorrected" : title,
  );
  return { title: "Variants", columns, rows };
}

function preferenceTable({ preferences }: VariantResults): Table {
  const rows = preferences.map((one) => [
    one.id,
    one.variant,
    [one.wins, one.losses, one.ties].map(formatCount).join("-"),
    formatRate(one.winRate, one.interval95),
    labelOfResult(one),
    formatPercent(one.positionConsistency),
  ]);
  const columns = [
    "Preference",
    "Variant",
    "Won-lost-tied",
    "Win rate (95%)",
    "Result",
    "Consistent",
  ];
  return { title: "Preferences", columns, rows };
}

/** One call often costs too little to print. */
function describeCost({ costUsd, tokens }: VariantResult): string | undefined {
  if (costUsd !== undefined) return `${formatCost(1000 * costUsd)} per 1,000`;
  return tokens === undefined ? undefined : `${formatTokens(Math.round(tokens))} each`;
}
