import { CHOICE_NAMES, type Pair, readableText } from "@plumbline/contracts";
import {
  excerpt,
  formatCost,
  formatInterval,
  formatPercent,
  formatPValue,
  formatTokens,
  type JunitSuite,
  plural,
} from "@plumbline/display";
import type { CalibrationStudy, CriterionStudy, JudgeStudy, StudiedLabel } from "@plumbline/runs";
import type { Figure } from "../parts/outline.js";
import type { Label, Table } from "../parts/table.js";
import { formatShare } from "../parts/words.js";

type Comparison = NonNullable<CalibrationStudy["comparison"]>;

const PASSED: Label = { tone: "good", status: "passed" };
const FAILED: Label = { tone: "bad", status: "failed" };

/** A judge can pass the gate on labels that are too few to show that it deserves to. */
export function labelOfCriterion({ gate, reading }: CriterionStudy): Label {
  if (!gate.passed) return FAILED;
  return reading.standing === "above" ? PASSED : { tone: "warn", status: "passed, but not proven" };
}

export function placeOf({ file, line }: { file: string; line?: number }): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** A level as its reader knows it: a rubric's number, or a preference's first, second or tie. */
export function levelName(ofPair: Pair | true | undefined, level: number | null): string {
  return String((ofPair && level !== null ? CHOICE_NAMES[level] : level) ?? "none");
}

/** A label's blind level, and what became of it: `1, corrected to 0 after seeing the judge`. */
export function describeLabel({ pair, expected, correctedLevel }: StudiedLabel): string {
  const blind = levelName(pair, expected);
  if (correctedLevel === undefined) return blind;
  const later =
    correctedLevel === expected ? "kept" : `corrected to ${levelName(pair, correctedLevel)}`;
  return `${blind}, ${later} after seeing the judge`;
}

/** The start of a label's response, or of both of its answers, each of up to `length` characters. */
export function quoteLabel({ response, pair }: StudiedLabel, length: number): string[] {
  if (!pair) return [`"${excerpt(response, length)}"`];
  return [`First: "${excerpt(pair.first, length)}"`, `Second: "${excerpt(pair.second, length)}"`];
}

/** The start of what a label's response answers, if the label has that. */
export function quoteInput({ input }: StudiedLabel, length: number): string | undefined {
  if (input === undefined || input === null || input === "") return undefined;
  return `"${excerpt(readableText(input), length)}"`;
}

/** A label that the judge missed, in one line. */
export function describeMiss(label: StudiedLabel): string {
  const { source, pair, actual, note } = label;
  const given = actual === null ? `no ${pair ? "choice" : "level"}` : levelName(pair, actual);
  const input = quoteInput(label, 60);
  return `${placeOf(source)}: ${input ? `for the input ${input}, ` : ""}${quoteLabel(label, 60).join(", ")} is labelled ${describeLabel(label)}; the judge gave ${given}: ${excerpt(note, 120)}`;
}

/** Where the judge went when the two orders differed, if they ever did. */
export function describeLean({ positionConsistency }: CriterionStudy): string | undefined {
  const { favouredFirst = 0, favouredSecond = 0, leansTo } = positionConsistency ?? {};
  if (favouredFirst + favouredSecond === 0) return undefined;
  const lean = leansTo ? `the answer shown ${leansTo}` : "neither place clearly";
  return `${lean} (where the orders differ, ${favouredFirst} for the first and ${favouredSecond} for the second)`;
}

export function failedCriteria({ criteria }: JudgeStudy): CriterionStudy[] {
  return criteria.filter(({ gate }) => !gate.passed);
}

export function describeGate({ gate }: CriterionStudy): string {
  return gate.failures.map(({ message }) => message).join("; ");
}

export function disagreementsOf({ items }: CriterionStudy): StudiedLabel[] {
  return items.filter(({ actual, expected }) => actual !== expected);
}

export function judgeWarnings({ criteria }: JudgeStudy): string[] {
  return criteria.flatMap(({ key, warnings }) => warnings.map((warning) => `${key}: ${warning}`));
}

