import {
  badge,
  bullets,
  type Content,
  callout,
  confusionMatrix,
  excerpt,
  facts,
  formatNumber,
  html,
  intervalChart,
  rowList,
  type Section,
} from "@plumbline/display";
import { sumBy } from "@plumbline/helpers";
import { testsJudge } from "@plumbline/judge-calibration";
import type { CalibrationStudy, CriterionStudy } from "@plumbline/runs";
import { type Quote, quoter } from "../parts/quote.js";
import { shownEntries } from "../parts/shown.js";
import { tableHtml } from "../parts/table.js";
import { formatRate } from "../parts/words.js";
import {
  describeLabel,
  describeLean,
  describePairs,
  judgeTable,
  labelOfCriterion,
  levelName,
  placeOf,
  quoteInput,
  quoteLabel,
  stressTable,
} from "./summary.js";

/** The judges side by side, if there are several, and a section for each. */
export function calibrationSections(study: CalibrationStudy): Section[] {
  const { comparison } = study;
  if (!comparison) return judgeSections(study);
  const table = judgeTable(comparison);
  const body = [tableHtml(table), bullets(describePairs(comparison))];
  return [{ title: table.title, body }, ...judgeSections(study)];
}

function judgeSections({ judges, gate }: CalibrationStudy): Section[] {
  const labels = judges.flatMap(({ criteria }) => criteria.flatMap(({ items }) => items));
  const texts = sumBy(
    labels,
    ({ material = {}, pair }) => (pair ? 4 : 3) + Object.keys(material).length,
  );
  const quote = quoter(texts, "the label's file");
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
      note: `How often ${name} gave a labelled ${criteria.some(({ compares }) => compares) ? "example" : "response"} its label, which it was not shown.`,
      body: [chart, criteria.map((criterion) => criterionPart(criterion, quote))],
    };
  });
}

function criterionPart(study: CriterionStudy, quote: Quote): Content {
  const { key, question, levels, items, gate, reading, causes, statistics, compares } = study;
  const nameOf = (level: number | null): string => levelName(compares, level);
  const { tone, status } = labelOfCriterion(study);
  const meaning = (level: number | null): string => {
    if (compares) return nameOf(level);
    const anchor = levels.find((one) => one.level === level)?.anchor;
    return `${level ?? "no level"}${anchor ? `: ${anchor}` : ""}`;
  };
  const tested = items.filter((item) => testsJudge(study, item));
  const examples = tested.map((item) => {
    const { expected, actual, answers, source, response, note } = item;
    const input = quoteInput(item, 60);
    const answer = compares
      ? quoteLabel(item, 60).join(", ")
      : excerpt(response.slice(0, 400), 140);
    return {
      expected: nameOf(expected),
      actual: actual === null ? null : nameOf(actual),
      title: placeOf(source),
      aside: item.correctedLevel === undefined ? undefined : `label ${describeLabel(item)}`,
      preview: input && actual !== expected ? `${input} → ${answer}` : answer,
      details: facts([
        ...shownEntries(item, quote),
        ["Label", meaning(expected)],
        [
          "After seeing the judge",
          item.correctedLevel !== undefined && meaning(item.correctedLevel),
        ],
        ["Judge", meaning(actual)],
        ["Repeats", answers.length > 1 && answers.map(nameOf).join(", ")],
        ["Judge's note", note !== "" && quote(note)],
      ]),
    };
  });
  const { selfConsistency: steady, positionConsistency: inBoth } = study;
  return [
    html`<h3>${key} ${badge(tone, status)}</h3><p class="muted">${question}</p>`,
    gate.failures.map(({ message }) => callout("bad", message)),
    facts([
      ["What to fix", causes.length > 0 && causes.map(({ message }) => html`<p>${message}</p>`)],
      ["What it shows", reading.sentences.join(" ")],
      ["Kappa", formatNumber(statistics.kappa)],
      ["Self-consistency", steady && formatRate(steady.rate, steady.interval95)],
      ["Position consistency", inBoth && formatRate(inBoth.rate, inBoth.interval95)],
      ["Leans to", describeLean(study)],
      ["Levels", !compares && levels.map(({ level }) => html`<p>${meaning(level)}</p>`)],
    ]),
    confusionMatrix(
      levels.map(({ level }) => nameOf(level)),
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
    tableHtml(stressTable(stress)),
    raised.length > 0 && rowList("raised responses", raised),
  ];
}
