import type { Reading } from "./header.js";
import type { TableOptions } from "./scan.js";
import { shapeOf } from "./shape.js";

/** A row above the header. A sentence may have as many commas as the header, by chance. */
export type Title = Reading & { isSentence?: boolean };

/** So many full rows are no title, whatever they hold. */
const MIN_MISPLACED_ROWS = 3;

/**
 * Where the data above a header starts, if there is any. Sorting a sheet together with its header
 * leaves rows there, which would pass for titles.
 */
export function firstMisplacedLine(
  above: Title[],
  header: Reading,
  firstRow: string[],
  { lossless }: TableOptions,
): number | undefined {
  const width = header.cells.length;
  const filled = ({ cells }: Title): number => cells.filter(Boolean).length;
  const isCommentOrLabel = ({ cells }: Title): boolean => /^#|:$/.test(cells[0] ?? "");
  const isFull = (row: Title): boolean =>
    row.cells.length <= width && filled(row) > Math.max(1, width / 2) && !isCommentOrLabel(row);
  const full = above.slice(above.findLastIndex((row) => !isFull(row)) + 1);

  const isLikeData = ({ cells, isSentence }: Title): boolean =>
    !isSentence && cells.every((cell, index) => shapeOf(cell) === shapeOf(firstRow[index] ?? ""));
  const mayBeData = (row: Title): boolean =>
    !row.isSentence && filled(row) === width && !/\d{4}-\d\d-\d\d/.test(row.cells.join());
  const isMisplaced =
    full.length >= MIN_MISPLACED_ROWS ||
    full.some(isLikeData) ||
    (lossless && full.length === above.length && full.every(mayBeData));
  return isMisplaced ? full[0]?.line : undefined;
}
