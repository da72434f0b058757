import { appendToTable, type Columns, columnKey } from "@plumbline/io";
import * as z from "zod";
import { CHOICE_NAMES, Choice, type Json, type Label, type Pair } from "../model/index.js";
import {
  drawCells,
  inputKindOf,
  type LabelRows,
  readLabelRows,
  SharedCells,
} from "./label-rows.js";

/** One row of a file of labelled pairs. `level` is a `Choice`. */
export type PairRow = Pair & {
  level: number;
  input?: Json;
  reference?: string;
  /** The preference that it is for. Left out, it is for each that names the file. */
  criterion?: string;
  drawnFrom?: Label["drawnFrom"];
  /** The choice was made after seeing the judge's, and corrects the row with the same pair. */
  afterJudge?: boolean;
};

/** A row whose `better` is as it was written. */
export type WrittenPair = Omit<PairRow, "level"> & { better?: string };

const Row = SharedCells.extend({
  first: z.string().default(""),
  second: z.string().default(""),
  better: z.string().optional(),
});

const COLUMNS: Columns = {
  required: ["input", "first", "second", "better"],
  optional: Object.keys(Row.shape),
};

const ANSWER = "(?:answer|response|output|model)?";
const SPELLINGS: [RegExp, Choice][] = [
  [new RegExp(`^${ANSWER}(?:first|1st|1(?:[.,]00?)?|a|left|a>+b)${ANSWER}$`), Choice.first],
  [new RegExp(`^${ANSWER}(?:second|2nd|2(?:[.,]00?)?|b|right|b>+a)${ANSWER}$`), Choice.second],
  [/^(?:tied?|draw|equal|same|both|neither|=|a=b|tie\(?bothbad\)?)$/, Choice.tie],
];

/** The choice that a cell of `better` stands for, where there can be no doubt. */
export function readChoice(written: string): Choice | undefined {
  // `columnKey` drops dashes, and -1 is not 1.
  if (/^\s*-/.test(written)) return undefined;
  const word = columnKey(written).replace(/\.$/, "");
  return SPELLINGS.find(([spelling]) => spelling.test(word))?.[1];
}

export function readPairs(path: string, name: string): Promise<LabelRows<WrittenPair>> {
  return readLabelRows(path, name, {
    columns: COLUMNS,
    named: ["first", "second"],
    schema: Row,
    toRow: (row) => row,
  });
}

/** Adds labelled pairs to a CSV or JSONL file in one step, and leaves what it holds as it was written. */
export function appendPairs(path: string, pairs: readonly PairRow[]): Promise<void> {
  const rows = pairs.map(({ input, first, second, level, reference, criterion, ...pair }) => ({
    input: input ?? "",
    first,
    second,
    better: CHOICE_NAMES[level],
    reference,
    criterion,
    inputKind: inputKindOf(input ?? undefined),
    afterJudge: pair.afterJudge ? "yes" : undefined,
    ...drawCells(pair.drawnFrom),
  }));
  return appendToTable(path, rows, COLUMNS);
}
