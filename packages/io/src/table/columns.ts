import { InputError, type Problem } from "../problems.js";

/** The columns that a caller knows. Letter case, spaces, `_` and `-` in a name do not matter. */
export type Columns = {
  /** A CSV header is the first row that holds all of these; the rows above it are titles. */
  required: readonly string[];
  optional?: readonly string[];
  /** Other names that a column may go by. */
  aliases?: Readonly<Record<string, readonly string[]>>;
  /** For a required column, others from which the caller can work it out. Any one will do. */
  substitutes?: Readonly<Record<string, readonly string[]>>;
};

/** The table lacks a required column. */
export class MissingColumnsError extends InputError {
  readonly missing: readonly string[];
  /** The columns that it has. */
  readonly found: readonly string[];

  constructor(problems: Problem | readonly Problem[], missing: string[], found: string[]) {
    super(problems);
    this.missing = missing;
    this.found = found;
  }
}

/** Those of the wanted columns that are not among `names`. */
export function missingColumns(
  wanted: readonly string[],
  names: readonly string[],
  substitutes: Columns["substitutes"] = {},
): string[] {
  const keys = new Set(names.map(columnKey));
  const others = new Map(Object.entries(substitutes));
  return wanted.filter(
    (name) => ![name, ...(others.get(name) ?? [])].some((one) => keys.has(columnKey(one))),
  );
}

/** What is left of a column's name when the ways people vary it are set aside. */
export function columnKey(name: string): string {
  // Most names are their own key, and this runs for every cell.
  if (/^[a-z\d]*$/.test(name)) return name;
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/** Gives a known column the caller's spelling, and trims any other. */
export function columnNamer({
  required,
  optional = [],
  aliases = {},
}: Columns): (written: string) => string {
  const known = new Map([
    ...Object.entries(aliases).flatMap(([name, others]) =>
      others.map((other) => [columnKey(other), name] as const),
    ),
    ...[...required, ...optional].map((name) => [columnKey(name), name] as const),
  ]);
  return (written) => known.get(columnKey(written)) ?? written.trim();
}

/** The first name that stands for the same column as an earlier one. */
export function repeatedColumn(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => name !== "" && seen.size === seen.add(columnKey(name)).size);
}
