import { InputError } from "@plumbline/io";
import { sha256 } from "../json/write.js";
import { fieldName } from "../pack/cells.js";
import { type DateOrder, readDates } from "../pack/dates.js";
import { readDocuments } from "../pack/documents.js";
import type { DecimalMark } from "../pack/numbers.js";
import { quoted, quotedList } from "../text.js";
import { EMPTY, type Field, type Value } from "./field.js";

/** How to read a user's export: the column flags of `tib pack`. */
export type ColumnOptions = {
  textColumn?: string;
  idColumn?: string;
  dateColumn?: string;
  entityColumn?: string;
  ratingColumn?: string;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  sheet?: string;
};

export type RawCorpusOptions = ColumnOptions & {
  /** The columns to read besides text and id, by header or field name. The date is `timestamp`. */
  fields?: readonly string[];
  /** Filters, such as `plan != Basic; rating <= 2`. A document must pass all of them. */
  where?: readonly string[];
  signal?: AbortSignal;
};

/** The documents that have text and pass the filters, at positions from 0 in the file's order. */
export type RawCorpus = {
  file: string;
  size: number;
  /** Choices made in reading, which the user should know of. */
  notes: string[];
  /** The user's id, or `doc-N` for the Nth row with text, whatever the filters. */
  id(position: number): string;
  /** 16 hexadecimal digits that depend on the text alone. */
  digest(position: number): string;
  /** One of the `fields` that were asked for. */
  field(name: string): Field;
  /** The index in `field.values` of a value as a user typed it. A wrong one lists the right ones. */
  findValue(field: Field, typed: string): number;
  /** A date that a user typed after `flag`, as `YYYY-MM-DD`. */
  readDay(typed: string, flag: string): string;
  /** Reads the file again, so ask once for all that are needed. Fails if the file has changed. */
  texts(positions: readonly number[]): Promise<string[]>;
};

export async function openRawCorpus(file: string, options: RawCorpusOptions): Promise<RawCorpus> {
  const { ids, texts, metadata, origins, notes } = await readDocuments(file, {
    ...options,
    columns: { text: options.textColumn, doc_id: options.idColumn, timestamp: options.dateColumn },
  });
  const named = (typed: string): string => {
    const [name] =
      [...origins].find((both) => both.map(fieldName).includes(fieldName(typed))) ?? [];
    if (name) return name;
    throw new InputError({ file, message: `has no column ${quoted(typed)}` });
  };
  const kept = [...ids.keys()].filter((at) =>
    (options.where ?? []).every((filter) => {
      const [name = "", value] = filter.split("=");
      return String(metadata.get(named(name))?.[at]) === value;
    }),
  );
  const text = (position: number): string => texts[kept[position] ?? -1] ?? "";
  return {
    file,
    size: kept.length,
    notes,
    id: (position) => ids[kept[position] ?? -1] ?? "",
    digest: (position) => sha256(Buffer.from(text(position))).slice(0, 16),
    texts: async (positions) => positions.map(text),
    field(typed) {
      const name = named(typed);
      const cells = kept.map((at) => metadata.get(name)?.[at] as Value | null);
      const values = [...new Set(cells)].filter((value) => value !== null);
      const codes = Int32Array.from(cells, (cell) =>
        cell === null ? EMPTY : values.indexOf(cell),
      );
      const counts = values.map((value) => cells.filter((cell) => cell === value).length);
      const type =
        name === "timestamp" ? "date" : typeof values[0] === "number" ? "number" : "label";
      return { name, column: origins.get(name) ?? name, type, values, counts, codes };
    },
    findValue({ column, values, counts }, typed) {
      const at = values.findIndex((value) => String(value).toLowerCase() === typed.toLowerCase());
      if (at >= 0) return at;
      const held = quotedList(values.map((value, index) => `${value} (${counts[index]})`));
      throw new InputError({ file, place: column, message: `has no ${typed}; it holds ${held}` });
    },
    readDay(typed, flag) {
      const reading = readDates([{ line: 0, text: typed }], options.dateOrder);
      if ("values" in reading) return String(reading.values[0]);
      throw new InputError({ file: flag, message: reading.faults[0]?.message ?? "" });
    },
  };
}
