import { InputError } from "@plumbline/io";
import { quoted } from "../text.js";
import { readTypedDay } from "./dates.js";
import { type ColumnOptions, readDocuments, unknownField } from "./documents.js";
import { EMPTY, type Field, narrowed } from "./field.js";
import { selectDocuments } from "./filter.js";
import { labelKey } from "./labels.js";
import { findField } from "./names.js";
import { matchValues, noSuchValue } from "./typed.js";

export type RawCorpusOptions = ColumnOptions & {
  /** The columns to read besides text and id, by header or field name. The date is `timestamp`. */
  fields?: readonly string[];
  /** More columns, which may be missing. A fault in one shows only when it is used. */
  optionalFields?: readonly string[];
  /** Filters, such as `plan != Basic; rating <= 2`. A document must pass all of them. */
  where?: readonly string[];
  signal?: AbortSignal;
};

/** The documents that have text and pass the filters, at positions from 0 in the file's order. */
export type RawCorpus = {
  file: string;
  size: number;
  /** Choices made in reading the file and the fields used so far, which the user should know of. */
  readonly notes: string[];
  /** False where ids are row numbers. */
  hasIds: boolean;
  /** The user's id, or `doc-N` for the Nth row with text, whatever the filters. */
  id(position: number): string;
  /** 16 hexadecimal digits that depend on the text alone. */
  digest(position: number): string;
  has(name: string): boolean;
  /** One of the fields that were asked for. */
  field(name: string): Field;
  /** The index in `field.values` of a value as a user typed it. A wrong one lists the right ones. */
  findValue(field: Field, typed: string): number;
  /** A date that a user typed after `flag`, as `YYYY-MM-DD`. */
  readDay(typed: string, flag: string): string;
  /** Reads the file again, so ask once for all that are needed. Fails if the file has changed. */
  texts(positions: readonly number[]): Promise<string[]>;
};

/**
 * Opens a user's export as `tib pack` reads it, without holding its texts.
 *
 * @example
 * const corpus = await openRawCorpus("tickets.csv", { fields: ["plan"], where: ["rating<=2"] });
 * const plan = corpus.field("plan");
 * const firstOnPro = plan.codes.indexOf(corpus.findValue(plan, "pro"));
 * const [text] = await corpus.texts([firstOnPro]);
 */
export async function openRawCorpus(
  file: string,
  options: RawCorpusOptions = {},
): Promise<RawCorpus> {
  const { fields = [], optionalFields = [], where = [] } = options;
  const documents = await readDocuments(file, options, [...fields, ...optionalFields, ...where]);
  const fieldFor = (typed: string): string => {
    const name = findField(typed, documents.origins);
    if (name === undefined) throw new InputError({ file, message: unknownField(typed, documents) });
    return name;
  };
  documents.check(fields.map(fieldFor));
  const selection = selectDocuments(where, documents);
  if ("message" in selection) throw new InputError({ file, place: "--where", ...selection });
  const { positions } = selection;
  const rowAt = (position: number): number => positions[position] ?? EMPTY;
  const asked = [...fields, ...optionalFields].map((typed) => findField(typed, documents.origins));
  const read = new Map<string, Field>();

  return {
    file,
    size: positions.length,
    get notes() {
      return [...documents.notes(), ...selection.notes];
    },
    hasIds: documents.idColumn !== undefined,
    id: (position) => documents.id(rowAt(position)),
    digest: (position) => documents.digest(rowAt(position)),
    texts: (wanted) => documents.texts(wanted.map(rowAt)),
    has: (typed) => findField(typed, documents.origins) !== undefined,
    field(typed) {
      const name = fieldFor(typed);
      if (!asked.includes(name))
        throw new Error(`${quoted(typed)} is not among the fields that were read`);
      const field = read.get(name) ?? narrowed(documents.column(name), positions);
      read.set(name, field);
      return field;
    },
    findValue(field, typed) {
      // Only the field itself knows the values that a caller has made, such as the months of dates.
      const found =
        field === read.get(field.name)
          ? matchValues(documents.column(field.name), typed.trim(), options)
          : field.values.filter((value) => labelKey(String(value)) === labelKey(typed.trim()));
      const [value, other] = "message" in found ? [] : found;
      const index =
        value === undefined || other !== undefined ? EMPTY : field.values.indexOf(value);
      if (index !== EMPTY) return index;
      const isUnfiltered = positions.length === documents.size;
      throw new InputError({
        file,
        place: isUnfiltered ? undefined : "in the rows that pass --where",
        ...("message" in found && isUnfiltered ? found : noSuchValue(field, typed)),
      });
    },
    readDay(typed, flag) {
      const reading = readTypedDay(typed.trim(), options.dateOrder);
      if ("message" in reading) throw new InputError({ file: flag, ...reading });
      return reading.day;
    },
  };
}
