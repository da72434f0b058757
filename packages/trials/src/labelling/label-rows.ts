import { isDeepStrictEqual } from "node:util";
import {
  appendLabels,
  appendPairs,
  Choice,
  type Criterion,
  type Label,
  type LabelRow,
  type PairRow,
  pairIn,
  readLabels,
} from "@plumbline/contracts";
import { readJson, writeJson } from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import * as z from "zod";
import type { SampleItem } from "./sample.js";

export type NewLabel = { item: SampleItem; level: number };

export const ItemsFile = z.looseObject({ items: z.array(z.looseObject({})) });

/** The long form's one label file that is no table. */
export function holdsItems(labelFile: string | undefined): boolean {
  return labelFile === "policy/judge-calibration.json";
}

/** `file` is the name by which the evaluation knows `path`. */
export function appendRows(path: string, file: string, labels: readonly NewLabel[]): Promise<void> {
  if (labels.some(({ item }) => item.pair)) return appendPairs(path, labels.flatMap(pairRowsOf));
  if (!holdsItems(file)) return appendLabels(path, labels.map(rowOf));
  return appendItems(path, () =>
    labels.map(({ item: { criterion, row }, level }) => {
      const { rubricId, criterionId } = criterion;
      return { rubricId, criterionId, ...row, criterion: undefined, expectedLevel: level };
    }),
  );
}

/** Repeats the row of a label that was just loaded from `path`, with the level given after seeing the judge's. */
export async function appendCorrection(
  path: string,
  { key, rubricId, criterionId, compares, columns, labelFile }: Criterion,
  { example, response, drawnFrom, source }: Label,
  level: number,
): Promise<void> {
  const correction = { criterion: key, level, afterJudge: true };
  if (compares) {
    const { input, reference } = example;
    return appendPairs(path, [{ ...pairIn(example), input, reference, drawnFrom, ...correction }]);
  }
  const changed = (): never => {
    throw new UsageError(`${source.file} is being changed; try again`);
  };
  if (holdsItems(labelFile)) {
    const { input, reference } = example;
    const own = { rubricId, criterionId, response, input, reference, drawnFrom };
    const isOwn = (item: Record<string, unknown>): boolean =>
      Object.entries(own).every(([name, value]) => isDeepStrictEqual(item[name], value));
    return appendItems(path, (items) => [
      { ...(items.find(isOwn) ?? changed()), expectedLevel: level, afterJudge: true },
    ]);
  }
  const { rows } = await readLabels(path, source.file, columns);
  const { line, ...row } =
    rows.find((one) => one.line === source.line && one.response === response) ?? changed();
  return appendLabels(path, [{ ...row, ...correction }]);
}

function rowOf({ item, level }: NewLabel): LabelRow {
  return { ...item.row, level };
}

function pairRowsOf({ item: { row, pair, ties = [] }, level }: NewLabel): PairRow[] {
  const tied = ties.flatMap((item) => pairRowsOf({ item, level: Choice.tie }));
  return pair ? [...tied, { ...row, ...pair, level }] : [];
}

async function appendItems(
  path: string,
  added: (items: Record<string, unknown>[]) => object[],
): Promise<void> {
  const file = await readJson(path, ItemsFile);
  await writeJson(path, { ...file, items: [...file.items, ...added(file.items)] });
}
