import {
  appendToTable,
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
import { cellsFor, fillersIn } from "./label-columns.js";

/** One row of a label file, not yet tied to a criterion. */
export type LabelRow = {
  response: string;
  level: number;
  input?: Json;
  reference?: string;
  /** The text for each of the rubric's placeholders that the row gives. */
  columns?: Record<string, string>;
  /** A short-form rubric's name, or a key such as `R-001/RC-001`. */
  criterion?: string;
  rubricId?: string;
  criterionId?: string;
  responseKind?: "text" | "json";
  drawnFrom?: Label["drawnFrom"];
};

export type LabelFile = { rows: (LabelRow & { line: number })[]; problems: Problem[] };

export const HOW_TO_GET_LABELS =
  "write examples, or label real outputs with `tea-evaluate label --collect`";

const LEVEL_FORM = "must be a whole number, such as 0 or 1";

/** Spreadsheets and data frames write 1 as `1.0` or `1,0`. */
export const Level = z.union(
  [
    z.int(),
    z
      .string()
      .regex(/^\s*[+-]?\d{1,9}(?:[.,]00?)?\s*$/, LEVEL_FORM)
      .transform((text) => Number.parseInt(text, 10)),
  ],
  { error: ({ input }) => (input === undefined ? `is empty; it ${LEVEL_FORM}` : LEVEL_FORM) },
);

const Text = z.string();

const Kind = Text.transform((kind) => kind.toLowerCase()).pipe(z.enum(["text", "json"]));

const Row = z.object({
  response: Text.default(""),
  level: Level,
  input: Json.optional(),
  reference: Text.optional(),
  criterion: Text.optional(),
  rubricId: Text.optional(),
  criterionId: Text.optional(),
  responseKind: Kind.optional(),
  inputKind: Kind.optional(),
  drawnFromRun: Text.optional(),
  drawnFromCase: Text.optional(),
  drawnFromPopulation: Text.optional(),
});

const COLUMNS: Columns = {
  required: ["response", "level"],
  optional: Object.keys(Row.shape),
  aliases: { level: ["expectedLevel"], criterion: ["rubric"] },
};

/** Reads the sound rows of a CSV or JSONL label file, and says what is wrong with the others. */
export async function readLabels(
  path: string,
  name: string = path,
  placeholders: readonly string[] = [],
): Promise<LabelFile> {
  let table: Table;
  try {
    table = await readTable(path, { ...COLUMNS, name, lossless: true });
  } catch (error) {
    if (error instanceof InputError) return { rows: [], problems: [...error.problems] };
    throw error;
  }
  const file: LabelFile = { rows: [], problems: [] };
  for (const row of table.rows) {
    const source = { file: name, line: row.line };
    try {
      const cells = filledCells(row, table);
      const { data, error } = Row.safeParse(fieldsOf(cells));
      if (error) file.problems.push(...schemaProblems(error, source));
      if (!data || !isSound(data, source, file.problems)) continue;
      const columns = placeholders.length > 0 && { columns: fillersIn(cells, placeholders) };
      file.rows.push({ line: row.line, ...toLabelRow(data), ...columns });
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      file.problems.push({ ...source, message: error.message });
    }
  }
  return file;
}

/** Adds labels to a CSV or JSONL file in one step, and leaves what it holds as it was written. */
export function appendLabels(path: string, labels: readonly LabelRow[]): Promise<void> {
  const rows = labels.map(({ drawnFrom, columns, ...label }) => ({
    ...label,
    // CSV would give it back as text, which is not how trials show it to the judge.
    inputKind: label.input === undefined || typeof label.input === "string" ? undefined : "json",
    ...cellsFor(columns, label),
    drawnFromRun: drawnFrom?.run,
    drawnFromCase: drawnFrom?.caseId,
    drawnFromPopulation: drawnFrom?.population,
  }));
  // Two spellings of one placeholder share a column.
  const names = new Map(rows.flatMap(Object.keys).map((name) => [columnKey(name), name]));
  const named = rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, cell]) => [names.get(columnKey(name)), cell]),
    ),
  );
  return appendToTable(path, named, { ...COLUMNS, optional: [...names.values()] });
}

function filledCells(row: TableRow, { format, delimiter }: Table): Cells {
  const filled = [...row.cells].filter(([, cell]) => cell !== "");
  const cells = new Map(
    filled.map(([name, cell]) => [name, format === "csv" ? unguardCell(String(cell)) : cell]),
  );
  return columnsOf({ ...row, cells }, delimiter);
}

/** Each as a case's cell would reach the judge, with its numbers as written. */
function fieldsOf(cells: Cells): Record<string, Json> {
  const fields = Object.keys(Row.shape).flatMap((name) => {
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

function isSound(
  { response, drawnFromRun, drawnFromCase }: z.infer<typeof Row>,
  source: Pick<Problem, "file" | "line">,
  problems: Problem[],
): boolean {
  if ((drawnFromRun === undefined) !== (drawnFromCase === undefined)) {
    problems.push({ ...source, message: "needs both drawnFromRun and drawnFromCase, or neither" });
    return false;
  }
  // A target can answer nothing, and leaving that out would bias a random sample.
  if (response.trim() !== "" || drawnFromRun !== undefined) return true;
  problems.push({ ...source, place: "response", message: "is empty; give the text to grade" });
  return false;
}

function toLabelRow(cells: z.infer<typeof Row>): LabelRow {
  const {
    drawnFromRun: run,
    drawnFromCase: caseId,
    drawnFromPopulation: population,
    inputKind,
    ...row
  } = cells;
  if (run === undefined || caseId === undefined) return row;
  return { ...row, drawnFrom: { run, caseId, ...(population && { population }) } };
}
