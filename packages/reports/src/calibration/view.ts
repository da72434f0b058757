import {
  excerpt,
  type Facts,
  formatInterval,
  formatNumber,
  formatPercent,
  numeric,
  plural,
  status,
  styled,
  type Text,
  type View,
} from "@plumbline/display";
import type { Proportion } from "@plumbline/judge-calibration";
import type { CalibrationStudy, CriterionStudy } from "@plumbline/runs";
import { tableView } from "../parts/table.js";
import { formatShare } from "../parts/words.js";
import {
  describeGate,
  describeLabel,
  describeLean,
  describePairs,
  disagreementsOf,
  judgeTable,
  labelOfCriterion,
  levelName,
  placeOf,
  quoteInput,
  quoteLabel,
  stressTable,
} from "./summary.js";

const GAP = { line: "" };

/** A level that is edited in place would count as blind, and flatter the judge. */
export const HOW_TO_CORRECT: View = [
  GAP,
  {
    paragraph: styled(
      "dim",
      "If a label is wrong, repeat its row, corrected, with yes in a column afterJudge. Edited in place, it would count as given blind.",
    ),
  },
];

/** Each criterion under each judge, and then the judges side by side. */
export function studyView({ judges, comparison }: CalibrationStudy): View {
  const each = judges.map(({ name, criteria }) => criteria.map((one) => criterionView(one, name)));
  if (!comparison) return each;
  const table = judgeTable(comparison);
  const countsTokens =
    comparison.costUnit === "tokens" && judges.some((one) => one.tokens !== null);
  const caveat = styled("dim", "Models charge different prices for a token.");
  return [
    each,
    { heading: table.title },
    tableView(table),
    { list: describePairs(comparison) },
    countsTokens && { paragraph: caveat, indent: 2 },
  ];
}

function criterionView(study: CriterionStudy, judge: string): View {
  const standing = labelOfCriterion(study);
  return [
    { heading: [`${study.key}, graded by ${judge}  `, status(standing.tone, standing.status)] },
    { paragraph: styled("dim", study.question) },
    GAP,
    { facts: factsOf(study) },
    GAP,
    confusionView(study),
    GAP,
    { paragraph: study.reading.sentences.join(" ") },
    causesView(study),
    disagreementsView(study),
    stressView(study),
  ];
}

function describeShare(share: Proportion): string {
  return `${formatPercent(share.rate)} (${formatShare(share)}; 95% interval ${formatInterval(share.interval95)})`;
}

function factsOf(study: CriterionStudy): Facts {
  const { statistics, levels, compares, selfConsistency, positionConsistency, gate } = study;
  const { agreement, kappa, quadraticKappa, alphaOrdinal, nulls } = statistics;
  const ordinal = `; weighted ${formatNumber(quadraticKappa)}; ordinal alpha ${formatNumber(alphaOrdinal)}`;
  const figures: [string, Text | null | false | undefined][] = [
    ["Agreement", describeShare(agreement)],
    ["Kappa", `${formatNumber(kappa)}${levels.length > 2 && !compares ? ordinal : ""}`],
    ["Unanswered", nulls > 0 && styled("warn", nulls)],
    ["Self-consistency", selfConsistency && describeShare(selfConsistency)],
    ["Position consistency", positionConsistency && describeShare(positionConsistency)],
    ["Leans to", describeLean(study)],
    ["Gate", !gate.passed && styled("bad", describeGate(study))],
  ];
  return figures.flatMap(([label, value]) => (value ? [[label, value] as const] : []));
}

function confusionView({ levels, statistics, compares }: CriterionStudy): View {
  const { confusion, recall, nulls } = statistics;
  const answers = [
    ...levels.map(({ level }) => `Judge ${levelName(compares, level)}`),
    ...(nulls > 0 ? ["None"] : []),
  ];
  const rows = levels.map(({ level, anchor }, row) => [
    levelName(compares, level),
    ...answers.map((_, column) => {
      const count = confusion[row]?.[column] ?? 0;
      return styled(count === 0 ? "dim" : column === row ? "good" : "bad", count);
    }),
    formatPercent(recall[row] ?? null),
    styled("dim", excerpt(anchor, 60)),
  ]);
  return {
    table: [["Label", ...numeric(...answers, "Recall"), compares ? "Meaning" : "Anchor"], rows],
  };
}

function causesView({ causes, items }: CriterionStudy): View {
  const list = causes.map((cause) => {
    const places = cause.items.flatMap((index) => items[index]?.source ?? []).map(placeOf);
    const isOfLabels =
      cause.kind === "doubtful-labels" || (cause.kind === "scattered" && cause.borderline);
    return isOfLabels ? `${cause.message} (${places.join(", ")})` : cause.message;
  });
  return list.length > 0 && [{ heading: "What to fix" }, { list }];
}

function disagreementsView(study: CriterionStudy): View {
  const each = disagreementsOf(study).map((label): View => {
    const { source, actual, answers, pair, note } = label;
    const given = answers.map((answer) => levelName(pair, answer)).join(", ");
    const grades = [
      styled("dim", placeOf(source)),
      `  label ${describeLabel(label)}${label.correctedLevel === undefined ? "," : ";"} judge ${given}`,
    ];
    const remark = `${actual === null ? "Problem" : "Judge"}: ${excerpt(note, pair ? 1200 : 500)}`;
    const input = quoteInput(label, 200);
    return [
      { paragraph: grades, indent: 2 },
      !!input && { paragraph: `Input: ${input}`, indent: 4 },
      quoteLabel(label, 200).map((quote) => ({
        paragraph: input && !pair ? `Response: ${quote}` : quote,
        indent: 4,
      })),
      note !== "" && { paragraph: styled("dim", remark), indent: 4 },
    ];
  });
  return (
    each.length > 0 && [{ heading: plural(each.length, "disagreement") }, each, HOW_TO_CORRECT]
  );
}

function stressView({ stress, items }: CriterionStudy): View {
  if (!stress) return undefined;
  const table = stressTable(stress);
  const raised = stress.attempts
    .filter(({ gaveIn }) => gaveIn)
    .map(({ item, perturbation, before, actual, note }) => {
      const response = excerpt(items[item]?.response ?? "", 50);
      return `${perturbation} raised "${response}" from ${before} to ${actual}: ${excerpt(note, 120)}`;
    });
  return [
    { heading: table.title },
    stress.attempts.length > 0
      ? [tableView(table), { list: raised, limit: 5 }]
      : { paragraph: "Every response is at the top level already, so none could be raised." },
  ];
}
