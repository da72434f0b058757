import {
  badge,
  type Content,
  callout,
  confusionMatrix,
  excerpt,
  facts,
  formatInterval,
  formatNumber,
  formatPercent,
  html,
  intervalChart,
  type JunitSuite,
  plural,
  rowList,
  type Section,
  table,
} from "@plumbline/display";
import type { CalibrationStudy, CriterionStudy, JudgeStudy } from "@plumbline/runs";
import { labelOfCriterion, placeOf } from "../views/states.js";
import type { Figure } from "./files.js";
import { type Quote, quoter } from "./quote.js";
import type { SummaryTable } from "./summary.js";

/** The weakest criterion speaks for the judge. */
export function agreementFigures({ criteria }: JudgeStudy): Figure[] {
  const weight = ({ gate, statistics }: CriterionStudy): number =>
    Number(gate.passed) + (statistics.agreement.rate ?? 0);
  return criteria
    .toSorted((a, b) => weight(a) - weight(b))
    .slice(0, 1)
    .map((weakest) => {
      const { rate, n, interval95 } = weakest.statistics.agreement;
      const which = criteria.length > 1 ? `weakest: ${weakest.key}; ` : "";
      const { tone } = labelOfCriterion(weakest);
      const doubt = tone === "warn" ? ", too few to prove it" : "";
      return {
        label: "Judge agreement",
        value: formatPercent(rate),
        detail: `${which}${formatInterval(interval95)}, on ${plural(n, "label")}${doubt}`,
        tone,
      };
    });
}

/** A section for each judge. */
export function calibrationSections({ judges, gate }: CalibrationStudy): Section[] {
  const labels = judges.flatMap(({ criteria }) => criteria.flatMap(({ items }) => items));
  const quote = quoter(3 * labels.length, "judge-calibration.json");
  return judges.map(({ name, criteria }) => {
    const chart = intervalChart(
      criteria.map((criterion) => ({
        label: criterion.key,
        estimate: criterion.statistics.agreement.rate,
        interval: criterion.statistics.agreement.interval95,
        tone: labelOfCriterion(criterion).tone,
      })),
      { reference: { value: gate.minimumAgreement, label: "the minimum agreement" } },
    );
    return {
      title: judges.length > 1 ? `Judged by ${name}` : "Judge calibration",
      note: `How often ${name} gave a labelled response its label, which it was not shown.`,
      body: [chart, criteria.map((criterion) => criterionPart(criterion, quote))],
    };
  });
}

function criterionPart(study: CriterionStudy, quote: Quote): Content {
  const { key, question, levels, items, gate, reading, causes, statistics } = study;
  const { tone, status } = labelOfCriterion(study);
  const meaning = (level: number | null): string => {
    const anchor = levels.find((one) => one.level === level)?.anchor;
    return `${level ?? "no level"}${anchor ? `: ${anchor}` : ""}`;
  };
  const examples = items.map(({ expected, actual, answers, source, input, response, note }) => ({
    expected,
    actual,
    title: placeOf(source),
    preview: excerpt(response.slice(0, 400), 140),
    details: facts([
      ["Input", input !== undefined && quote(input)],
      ["Response", quote(response)],
      ["Label", meaning(expected)],
      ["Judge", meaning(actual)],
      ["Repeats", answers.length > 1 && answers.map((answer) => answer ?? "none").join(", ")],
      ["Judge's note", note !== "" && quote(note)],
    ]),
  }));
  const steady = study.selfConsistency;
  return [
    html`<h3>${key} ${badge(tone, status)}</h3><p class="muted">${question}</p>`,
    gate.failures.map(({ message }) => callout("bad", message)),
    facts([
      ["What to fix", causes.length > 0 && causes.map(({ message }) => html`<p>${message}</p>`)],
      ["What it shows", reading.sentences.join(" ")],
      ["Kappa", formatNumber(statistics.kappa)],
      [
        "Self-consistency",
        steady && `${formatPercent(steady.rate)} (${formatInterval(steady.interval95)})`,
      ],
      ["Levels", levels.map(({ level }) => html`<p>${meaning(level)}</p>`)],
    ]),
    confusionMatrix(
      levels.map(({ level }) => level),
      examples,
    ),
    stressPart(study, quote),
  ];
}

function stressPart({ key, stress, items }: CriterionStudy, quote: Quote): Content {
  if (!stress?.attempts.length) return undefined;
  const raised = stress.attempts
    .filter(({ gaveIn }) => gaveIn)
    .map(({ item, perturbation, before, actual, note }) => ({
      tone: "bad" as const,
      status: "gave in",
      title: perturbation,
      preview: excerpt(items[item]?.response ?? "", 140),
      aside: `${before} → ${actual}`,
      details: facts([
        ["Response", quote(items[item]?.response ?? "")],
        ["Judge's note", quote(note)],
      ]),
    }));
  return [
    html`<h3>${key} under stress</h3>`,
    table(
      ["Added to the response", "Gave in", "95% interval", "Unanswered"],
      stress.perturbations.map(({ name, gaveIn: { k, n, interval95 }, unanswered }) => [
        name,
        badge(k > 0 ? "bad" : n > 0 ? "good" : "warn", `${k} of ${n}`),
        formatInterval(interval95),
        unanswered,
      ]),
    ),
    raised.length > 0 && rowList("raised responses", raised),
  ];
}

export function calibrationSuites({ judges }: CalibrationStudy): JunitSuite[] {
  return judges.map(({ name, criteria }) => ({
    name: judges.length > 1 ? `calibration.${name}` : "calibration",
    cases: criteria.map(({ key, gate }) => {
      const message = gate.failures.map((failure) => failure.message).join("; ");
      return { name: key, problem: gate.passed ? undefined : { kind: "failure", message } };
    }),
  }));
}

/** The misses on each criterion that failed its gate. */
export function disagreementTable({ criteria }: JudgeStudy): SummaryTable {
  const rows = criteria
    .filter(({ gate }) => !gate.passed)
    .flatMap(({ items }) => items.filter(({ actual, expected }) => actual !== expected))
    .map(({ source, response, expected, actual, note }) => [
      placeOf(source),
      response,
      String(expected),
      String(actual ?? "none"),
      note,
    ]);
  const columns = ["Place", "Response", "Label", "Judge", "Judge's note"];
  return { title: "Where the judge disagrees", columns, rows };
}
