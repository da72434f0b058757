import { columnOf, findColumn, isBlank, namesColumn } from "../columns/template.js";
import { structureIn, ValueError } from "../columns/value.js";
import { type Case, onlyPlaceholder } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import type { CaseTable } from "./column-fit.js";
import type { Entry } from "./entry.js";
import { suggest } from "./nearest.js";

const SETTINGS = { group: "groupBy", cluster: "clusterBy" } as const;

type Field = keyof typeof SETTINGS;
type Slice = { field: Field; name: string; entry: Entry; spell: Speller };

type Speller = (cell: string) => string | undefined;

/**
 * Gives the value of each cell of one column. An empty cell has none. Values that differ only in case
 * or spacing are one, spelled as it first appears: split in two, one customer would count as two
 * independent ones.
 */
export function speller(): Speller {
  const spellings = new Map<string, string>();
  return (cell) => {
    if (isBlank(cell)) return undefined;
    const text = cell.normalize().trim().replace(/\s+/g, " ");
    const key = text.toLowerCase();
    if (!spellings.has(key)) spellings.set(key, text);
    return spellings.get(key);
  };
}

/** Reads each case's values in the columns that `groupBy` and `clusterBy` name. */
export class Slices {
  readonly #slices: Slice[];

  constructor(top: Entry) {
    this.#slices = (Object.keys(SETTINGS) as Field[]).flatMap((field) => {
      const entry = top.at(SETTINGS[field]);
      if (typeof entry.raw !== "string" || isBlank(entry.raw)) return [];
      const name = onlyPlaceholder(entry.raw) ?? entry.raw.trim();
      return { field, name, entry, spell: speller() };
    });
  }

  get names(): string[] {
    return this.#slices.map(({ name }) => name);
  }

  /** Gives the names that no case fills. With one, every case would count as independent. */
  reportUnknownColumns({ rows, names }: CaseTable): string[] {
    const unknown = this.#slices.filter(({ name }) => !rows.some((row) => fills(row, name)));
    const known = names.filter((name) => name !== "expect");
    for (const { name, entry } of unknown) {
      const message = known.some((column) => namesColumn(name, column))
        ? `${name} is empty or missing in every case; name a column that holds values`
        : `no case gives the column ${name}; ${suggest(name, known, "columns")}`;
      entry.report(message, "column");
    }
    return unknown.map(({ name }) => name);
  }

  /** The row's own columns that are read here. A case need not have them. */
  columnsIn({ names, columns }: CaseRow): string[] {
    return names.filter(
      (column) =>
        this.#slices.some(({ name }) => namesColumn(name, column)) && findColumn(columns, column),
    );
  }

  valuesOf({ columns }: CaseRow): Pick<Case, Field> {
    const values: Pick<Case, Field> = {};
    for (const { field, name, spell } of this.#slices) {
      const value = columnOf(columns, name);
      if (structureIn(value)) {
        throw new ValueError(
          `${name} holds a list or an object, and ${SETTINGS[field]} needs one value; give a path, such as ${name}[0] or ${name}.id`,
        );
      }
      const text = spell(value.text);
      if (text !== undefined) values[field] = text;
    }
    return values;
  }
}

/** A cell that cannot be read is reported when its case is made. */
function fills({ columns }: CaseRow, name: string): boolean {
  try {
    return !isBlank(columnOf(columns, name).text);
  } catch (error) {
    if (error instanceof ValueError) return true;
    throw error;
  }
}
