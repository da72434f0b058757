import { InputError, MissingColumnsError, type Problem } from "@plumbline/io";
import { quoted, quotedList } from "../text.js";
import type { Fault } from "./cells.js";
import { type Reading, readColumn, type Spelling } from "./column.js";
import { type Field, fieldOf, type Value } from "./field.js";
import { idFaults } from "./ids.js";
import {
  fieldOrigins,
  findField,
  mentionedIn,
  type Origins,
  type RoleColumns,
  YEAR,
} from "./names.js";
import { cellsOf, type Rows, readRows, readTexts, type Source, writtenColumn } from "./rows.js";
import { type Suggestions, suggestColumns } from "./suggest.js";

/** How to read a user's export: the column flags of `tib pack`. */
export type ColumnOptions = RoleColumns & Spelling & { sheet?: string };

/** A field, with what is needed to match a value that a user types. */
export type Column = Field &
  Pick<Reading, "notes" | "notation"> & {
    /** The cells that are not written as their value is. */
    spellings: ReadonlyMap<string, Value>;
  };

/** The rows of a user's corpus that have text. */
export type Documents = Pick<Rows, "lengths"> & {
  size: number;
  /** Of the fields that describe a document, so without its id and text. */
  origins: Origins;
  textColumn: string;
  idColumn?: string;
  spelling: Spelling;
  suggestions: Suggestions;
  id(position: number): string;
  digest(position: number): string;
  texts(positions: readonly number[]): Promise<string[]>;
  /** Reads a field of `origins` on first use, so that a fault in an unused one stops nothing. */
  column(field: string): Column;
  /** Throws one `InputError` for every cell of the ids and these fields that is not certain. */
  check(fields: readonly string[]): void;
  /** Choices made in reading the file and the columns used so far, which the user should know of. */
  notes(): string[];
};

/** Reads a user's corpus: all columns, or those that the names and filters in `wanted` speak of. */
export async function readDocuments(
  file: string,
  options: ColumnOptions & { signal?: AbortSignal },
  wanted?: readonly string[],
): Promise<Documents> {
  const source = { ...options, file };
  const isWanted = wanted ? mentionedIn(wanted, options) : (): boolean => true;
  const rows = await readRows(source, isWanted).catch((error: unknown) =>
    throwWithFlags(error, source),
  );
  const size = rows.lines.length;
  if (size === 0) throw new InputError({ file, message: "holds no row with text" });

  const all = fieldOrigins(rows.columns, options);
  const origins = new Map([...all].filter(([field]) => field !== "text" && field !== "doc_id"));
  const idColumn = all.get("doc_id");
  const ids = idColumn === undefined ? undefined : rows.ids.get(idColumn);
  const suggestions = ids && all.has("timestamp") ? {} : await suggestColumns(source, true);
  const placed = (place: string | undefined, faults: Fault[]): Problem[] =>
    faults.map((fault) => ({ file, place, ...fault }));

  const read = new Map<string, Column | Problem[]>();
  const tryColumn = (name: string): Column | Problem[] => {
    const result =
      read.get(name) ?? (name === YEAR ? yearsOf(tryColumn("timestamp")) : readField(name));
    read.set(name, result);
    return result;
  };
  const readField = (name: string): Column | Problem[] => {
    const about = { name, column: origins.get(name) ?? name };
    const written = writtenColumn(rows, about.column);
    const { indexes, hasNumbers } = written;
    const cells = cellsOf(written, rows.lines);
    // A number that the file has typed has a decimal point, whatever the texts beside it have.
    const reading = readColumn(
      about,
      cells,
      hasNumbers ? { ...options, decimalMark: "point" } : options,
    );
    if ("faults" in reading) return placed(about.column, reading.faults);
    const field = fieldOf(
      { ...about, type: reading.type },
      reading.values,
      size,
      (at) => indexes[at],
    );
    const spellings = new Map<string, Value>();
    for (const [at, text] of written.texts.entries()) {
      const value = reading.values[at] ?? null;
      if (value !== null && String(value) !== text) spellings.set(text, value);
    }
    return { ...field, spellings, notes: reading.notes, notation: reading.notation };
  };

  return {
    size,
    origins,
    textColumn: all.get("text") ?? "text",
    idColumn,
    spelling: options,
    suggestions,
    digest: (position) => rows.digests.at(position),
    lengths: rows.lengths,
    id: (position) => ids?.at(position) ?? `doc-${position + 1}`,
    texts: (positions) => readTexts(source, rows, positions),
    column(name) {
      const result = tryColumn(name);
      if (Array.isArray(result)) throw new InputError(result);
      return result;
    },
    check(fields) {
      const faults = new Set(fields.map(tryColumn).filter((result) => Array.isArray(result)));
      const problems = [placed(idColumn, ids ? idFaults(ids, rows.lines) : []), ...faults].flat();
      if (problems.length > 0) throw new InputError(problems);
    },
    notes: () => [
      ...rows.notes,
      ...[...read].flatMap(([name, result]) =>
        Array.isArray(result) ? [] : result.notes.map((note) => `${name} ${note}`),
      ),
      ...(rows.withoutText > 0 ? [`rows without text are left out: ${rows.withoutText}`] : []),
      ...(suggestions.id
        ? [`documents are numbered by row; for your own ids, give ${suggestions.id}`]
        : []),
    ],
  };
}

/** Why a name that a user typed is no field. */
export function unknownField(typed: string, documents: Documents): string {
  const { origins, textColumn, idColumn = "" } = documents;
  const others = new Map([
    ["text", textColumn],
    ...(idColumn ? [["doc_id", idColumn] as const] : []),
  ]);
  const role = findField(typed, others);
  if (role)
    return `${quoted(typed)} is the documents' ${role === "text" ? "text" : "id"}, which cannot group or filter them`;
  if (/^(?:timestamp|date|report_year)$/i.test(typed))
    return `the corpus has no dates; ${dateAdvice(documents)}`;
  return `the corpus has no field ${quoted(typed)}; it has ${quotedList([...origins.keys()], 30) || "none"}`;
}

export function dateAdvice({ suggestions }: Documents): string {
  return `name their column with ${suggestions.date ?? "--date-column"}`;
}

function yearsOf(days: Column | Problem[]): Column | Problem[] {
  if (Array.isArray(days)) return days;
  const values = days.values.map((day) => Number(String(day).slice(0, 4)));
  const about = { name: YEAR, column: YEAR, type: "number" } as const;
  const field = fieldOf(about, values, days.codes.length, (at) => days.codes[at]);
  return { ...field, spellings: new Map(), notes: [] };
}

/** Names the flags that would help, all at once, so that the second try is the last. */
async function throwWithFlags(error: unknown, source: Source): Promise<never> {
  if (!(error instanceof InputError)) throw error;
  const last = error.problems.at(-1);
  const advice =
    last?.rule === "sheet" ? "choose one with --sheet" : await textAdvice(error, source);
  if (!last || !advice) throw error;
  const advised = { ...last, message: `${last.message}; ${advice}` };
  throw new InputError(error.problems.with(-1, advised), { cause: error });
}

async function textAdvice(error: InputError, source: Source): Promise<string | undefined> {
  const lacksText = error instanceof MissingColumnsError && error.missing.includes("text");
  if (!lacksText || source.textColumn !== undefined) return undefined;
  const { text = "--text-column", id, date } = await suggestColumns(source, false);
  const others = [id, date].filter(Boolean).join(" ");
  return `or name the column with ${text}${others && `, and perhaps ${others}`}`;
}
