import {
  bullets,
  type Content,
  formatPercent,
  html,
  intervalChart,
  type Section,
} from "@plumbline/display";
import type { VariantResult, VariantResults } from "@plumbline/runs";
import { type Table, tableHtml } from "../parts/table.js";
import { type CommandOf, titleOfExpectation } from "../parts/words.js";
import { variantTables } from "./tables.js";
import { caveatsOf, correctionsOf, formatPoints, labelOfResult } from "./wording.js";

export function variantSection(
  results: VariantResults,
  command: CommandOf,
  title = "Variants",
): Section | undefined {
  const { variants } = results;
  const [first] = variants;
  if (!first) return undefined;
  const [table, preferences] = variantTables(results).map((one) => tableHtml(one));
  const byExpectation = breakdown("Expectation", variants, ({ expectations }) =>
    expectations
      .filter((one) => !one.precondition || one.rate !== 1)
      .map((one) => [titleOfExpectation(one), one.unscored ? null : one.rate]),
  );
  const byGroup = breakdown("Group", variants, ({ groups }) =>
    groups.map((one) => [one.value ?? "(empty)", one.unscored ? null : one.passRate]),
  );
  return {
    title,
    note: `Each is held against ${first.id}, case by case. The intervals are widened so that all hold together.`,
    body: [
      table,
      differenceChart(variants),
      preferences,
      winRateChart(results),
      bullets([...correctionsOf(results), ...caveatsOf(results, command)]),
      [byExpectation, byGroup].map(
        (one) => one.rows.length > 1 && [html`<h3>${one.title}</h3>`, tableHtml(one)],
      ),
    ],
  };
}

function differenceChart(variants: VariantResult[]): Content {
  const rows = variants.flatMap(({ id, difference: one }) =>
    one
      ? {
          label: id,
          estimate: one.estimate,
          interval: one.interval95,
          tone: labelOfResult(one).tone,
        }
      : [],
  );
  const reach =
    Math.ceil(10 * Math.max(0.1, ...rows.flatMap(({ interval }) => interval.map(Math.abs)))) / 10;
  const reference = { value: 0, label: "no difference in points" };
  return (
    rows.length > 0 &&
    intervalChart(rows, { domain: [-reach, reach], format: formatPoints, reference })
  );
}

function winRateChart({ preferences }: VariantResults): Content {
  const rows = preferences.map((one) => ({
    label: `${one.variant} on ${one.id}`,
    estimate: one.winRate,
    interval: one.interval95,
    tone: labelOfResult(one).tone,
  }));
  return (
    rows.length > 0 && intervalChart(rows, { reference: { value: 0.5, label: "no preference" } })
  );
}

/** Pass rates with a column for each variant. They show where a difference lies, and test nothing. */
function breakdown(
  heading: string,
  variants: VariantResult[],
  ratesOf: (one: VariantResult) => [name: string, rate: number | null][],
): Table {
  const rates = variants.map((one) => new Map(ratesOf(one)));
  const names = new Set(rates.flatMap((own) => [...own.keys()]));
  const rows = Array.from(names, (name) => [
    name,
    ...rates.map((own) => formatPercent(own.get(name) ?? null)),
  ]);
  return {
    title: `Pass rate by ${heading.toLowerCase()}, untested`,
    columns: [heading, ...variants.map(({ id }) => id)],
    rows,
  };
}
