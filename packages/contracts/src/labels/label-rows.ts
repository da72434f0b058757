import {
  type Columns,
  columnKey,
  InputError,
  type Problem,
  readTable,
  schemaProblems,
  type Table,
  type TableRow,
  unguardCell,
} from "@plumbline/io";
import * as z from "zod";
import { columnsOf } from "../columns/table-row.js";
import type { Columns as Cells } from "../columns/template.js";
import { asShown, type Value, ValueError } from "../columns/value.js";
import { Json, type Label, parseJsonText } from "../model/index.js";

export const Kind = z
  .string()
  .transform((kind) => kind.toLowerCase())
  .pipe(z.enum(["text", "json"]));

/** The columns that the labels of rubrics and of preferences have in common. */
export const SharedCells = z.object({
  input: Json.optional(),
  reference: z.string().optional(),
  criterion: z.string().optional(),
  inputKind: Kind.optional(),
  drawnFromRun: z.string().optional(),
  drawnFromCase: z.string().optional(),
  drawnFromPopulation: z.string().optional(),
  drawnFromResults: z.string().optional(),
  afterJudge: z.stringbool({ error: "must be yes, no or empty" }).optional(),
});
type SharedCells = z.infer<typeof SharedCells>;

type Drawn = { drawnFrom?: Label["drawnFrom"] };

type Read<Fields> = Omit<Fields, "inputKind" | `drawnFrom${string}`> & Drawn;

export type LabelRows<Row> = { rows: (Row & { line: number })[]; problems: Problem[] };

/** A kind of label file. `toRow` gives nothing for a row that it reports. */
type Form<Fields, Row> = {
  columns: Columns;
  /** Columns that may be empty, but that a JSON row may not leave out, as by misspelling one. */
  named?: string[];
  schema: z.ZodObject & z.ZodType<Fields>;
  toRow(fields: Read<Fields>, cells: Cells, report: Report): Row | undefined;
};

type Report = (message: string, column?: string) => undefined;

/** Reads the sound rows of a label file, and says what is wrong with the others. */
export async function readLabelRows<Fields extends SharedCells, Row>(
  path: string,
  name: string,
  { columns, named = [], schema, toRow }: Form<Fields, Row>,
): Promise<LabelRows<Row>> {
  let table: Table;
  try {
    table = await readTable(path, { ...columns, name, lossless: true });
  } catch (error) {
    if (error instanceof InputError) return { rows: [], problems: [...error.problems] };
    throw error;
  }
  const file: LabelRows<Row> = { rows: [], problems: [] };
  for (const row of table.rows) {
    const source = { file: name, line: row.line };
    const report: Report = (message, place) => {
      file.problems.push({ ...source, ...(place && { place }), message });
    };
    try {
      requireKeys(row, named);
      const cells = filledCells(row, table);
      const { data, error } = schema.safeParse(fieldsOf(cells, Object.keys(schema.shape)));
      if (error) file.problems.push(...schemaProblems(error, source));
      const read = data && toRow(withDraw(data as Fields), cells, report);
      if (read) file.rows.push({ line: row.line, ...read });
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      report(error.message);
    }
  }
  return file;
}

/** CSV would give data back as text, which is not how trials show it to the judge. */
export function inputKindOf(input: Json | undefined): "json" | undefined {
  return input === undefined || typeof input === "string" ? undefined : "json";
}

export function drawCells(drawnFrom: Label["drawnFrom"]): Record<string, string | undefined> {
  return {
    drawnFromRun: drawnFrom?.run,
    drawnFromCase: drawnFrom?.caseId,
    drawnFromPopulation: drawnFrom?.population,
    drawnFromResults: drawnFrom?.results,
  };
}

function requireKeys({ cells }: TableRow, names: string[]): void {
  const absent = names.find((name) => !cells.has(name));
  if (absent) throw new ValueError(`has no key ${absent}; where it is empty, write ""`);
}

function filledCells(row: TableRow, { format, delimiter }: Table): Cells {
  const filled = [...row.cells].filter(([, cell]) => cell !== "");
  const cells = new Map(
    filled.map(([name, cell]) => [name, format === "csv" ? unguardCell(String(cell)) : cell]),
  );
  return columnsOf({ ...row, cells }, delimiter);
}

/** Each as a case's cell would reach the judge, with its numbers as written. */
function fieldsOf(cells: Cells, names: string[]): Record<string, Json> {
  const fields = names.flatMap((name) => {
    const cell = cells.get(columnKey(name));
    if (cell === undefined) return [];
    if (name === "input") return [[name, inputOf(cell, cells.get(columnKey("inputKind")))]];
    return [[name, name === "level" ? cell.json : cell.text]];
  });
  return Object.fromEntries(fields);
}

function inputOf(cell: Value, kind: Value | undefined): Json {
  if (!cell.untyped || kind?.text.toLowerCase() !== "json") return asShown(cell);
  const data = parseJsonText(cell.text);
  if (data === undefined) throw new ValueError("has the inputKind json, but its input is no JSON");
  return data;
}

function withDraw<Fields extends SharedCells>(fields: Fields): Read<Fields> {
  const {
    drawnFromRun: run,
    drawnFromCase: caseId,
    drawnFromPopulation: population,
    drawnFromResults: results,
    inputKind,
    ...rest
  } = fields;
  const row = rest as Read<Fields>;
  if (run === undefined && caseId === undefined) return row;
  if (run === undefined || caseId === undefined)
    throw new ValueError("needs both drawnFromRun and drawnFromCase, or neither");
  return {
    ...row,
    drawnFrom: { run, caseId, ...(population && { population }), ...(results && { results }) },
  };
}
