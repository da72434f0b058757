import { sum } from "@plumbline/helpers";
import { ratio } from "../math/summaries.js";

/** Counts by the label's position on the scale, then the judge's. */
export type Matrix = readonly (readonly number[])[];
type Distance = (row: number, column: number) => number;

export const unequal: Distance = (row, column) => Number(row !== column);
export const squaredSteps: Distance = (row, column) => (row - column) ** 2;

function weightedSum(matrix: Matrix, weight: Distance): number {
  return sum(matrix.flatMap((counts, row) => counts.map((n, column) => n * weight(row, column))));
}

function margins(matrix: Matrix): { rows: number[]; columns: number[] } {
  const columns = (matrix[0] ?? []).map((_, column) => sum(matrix.map((row) => row[column] ?? 0)));
  return { rows: matrix.map(sum), columns };
}

function outerProduct(rows: readonly number[], columns: readonly number[]): Matrix {
  return rows.map((row) => columns.map((column) => row * column));
}

/** The mean rank of each level's items, measured from the middle rank. */
function centredRanks(totals: readonly number[]): number[] {
  return totals.map((total, level) => sum(totals.slice(0, level)) + (total - sum(totals)) / 2);
}

function oneMinus(share: number | null): number | null {
  return share === null ? null : 1 - share;
}

/** Cohen's kappa: the share of the disagreement expected by chance that did not occur. */
export function kappa(matrix: Matrix, distance: Distance): number | null {
  const { rows, columns } = margins(matrix);
  const byChance = weightedSum(outerProduct(rows, columns), distance);
  return oneMinus(ratio(sum(rows) * weightedSum(matrix, distance), byChance));
}

export type Alphas = Record<"alphaNominal" | "alphaOrdinal" | "alphaInterval", number | null>;

/** Krippendorff's alpha under the three usual metrics. Each pair of ratings is counted once. */
export function alphas(matrix: Matrix, levels: readonly number[]): Alphas {
  const { rows, columns } = margins(matrix);
  const totals = rows.map((row, level) => row + (columns[level] ?? 0));
  const alpha = (distance: Distance): number | null => {
    const byChance = weightedSum(outerProduct(totals, totals), distance);
    return oneMinus(ratio((sum(totals) - 1) * 2 * weightedSum(matrix, distance), byChance));
  };
  const over = (values: readonly number[]): Distance => {
    return (row, column) => ((values[row] ?? 0) - (values[column] ?? 0)) ** 2;
  };
  return {
    alphaNominal: alpha(unequal),
    alphaOrdinal: alpha(over(centredRanks(totals))),
    alphaInterval: alpha(over(levels)),
  };
}

/** The correlation of ranks, with ties given their mean rank. */
export function spearman(matrix: Matrix): number | null {
  const { rows, columns } = margins(matrix);
  const [x, y] = [centredRanks(rows), centredRanks(columns)];
  const moment = (of: (x: number, y: number) => number): number =>
    weightedSum(matrix, (row, column) => of(x[row] ?? 0, y[column] ?? 0));
  return ratio(
    moment((a, b) => a * b),
    Math.sqrt(moment((a) => a * a) * moment((_, b) => b * b)),
  );
}
