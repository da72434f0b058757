import { appendToTable, type Columns, columnKey } from "@plumbline/io";
import * as z from "zod";
import type { Json, Label } from "../model/index.js";
import { cellsFor, fillersIn } from "./label-columns.js";
import {
  drawCells,
  inputKindOf,
  Kind,
  type LabelRows,
  readLabelRows,
  SharedCells,
} from "./label-rows.js";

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
  /** The level was given after seeing the judge's, and corrects the row with the same example. */
  afterJudge?: boolean;
  /** Why it has its level. Only a worked example's is shown to the judge. */
  note?: string;
};

export type LabelFile = LabelRows<LabelRow>;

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

const Row = z.object({
  response: Text.default(""),
  level: Level,
  ...SharedCells.shape,
  rubricId: Text.optional(),
  criterionId: Text.optional(),
  responseKind: Kind.optional(),
  note: Text.optional(),
});

const COLUMNS: Columns = {
  required: ["response", "level"],
  optional: Object.keys(Row.shape),
  aliases: { level: ["expectedLevel"], criterion: ["rubric"] },
};

/** Reads the sound rows of a CSV or JSONL label file, and says what is wrong with the others. */
export function readLabels(
  path: string,
  name: string = path,
  placeholders: readonly string[] = [],
): Promise<LabelFile> {
  return readLabelRows(path, name, {
    columns: COLUMNS,
    schema: Row,
    toRow(row, cells, report) {
      // A target can answer nothing, and leaving that out would bias a random sample.
      if (row.response.trim() === "" && !row.drawnFrom)
        return report("is empty; give the text to grade", "response");
      return placeholders.length > 0 ? { ...row, columns: fillersIn(cells, placeholders) } : row;
    },
  });
}

/** Adds labels to a CSV or JSONL file in one step, and leaves what it holds as it was written. */
export function appendLabels(path: string, labels: readonly LabelRow[]): Promise<void> {
  const rows = labels.map(({ drawnFrom, columns, ...label }) => ({
    ...label,
    afterJudge: label.afterJudge ? "yes" : undefined,
    inputKind: inputKindOf(label.input),
    ...cellsFor(columns, label),
    ...drawCells(drawnFrom),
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
