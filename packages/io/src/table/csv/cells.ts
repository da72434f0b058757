import { CsvError, type Options, parse } from "csv-parse/sync";

/** In a file of one column nothing separates cells, so a comma is part of the text. */
export const NO_DELIMITER = "\0";

const DIALECT: Options = {
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

/** None, where the row cannot be read with this delimiter. */
export function cellsOf(row: string, delimiter: string): string[] {
  try {
    return parse(row, { ...DIALECT, delimiter })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}