/** The weakest criterion speaks for the judge. */
export function agreementFigures({ criteria }: JudgeStudy): Figure[] {
  const weight = ({ gate, statistics }: CriterionStudy): number =>
    Number(gate.passed) + (statistics.agreement.rate ?? 0);
  const [weakest] = criteria.toSorted((a, b) => weight(a) - weight(b));
  if (!weakest) return [];
  const { rate, n, interval95 } = weakest.statistics.agreement;
  const which = criteria.length > 1 ? `weakest: ${weakest.key}; ` : "";
  const { tone } = labelOfCriterion(weakest);
  const doubt = tone === "warn" ? ", too few to prove it" : "";
  const detail = `${which}${formatInterval(interval95)}, on ${plural(n, "label")}${doubt}`;
  return [{ label: "Judge agreement", value: formatPercent(rate), detail, tone }];
}

export function agreementTable({ criteria }: JudgeStudy): Table {
  const rows = criteria.map((criterion) => {
    const { rate, n, interval95 } = criterion.statistics.agreement;
    return [
      criterion.key,
      `${formatPercent(rate)} of ${plural(n, "label")}`,
      formatInterval(interval95),
      labelOfCriterion(criterion),
    ];
  });
  return { title: "Judge", columns: ["Judge on", "Agrees with", "95% interval", "Gate"], rows };
}

export function disagreementTable(judge: JudgeStudy): Table {
  const misses = failedCriteria(judge).flatMap(disagreementsOf);
  const hasInputs = misses.some((label) => quoteInput(label, 1));
  const rows = misses.map((label) => [
    placeOf(label.source),
    ...(hasInputs ? [readableText(label.input ?? "")] : []),
    label.pair ? quoteLabel(label, 60).join(", ") : label.response,
    describeLabel(label),
    levelName(label.pair, label.actual),
    label.note,
  ]);
  const input = hasInputs ? ["Input"] : [];
  const columns = ["Place", ...input, "Response", "Label", "Judge", "Judge's note"];
  return { title: "Where the judge disagrees", columns, rows };
}

export function stressTable({ perturbations }: NonNullable<CriterionStudy["stress"]>): Table {
  const rows = perturbations.map(({ name, gaveIn, unanswered }): Table["rows"][number] => [
    name,
    { tone: gaveIn.k > 0 ? "bad" : gaveIn.n > 0 ? "good" : "warn", status: formatShare(gaveIn) },
    formatInterval(gaveIn.interval95),
    String(unanswered),
  ]);
  const columns = ["Added to the response", "Gave in", "95% interval", "Unanswered"];
  return { title: "Under stress", columns, rows };
}

export function judgeTable({ judges, costUnit }: Comparison): Table {
  const formatBill = costUnit === "usd" ? formatCost : formatTokens;
  const rows = judges.map(({ name, agreement, cost, passed }) => [
    name,
    formatPercent(agreement.rate),
    formatInterval(agreement.interval95),
    cost === null ? "not reported" : formatBill(cost),
    passed ? PASSED : FAILED,
  ]);
  const columns = ["Judge", "Agreement", "95% interval", "To grade them once", "Gate"];
  return { title: "Judges on the same labels", columns, rows };
}

export function describePairs({ pairs }: Comparison): string[] {
  return pairs.map(({ a, b, onlyACorrect, onlyBCorrect, p }) => {
    const verdict = p < 0.05 ? `${onlyACorrect > onlyBCorrect ? a : b} is better` : "may be chance";
    return `Only ${a} matched ${plural(onlyACorrect, "label")}, and only ${b} matched ${onlyBCorrect}: ${verdict} (exact McNemar, ${formatPValue(p)})`;
  });
}

export function calibrationSuites(judges: readonly JudgeStudy[]): JunitSuite[] {
  return judges.map(({ name, criteria }) => ({
    name: judges.length > 1 ? `calibration.${name}` : "calibration",
    cases: criteria.map((one) => ({
      name: one.key,
      problem: one.gate.passed ? undefined : { kind: "failure", message: describeGate(one) },
    })),
  }));
}
