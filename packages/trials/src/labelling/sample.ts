import {
  type Criterion,
  digestBytes,
  fillCriterion,
  type Json,
  type LabelRow,
  type Shown,
} from "@plumbline/contracts";
import { isLabelOf, populationOf, type Run, UsageError } from "@plumbline/runs";

/** One real output to label. It holds nothing of what the judge made of it. */
export type SampleItem = {
  /** Finds the output again, and is text that no spreadsheet takes for a number or a date. */
  id: string;
  /** With the case's columns filled in. */
  criterion: Criterion;
  /** The part of the output that the criterion grades. */
  evidence: Json;
  /** Its row in the label file, but for the level. */
  row: Omit<LabelRow, "level">;
  /** Set where it has been labelled. */
  level?: number;
};

/** The first `size` outputs of a run, for each criterion, in the order of its random sample. */
export function drawSample(run: Run, criteria: readonly Criterion[], size: number): SampleItem[] {
  const { invocationId } = run.manifest;
  return criteria.flatMap((criterion) => {
    const { id: population, draws } = populationOf(run, criterion);
    return draws.slice(0, size).flatMap((draw) => {
      const output = draw.readOutput();
      if (!output) return [];
      const { id: caseId } = draw.case;
      const { evidence, shown, ...response } = output;
      const { input, reference } = shown;
      const columns = columnsFor(criterion, shown, invocationId);
      const drawnFrom = { run: invocationId, caseId, population };
      const fitting = draw.label?.fit === "stale" ? undefined : draw.label;
      // With a single case, a run's output is a sample of one, and every other output adds to it.
      const label =
        draws.length === 1
          ? criterion.labels.find((one) => isLabelOf(one, output, criterion))
          : fitting && criterion.labels[fitting.index];
      return {
        id: `${invocationId}/${digestBytes(JSON.stringify([criterion.key, caseId])).slice(-12)}`,
        criterion: fillCriterion(criterion, shown),
        evidence,
        row: { criterion: criterion.key, input, reference, columns, ...response, drawnFrom },
        level: label?.expectedLevel,
      };
    });
  });
}

/** The rubric is today's, and may name a column that it did not when the run was made. */
function columnsFor(
  { key, columns: names = [], show = [] }: Criterion,
  { columns = {} }: Shown,
  runId: string,
): LabelRow["columns"] {
  const entries = names.map((name) => {
    const text = Object.hasOwn(columns, name) ? columns[name] : undefined;
    if (text !== undefined) return [name, text];
    const need = show.includes(name) ? `showed ${name}` : `had {{${name}}}`;
    throw new UsageError(
      `run ${runId} was made before the rubric ${key} ${need}; get new outputs with \`label --collect\``,
    );
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function runIdOf(itemId: string): string {
  return itemId.split("/")[0] ?? "";
}
