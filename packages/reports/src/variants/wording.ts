import {
  formatInterval,
  formatList,
  formatPercent,
  formatSigned,
  plural,
} from "@plumbline/display";
import { groupBy } from "@plumbline/helpers";
import { MIN_LABELLED_PAIRS } from "@plumbline/judge-calibration";
import type { Difference, VariantResult, VariantResults } from "@plumbline/runs";
import type { Label } from "../parts/table.js";
import { type CommandOf, present, titleOfExpectation } from "../parts/words.js";

/** One comparison, by pass rate or by a preference. */
type Outcome = Omit<Difference, "estimate" | "asJudged"> & { variant: string; measure: string };

const PASS_RATE = "pass rate";
const MOST_NAMES = 6;
const FEW_CLUSTERS = 40;
const BASES = { checks: "", "as-judged": " (as judged)", corrected: " (corrected by your labels)" };

/** `+10.5`, in points of a pass rate. */
export function formatPoints(change: number): string {
  return formatSigned(100 * change, 1);
}

export function formatDifference({
  estimate,
  interval95,
}: Pick<Difference, "estimate" | "interval95">): string {
  return `${formatPoints(estimate)} (${formatInterval(interval95, formatPoints)})`;
}

export function labelOfResult({
  result,
  withinMargin,
}: Pick<Difference, "result" | "withinMargin">): Label {
  if (result !== "no-clear-difference")
    return { tone: result === "better" ? "good" : "bad", status: result };
  return { tone: "neutral", status: withinMargin ? "within the margin" : "no clear difference" };
}

/** `On pass rate, terse is better than current, and large shows no clear difference from it.` */
export function sentenceOf(results: VariantResults): string | undefined {
  const [first] = results.variants;
  if (!first) return undefined;
  const parts = Array.from(
    groupBy(outcomesOf(results), ({ measure }) => measure),
    ([measure, all]) => {
      const bases = new Set(all.map(({ basis }) => basis));
      const [basis = "checks"] = bases.has("as-judged") ? (["as-judged"] as const) : bases;
      return `on ${measure}${BASES[basis]}, ${clausesOf(all, first.id).join(", and ")}`;
    },
  );
  return `O${parts.join("; ").slice(1)}.`;
}

function clausesOf(outcomes: Outcome[], firstId: string): string[] {
  const rank = ({ result }: Outcome): number =>
    ["better", "worse", "no-clear-difference"].indexOf(result);
  const alike = groupBy(
    outcomes.toSorted((a, b) => rank(a) - rank(b)),
    (one) => labelOfResult(one).status,
  );
  return Array.from(alike, ([status, some]) => {
    const [names, [one]] = [formatNames(some.map(({ variant }) => variant)), some];
    const [is, shows] = some.length > 1 ? ["are", "show"] : ["is", "shows"];
    if (one?.result !== "no-clear-difference") return `${names} ${is} ${status} than ${firstId}`;
    return one.withinMargin
      ? `${names} ${is} within ${formatPoints(one.withinMargin).slice(1)} points of ${firstId}`
      : `${names} ${shows} ${status} from ${firstId}`;
  });
}

function formatNames(names: string[]): string {
  const list = formatList(names, MOST_NAMES);
  return names.length > MOST_NAMES ? list : list.replace(/, (?=[^,]*$)/, " and ");
}

/** What a reader must know before acting on the results. */
export function caveatsOf(results: VariantResults, command: CommandOf): string[] {
  const [first, ...others] = results.variants;
  if (!first) return [];
  const outcomes = outcomesOf(results);
  const better = groupBy(
    outcomes.filter(({ result }) => result === "better"),
    ({ measure }) => measure,
  );
  const way =
    command("label") &&
    ` \`${command("label")}\` draws them, and \`calibrate\` applies them to the latest run.`;
  return present(
    ...others.flatMap((one) => ownFaults(one, first)),
    outcomes.some(({ result }) => result === "no-clear-difference") && fewClusters(first),
    [...better.values()].some(({ length }) => length > 1) &&
      "Each variant is held against the first alone. To compare two others, put one of them first.",
    outcomes.some(({ basis }) => basis === "as-judged") &&
      `A judge can favour one variant, such as the wordier. Labels on ${MIN_LABELLED_PAIRS} or more random cases correct for that.${way}`,
    ...outcomes.flatMap((one) =>
      remarksOn(one).map((remark) => `${one.variant}, on ${one.measure}: ${remark}`),
    ),
  );
}

