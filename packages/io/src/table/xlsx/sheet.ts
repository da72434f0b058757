import { type Cell, detached, textOf } from "../cell.js";
import { checkColumnCount, checkRowLength } from "../limits.js";
import type { Scan } from "../scan.js";
import { damaged, type XmlVisitor } from "./archive.js";
import { plainNumber } from "./numbers.js";
import { TextRuns, unescaped, type Workbook } from "./workbook.js";

/** Libraries write formulas without working them out. */
export const NO_RESULT: Cell = { type: "error", text: "=" };

/** `cells` has the text of each of the `values`. Both end at the last cell that holds anything. */
export type SheetRow = { line: number; cells: string[]; values: Cell[] };

type StoredCell = {
  column: number;
  type?: string;
  style: number;
  value?: string;
  isFormula?: boolean;
};

/** Reports each row that holds anything. */
export function rowVisitor(
  workbook: Workbook,
  scan: Scan,
  onRow: (row: SheetRow) => void,
): Required<Omit<XmlVisitor, "isDone">> {
  const { file } = scan;
  const runs = new TextRuns();
  let line = 0;
  let values: Cell[] = [];
  let length = 0;
  let cell: StoredCell = { column: -1, style: 0 };

  const addCell = (): void => {
    const value = cell.type === "inlineStr" ? runs.take() : readCell(cell, workbook);
    if (value === undefined) throw damaged(scan, `a text of row ${line} is missing`);
    if (textOf(value).trim() === "") return;
    length += textOf(value).length;
    checkColumnCount(cell.column + 1, { file, line });
    checkRowLength(length, { file, line });
    while (values.length < cell.column) values.push("");
    values[cell.column] = typeof value === "string" ? value.trim() : value;
  };

  return {
    open(tag, attribute) {
      // A row or a cell that gives no position follows the one before it.
      if (tag === "row") {
        line = Number(attribute("r") ?? line + 1);
        [values, length, cell] = [[], 0, { column: -1, style: 0 }];
      } else if (tag === "c") {
        const column = columnOf(attribute("r")) ?? cell.column + 1;
        cell = { column, type: attribute("t"), style: Number(attribute("s") ?? 0) };
      }
    },
    close(tag, text) {
      if (tag === "v") cell.value = text;
      else if (tag === "f") cell.isFormula = true;
      else if (tag === "c") addCell();
      else if (tag !== "row") runs.close(tag, text);
      else if (values.length > 0) onRow({ line, values, cells: values.map(textOf) });
    },
  };
}

function readCell(
  { type, style, value, isFormula }: StoredCell,
  workbook: Workbook,
): Cell | undefined {
  if (type === "str" && value !== undefined) return unescaped(value);
  if (!value) return isFormula ? NO_RESULT : "";
  switch (type) {
    case "s":
      return workbook.strings[Number(value)];
    case "b":
      return { type: "boolean", text: String(/^(?:1|true)$/.test(value)) };
    case "e":
      return { type: "error", text: value };
    case "d":
      return { type: "date", text: detached(value.replace(/T00:00:00(?:\.0+)?Z?$/, "")) };
    default:
      return (workbook.styles[style] ?? plainNumber)(detached(value));
  }
}

/** 27 for `AB7`. */
function columnOf(reference: string | undefined): number | undefined {
  const letters = reference?.match(/[A-Z]/g);
  return letters
    ? letters.reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1
    : undefined;
}
