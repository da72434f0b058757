import { formatCount, formatInterval, formatPercent, type Tone } from "@plumbline/display";
import type { ConditionResult, Estimate, GroupComparison, GroupResult } from "@plumbline/tib-judge";
import { formatPoints } from "../report/difference-wording.js";

export type Verdict = { tone: Tone; result: string };

const ROUNDING = 1e-9;

/** `+14.3`, for a difference of rates. */
export function signedPoints(share: number): string {
  return formatPoints(100 * share);
}

function points(share: number): string {
  return signedPoints(Math.abs(share)).replace("+", "");
}

export function signedInterval({ interval95 }: Pick<Estimate, "interval95">): string {
  return formatInterval(interval95, signedPoints);
}

/** `98 of 400`: the positives among the documents that are positive or negative. */
export function countWords(group: {
  positives: number;
  sampled: number;
  unknown: number;
  unreadable?: number;
}): string {
  const { positives, sampled, unknown, unreadable = 0 } = group;
  return `${formatCount(positives)} of ${formatCount(sampled - unknown - unreadable)}`;
}

function rateWords(group: GroupResult): string {
  const { rate, unknown, unreadable } = group;
  const counts = [
    countWords(group),
    unknown > 0 && `${formatCount(unknown)} more unknown`,
    unreadable > 0 && `${formatCount(unreadable)} more unreadable`,
  ];
  return `${formatPercent(rate)} (${counts.filter(Boolean).join(", ")})`;
}

type Span = Estimate["interval95"];

/** Every document was read, and none is unknown. */
export function isExact([low, high]: Span): boolean {
  return high - low < ROUNDING;
}

/** An interval of no width would read as a certainty, so the one that allows for chance follows it. */
function intervalWords(
  { interval95, as_sample }: { interval95: Span; as_sample?: { interval95: Span } },
  words: (interval: Span) => string,
): string {
  if (!isExact(interval95)) return words(interval95);
  return `exact for these documents${as_sample ? `; as a sample, ${words(as_sample.interval95)}` : ""}`;
}

/** `14.3 points higher (95% interval 9.4 to 19.1)`. */
export function differenceWords(
  difference: Estimate & { as_sample?: Estimate },
  level = "95%",
): string {
  const { estimate, result, as_sample } = difference;
  if (estimate === null) return "no difference can be measured";
  const interval = intervalWords(difference, ([low, high]) => {
    if (low <= 0 && high >= 0)
      return `${level} interval ${formatInterval([low, high], signedPoints)}`;
    return `${level} interval ${formatInterval(low > 0 ? [low, high] : [high, low], points)}`;
  });
  if (!isClear(difference))
    return `no clear difference (${signedPoints(estimate)} points, ${interval})`;
  const doubt = as_sample && !isClear(as_sample) ? ", which may be chance" : "";
  return `${points(estimate)} points ${result} (${interval})${doubt}`;
}

/** `Pro 24.5%`, or `2024 at 24.5%`, where two numbers would run together. */
function beside(value: GroupResult["value"], rate: string): string {
  return `${value}${/\d$/.test(String(value)) ? " at" : ""} ${rate}`;
}

/** The answer: a sentence for each comparison, or for the rate of a lone group. */
export function answerLines({ groups, comparisons }: ConditionResult, level = "95%"): string[] {
  const named = new Map(
    groups.map((group) => [group.value, beside(group.value, rateWords(group))]),
  );
  if (comparisons.length === 0) {
    const words = (interval: Span): string => `${level} interval ${formatInterval(interval)}`;
    return groups.map((group) => `${named.get(group.value)}: ${intervalWords(group, words)}`);
  }
  return comparisons.map((one) => {
    const answer = `${named.get(one.group)}, ${named.get(one.against)}: ${differenceWords(one, level)}`;
    const doubt = withinDoubt(one);
    return doubt ? `${answer}, but ${doubt}` : answer;
  });
}

/** Why a clear difference does not hold with the same mix of strata, as where no stratum has both groups. */
export function withinDoubt(comparison: GroupComparison): string | undefined {
  const { within } = comparison;
  if (!within || !isClear(comparison)) return undefined;
  if (within.sign_flip === "clear") return `reversed within ${within.column}`;
  const isLost = isClear(comparison.as_sample) && within.as_sample?.result !== comparison.result;
  return isLost ? `not clear within ${within.column}` : undefined;
}

/** The same sentences with the annotator's errors taken out, where the user's labels allow it. */
export function correctedLines({ groups, comparisons }: ConditionResult): string[] {
  const rates = groups.flatMap(({ value, corrected }) =>
    corrected ? { value, ...corrected } : [],
  );
  const named = new Map(
    rates.map(({ value, rate }) => [value, beside(value, formatPercent(rate))]),
  );
  const lines =
    comparisons.length === 0
      ? rates.map(
          (one) => `${named.get(one.value)}: 95% interval ${formatInterval(one.interval95)}`,
        )
      : comparisons.flatMap(({ group, against, corrected }) =>
          corrected
            ? `${named.get(group)}, ${named.get(against)}: ${differenceWords(corrected)}`
            : [],
        );
  return lines.map((line) => `Corrected by your labels: ${line}`);
}

export function isClear({ result }: Estimate): boolean {
  return result !== "no-clear-difference";
}

/** It is clear for these very documents, but not if the corpus is taken as a sample. */
export function mayBeChance(comparison: GroupComparison): boolean {
  return isClear(comparison) && !isClear(comparison.as_sample);
}

export function isAllRead({ groups }: ConditionResult): boolean {
  return groups.every(({ sampled, documents }) => sampled === documents);
}

/** The answer in a few words. A difference that chance or the strata may explain says so here. */
export function verdictOf({ comparisons, result }: ConditionResult): Verdict {
  if (comparisons.length === 0) return { tone: "neutral", result: "MEASURED" };
  const clear = comparisons.filter(isClear);
  if (clear.length === 0) return { tone: "neutral", result: "NO CLEAR DIFFERENCE" };
  const found = result?.toUpperCase() ?? "GROUPS DIFFER";
  const doubts = clear.map((comparison) => {
    const { as_sample, corrected, within } = comparison;
    const inStrata = withinDoubt(comparison)?.toUpperCase();
    if (within?.sign_flip === "clear") return inStrata;
    if (!isClear(as_sample)) return "MAY BE CHANCE";
    if (corrected && !isClear(corrected)) return "NOT CLEAR WHEN CORRECTED";
    return inStrata;
  });
  return doubts.includes(undefined)
    ? { tone: "neutral", result: found }
    : { tone: "warn", result: `${found}, BUT ${doubts[0]}` };
}