/** A higher pass rate may hide a leak, or a miss of an expectation's own minimum. */
function ownFaults(own: VariantResult, first: VariantResult): string[] {
  const missedBy = ({ expectations }: VariantResult): VariantResult["expectations"] =>
    expectations.filter(({ meetsMinimum }) => meetsMinimum === false);
  const known = new Set(missedBy(first).map(({ expectationId }) => expectationId));
  const missed = missedBy(own).filter(({ expectationId }) => !known.has(expectationId));
  if (missed.length > 0) {
    const names = formatList(
      missed.map((one) => titleOfExpectation(one)),
      MOST_NAMES,
    );
    return [`${own.id} misses a minimum that ${first.id} meets: ${names}.`];
  }
  const isNews = first.verdict !== "FAIL" && own.difference?.result !== "worse";
  return present(
    isNews &&
      own.verdict === "FAIL" &&
      `By itself ${own.id} would FAIL${own.reasons[0] ? `: ${own.reasons[0]}` : "."}`,
  );
}

/** One cluster that the cases lack could undo a smaller difference, however many cases there are. */
function fewClusters({ clusters }: VariantResult): string | false {
  return (
    clusters !== undefined &&
    clusters < FEW_CLUSTERS &&
    `${plural(clusters, "cluster")} can only show a large difference. More clusters help, and more cases in each do not.`
  );
}

function remarksOn({ labels, whyUncorrected, unscored }: Outcome): string[] {
  return present(
    whyUncorrected && `the labels correct nothing, since ${whyUncorrected}.`,
    !!unscored &&
      `${plural(unscored, "case")} could not be scored. The interval holds however they would have gone.`,
    !!labels?.uncorrected.length &&
      `${formatList(labels.uncorrected, MOST_NAMES)} has too few labels, and counts as judged.`,
    !!labels?.skipped &&
      `the labels skip ${plural(labels.skipped, "case")}, which biases the correction if those were the hard ones.`,
    !!labels?.tuned &&
      `the difference leaves out ${plural(labels.tuned, "case")} that the judge was tuned on.`,
    labels?.isOutdated &&
      "the labels are of an earlier run of the same files. If a model behind it has changed since, label again.",
  );
}

/** What the labels did to each comparison. */
export function correctionsOf({ variants, preferences }: VariantResults): string[] {
  const describe = (
    name: string,
    { labels }: Pick<Difference, "labels">,
    before?: string,
  ): string[] =>
    labels
      ? [
          `${name} is corrected by the labels of ${plural(labels.cases, "case")}${before ? `; as judged it is ${before}` : ""}.`,
        ]
      : [];
  return [
    ...variants.flatMap(({ id, difference: one }) =>
      one
        ? describe(`The difference of ${id}`, one, one.asJudged && formatDifference(one.asJudged))
        : [],
    ),
    ...preferences.flatMap((one) =>
      describe(
        `The win rate of ${one.variant} on ${one.id}`,
        one,
        one.asJudged && formatPercent(one.asJudged.winRate),
      ),
    ),
  ];
}

function outcomesOf({ variants, preferences }: VariantResults): Outcome[] {
  return [
    ...variants.flatMap(({ id, difference }) =>
      difference ? { ...difference, variant: id, measure: PASS_RATE } : [],
    ),
    ...preferences.map((one) => ({ ...one, measure: one.id })),
  ];
}
