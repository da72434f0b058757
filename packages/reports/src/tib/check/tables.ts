import {
  formatCount,
  formatInterval,
  formatPercent,
  numeric,
  type Table,
} from "@plumbline/display";
import type { ConditionResult, GroupComparison, WithinStrata } from "@plumbline/tib-judge";
import { stratumName } from "./caveats.js";
import { countWords, isExact, signedInterval, signedPoints } from "./wording.js";

export function groupsTable(by: string | null, { groups }: ConditionResult): Table {
  const keys = ["documents", "sampled", "positives", "unknown", "unreadable"] as const;
  const shown = keys.filter((key) => key !== "unreadable" || groups.some((one) => one[key] > 0));
  const titles = shown.map((key) => key.replace(/^./, (letter) => letter.toUpperCase()));
  return [
    [by ?? "", ...numeric(...titles, "Rate", "95% interval")],
    groups.map((group) => [
      String(group.value),
      ...shown.map((key) => formatCount(group[key])),
      formatPercent(group.rate),
      isExact(group.interval95) ? "all read" : formatInterval(group.interval95),
    ]),
  ];
}

/** The heaviest strata, and every one in which the difference is reversed. */
export function strataTable(
  { group, against }: GroupComparison,
  { column, strata }: WithinStrata,
  most: number,
): Table {
  const shown = strata.filter(({ reversed }, at) => reversed || at < most);
  const hidden = strata.length - shown.length;
  const rows = shown.map((one) => [
    `${stratumName(one.value)}${one.reversed ? " (reversed)" : ""}`,
    countWords(one.group),
    countWords(one.against),
    one.estimate === null ? "n/a" : signedPoints(one.estimate),
    signedInterval(one),
  ]);
  return [
    [column, ...numeric(String(group), String(against), "Points", "95% interval")],
    hidden > 0 ? [...rows, [`and ${formatCount(hidden)} more`, "", "", "", ""]] : rows,
  ];
}
