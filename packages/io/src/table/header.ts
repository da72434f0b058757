import { type Columns, columnNamer, MissingColumnsError, missingColumns } from "./columns.js";
import type { Scan } from "./scan.js";

export const MAX_HEADER_LINE = 50;

/** One way to read a row. A line of text has one for each delimiter. */
export type Reading = { line: number; delimiter?: string; cells: string[] };

type Candidate<T> = T & {
  missing: string[];
  /** How many of the optional columns it names. */
  optional: number;
};

/**
 * The first row that holds the required columns, with known ones in the caller's spelling. Those
 * above it are titles.
 */
export function findHeader<T extends Reading>(readings: T[], scan: Scan): T {
  const { file, required } = scan;
  const candidates = candidatesAmong(readings, scan);
  const byMerit = (a: Candidate<T>, b: Candidate<T>): number =>
    a.missing.length - b.missing.length ||
    // A title such as "Input" is no header where another row names more of the columns.
    b.optional - a.optional ||
    a.line - b.line ||
    b.cells.length - a.cells.length;
  const isWhole = ({ cells, missing, optional }: Candidate<T>): boolean =>
    missing.length === 0 && required.length + optional > 0 && cells.filter(Boolean).length > 1;
  // Below a row of several columns, all is data, whatever its cells say. A title has a gap below it.
  const hasRowBelow = ({ line, delimiter }: Reading): boolean =>
    candidates.some((one) => one.line === line + 1 && one.delimiter === delimiter);
  const last = candidates.find((one) => isWhole(one) && hasRowBelow(one))?.line ?? MAX_HEADER_LINE;
  const [best] = candidates.filter(({ line }) => line <= last).sort(byMerit);
  if (best?.missing.length === 0) return best;

  const needed = `it needs a header row that names ${required.join(", ") || "its columns"}`;
  if (best === undefined) {
    throw new MissingColumnsError({ file, message: `is empty; ${needed}` }, [...required], []);
  }
  const { line, cells, missing } = best;
  const found = cells.filter(Boolean);
  const message = `has no column ${missing.join(", ")} (this row holds: ${found.join(", ").slice(0, 200)}); ${needed}`;
  throw new MissingColumnsError({ file, line, message }, missing, found);
}

function candidatesAmong<T extends Reading>(readings: T[], columns: Columns): Candidate<T>[] {
  const { required, optional = [], substitutes } = columns;
  const nameOf = columnNamer(columns);
  return readings.flatMap((reading) => {
    const cells = reading.cells.map(nameOf);
    if (!cells.some(Boolean)) return [];
    const named = optional.length - missingColumns(optional, cells).length;
    return {
      ...reading,
      cells,
      missing: missingColumns(required, cells, substitutes),
      optional: named,
    };
  });
}
