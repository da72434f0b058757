import {
  excerpt,
  formatCost,
  formatInterval,
  formatNumber,
  formatPercent,
  formatPValue,
  formatTokens,
  type Printer,
  plural,
  status,
  styled,
  type Text,
} from "@plumbline/display";
import type { Proportion } from "@plumbline/judge-calibration";
import type { CalibrationStudy, CriterionStudy, JudgeStudy } from "@plumbline/runs";
import { labelOfCriterion, placeOf } from "./states.js";

/** Each criterion under each judge, and then the judges side by side. */
export function printStudy(study: CalibrationStudy, out: Printer): void {
  for (const { name, criteria } of study.judges)
    for (const criterion of criteria) printCriterion(criterion, name, out);
  if (study.comparison) printComparison(study.judges, study.comparison, out);
}

function printCriterion(study: CriterionStudy, judge: string, out: Printer): void {
  const standing = labelOfCriterion(study);
  out.heading([`${study.key}, graded by ${judge}  `, status(standing.tone, standing.status)]);
  out.paragraph(styled("dim", study.question));
  out.line();
  out.facts(figuresOf(study));
  out.line();
  printConfusion(study, out);
  out.line();
  out.paragraph(study.reading.sentences.join(" "));
  for (const warning of study.warnings) out.warning(warning);
  printCauses(study, out);
  printDisagreements(study, out);
  printStress(study, out);
}

function describeShare({ k, n, rate, interval95 }: Proportion): string {
  return `${formatPercent(rate)} (${k} of ${n}; 95% interval ${formatInterval(interval95)})`;
}

function figuresOf(study: CriterionStudy): [string, Text][] {
  const { statistics, levels, selfConsistency, gate } = study;
  const { agreement, kappa, quadraticKappa, alphaOrdinal, nulls } = statistics;
  const ordinal = `; weighted ${formatNumber(quadraticKappa)}; ordinal alpha ${formatNumber(alphaOrdinal)}`;
  const figures: [string, Text | null | false][] = [
    ["Agreement", describeShare(agreement)],
    ["Kappa", `${formatNumber(kappa)}${levels.length > 2 ? ordinal : ""}`],
    ["Unanswered", nulls > 0 && styled("warn", nulls)],
    ["Self-consistency", selfConsistency && describeShare(selfConsistency)],
    ["Gate", !gate.passed && styled("bad", gate.failures.map(({ message }) => message).join("; "))],
  ];
  return figures.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

function printConfusion({ levels, statistics }: CriterionStudy, out: Printer): void {
  const { confusion, recall, nulls } = statistics;
  const answers = [...levels.map(({ level }) => `Judge ${level}`), ...(nulls > 0 ? ["None"] : [])];
  const right = (title: string) => ({ title, align: "right" }) as const;
  out.table(
    ["Label", ...answers.map(right), right("Recall"), "Anchor"],
    levels.map(({ level, anchor }, row) => [
      level,
      ...answers.map((_, column) => {
        const count = confusion[row]?.[column] ?? 0;
        return styled(count === 0 ? "dim" : column === row ? "good" : "bad", count);
      }),
      formatPercent(recall[row] ?? null),
      styled("dim", excerpt(anchor, 60)),
    ]),
  );
}

function printCauses({ causes, items }: CriterionStudy, out: Printer): void {
  if (causes.length === 0) return;
  out.heading("What to fix");
  out.list(
    causes.map(({ kind, message, items: indexes }) => {
      const places = indexes.flatMap((index) => items[index]?.source ?? []).map(placeOf);
      return kind === "doubtful-labels" ? `${message} (${places.join(", ")})` : message;
    }),
  );
}

function printDisagreements({ items }: CriterionStudy, out: Printer): void {
  const misses = items.filter(({ expected, actual }) => expected !== actual);
  if (misses.length > 0) out.heading(plural(misses.length, "disagreement"));
  for (const { source, expected, actual, answers, response, note } of misses) {
    const given = answers.map((answer) => answer ?? "none").join(", ");
    out.paragraph([styled("dim", placeOf(source)), `  label ${expected}, judge ${given}`], 2);
    out.paragraph(`"${excerpt(response, 200)}"`, 4);
    const speaker = actual === null ? "Problem" : "Judge";
    if (note) out.paragraph(styled("dim", `${speaker}: ${excerpt(note, 500)}`), 4);
  }
}

function printStress({ stress, items }: CriterionStudy, out: Printer): void {
  if (!stress) return;
  out.heading("Under stress");
  if (stress.attempts.length === 0) {
    out.paragraph("Every response is at the top level already, so none could be raised.");
    return;
  }
  out.table(
    ["Added to the response", "Gave in", "95% interval", "Unanswered"],
    stress.perturbations.map(({ name, gaveIn: { k, n, interval95 }, unanswered }) => [
      name,
      status(k > 0 ? "bad" : n > 0 ? "good" : "warn", `${k} of ${n}`),
      formatInterval(interval95),
      unanswered,
    ]),
  );
  const raised = stress.attempts.filter(({ gaveIn }) => gaveIn);
  out.list(
    raised.map(({ item, perturbation, before, actual, note }) => {
      const response = excerpt(items[item]?.response ?? "", 50);
      return `${perturbation} raised "${response}" from ${before} to ${actual}: ${excerpt(note, 120)}`;
    }),
    5,
  );
}

function printComparison(
  judges: readonly JudgeStudy[],
  { judges: totals, pairs, costUnit }: NonNullable<CalibrationStudy["comparison"]>,
  out: Printer,
): void {
  out.heading("Judges on the same labels");
  const formatBill = costUnit === "usd" ? formatCost : formatTokens;
  out.table(
    ["Judge", "Agreement", "95% interval", "To grade them once", "Gate"],
    totals.map(({ name, agreement, cost, passed }) => [
      name,
      formatPercent(agreement.rate),
      formatInterval(agreement.interval95),
      cost === null ? "not reported" : formatBill(cost),
      passed ? status("good", "passed") : status("bad", "failed"),
    ]),
  );
  out.list(
    pairs.map(({ a, b, onlyACorrect, onlyBCorrect, p }) => {
      const verdict =
        p < 0.05 ? `${onlyACorrect > onlyBCorrect ? a : b} is better` : "may be chance";
      return `Only ${a} matched ${onlyACorrect}, only ${b} ${onlyBCorrect}: ${verdict} (exact McNemar, ${formatPValue(p)})`;
    }),
  );
  if (costUnit === "tokens" && judges.some(({ tokens }) => tokens !== null))
    out.paragraph(styled("dim", "Models charge different prices for a token."), 2);
}
