import {
  allLabels,
  type Criterion,
  comparable,
  digestBytes,
  fillCriterion,
  furtherVariants,
  isIdentical,
  type Json,
  type LabelRow,
  type Pair,
  pairIn,
  type Shown,
  swapChoice,
  variantIdsOf,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { isLabelOf, pairPopulationOf, populationOf, type Run, UsageError } from "@plumbline/runs";

/** One real output to label. It holds nothing of what the judge made of it. */
export type SampleItem = {
  /** Finds the output again, and is text that no spreadsheet takes for a number or a date. */
  id: string;
  /** With the case's columns filled in. */
  criterion: Criterion;
  /** As it is written, for its worked examples to fill in their own way. */
  unfilled: Criterion;
  /** The part of the output that the criterion grades. */
  evidence: Json;
  /** Set for a preference: the two answers, in the order in which they are shown. */
  pair?: Pair;
  /** The pairs of identical answers since the last item, which are saved as ties with its label. */
  ties?: SampleItem[];
  /** Its row in the label file, but for the level. */
  row: Omit<LabelRow, "level">;
  /** Set where it has been labelled. */
  level?: number;
};

/** An item, and what it is one with: the items of a case that have the same `likeness`. */
type Candidate = SampleItem & { likeness: unknown };

/**
 * A run's outputs on the first `size` cases of each criterion's random sample. No item names its
 * variant, and a case's items are shuffled.
 */
export function drawSample(run: Run, criteria: readonly Criterion[], size: number): SampleItem[] {
  return criteria.flatMap((criterion) => {
    const candidates = criterion.compares
      ? furtherVariants(run.evaluation).map(({ id }) => drawPairs(run, criterion, id, size))
      : variantIdsOf(run.evaluation).map((id) => drawOutputs(run, criterion, id, size));
    const items = (candidates[0] ?? []).flatMap((_, place) => {
      const ofCase = candidates.flatMap((ofVariant) => ofVariant[place] ?? []);
      const alike = groupBy(ofCase, ({ likeness }) => likeness);
      return [...alike.values()].flatMap(asOne).sort((a, b) => (a.id < b.id ? -1 : 1));
    });
    return withTiesFolded(items);
  });
}

/** Nobody is asked about two answers that are the same. Left out of the file, they would later look skipped. */
function withTiesFolded(items: SampleItem[]): SampleItem[] {
  const ties: SampleItem[] = [];
  return items.flatMap((item) => {
    if (!item.pair) return item;
    if (!isIdentical(item.pair)) return { ...item, ties: ties.splice(0) };
    if (item.level === undefined) ties.push(item);
    return [];
  });
}

/** What several variants answered alike is labelled once, for all of them. */
function asOne(alike: Candidate[]): SampleItem[] {
  const population = alike.map(({ row }) => row.drawnFrom?.population).join(" ");
  return alike.slice(0, 1).map(({ likeness, row, ...item }) => ({
    ...item,
    row: { ...row, drawnFrom: row.drawnFrom && { ...row.drawnFrom, population } },
  }));
}

function drawOutputs(
  run: Run,
  criterion: Criterion,
  variantId: string | undefined,
  size: number,
): (Candidate | undefined)[] {
  const { invocationId } = run.manifest;
  const { id: population, draws } = populationOf(run, criterion, variantId);
  const labels = allLabels(criterion);
  return draws.slice(0, size).map((draw) => {
    const output = draw.readOutput();
    if (!output) return undefined;
    const { id: caseId } = draw.case;
    const { evidence, shown, ...response } = output;
    const { input, reference } = shown;
    const columns = columnsFor(criterion, shown, invocationId);
    const drawnFrom = { run: invocationId, caseId, population, results: draw.readOtherResults() };
    const fitting = draw.label?.fit === "stale" ? undefined : draw.label;
    // With a single case, a run's output is a sample of one, and every other output adds to it.
    const label =
      draws.length === 1
        ? labels.find((one) => isLabelOf(one, output, criterion))
        : fitting && labels[fitting.index];
    return {
      id: itemId(run, criterion, caseId, variantId),
      criterion: fillCriterion(criterion, shown),
      unfilled: criterion,
      evidence,
      row: { criterion: criterion.key, input, reference, columns, ...response, drawnFrom },
      level: label?.expectedLevel,
      likeness: label ?? likenessOf(evidence, input, columns),
    };
  });
}

function drawPairs(
  run: Run,
  criterion: Criterion,
  variantId: string,
  size: number,
): (Candidate | undefined)[] {
  const { ids, draws } = pairPopulationOf(run, criterion, variantId);
  const labels = allLabels(criterion);
  return draws.slice(0, size).map(({ case: { id: caseId }, readPair, label: found }) => {
    const drawn = readPair()?.example;
    if (!drawn) return undefined;
    const { first, second } = pairIn(drawn);
    const likeness = likenessOf(first, second);
    const isSwapped = /[0-7]$/.test(digestBytes(caseId + likeness));
    const pair = isSwapped ? { first: second, second: first } : { first, second };
    const population = isSwapped ? ids.swapped : ids.straight;
    const drawnFrom = { run: run.manifest.invocationId, caseId, population };
    const label = found?.fit === "stale" ? undefined : found && labels[found.index];
    const { input, reference } = drawn;
    return {
      id: itemId(run, criterion, caseId, variantId),
      criterion,
      unfilled: criterion,
      evidence: pair.first,
      pair,
      row: { criterion: criterion.key, input, reference, response: pair.first, drawnFrom },
      level:
        label &&
        (found?.isSwapped === isSwapped ? label.expectedLevel : swapChoice(label.expectedLevel)),
      likeness: label ?? likeness,
    };
  });
}

function itemId(run: Run, { key }: Criterion, caseId: string, variantId?: string): string {
  const names = variantId === undefined ? [key, caseId] : [key, caseId, variantId];
  return `${run.manifest.invocationId}/${digestBytes(JSON.stringify(names)).slice(-12)}`;
}

function likenessOf(...parts: (Json | undefined)[]): string {
  return JSON.stringify(parts.map(comparable));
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
