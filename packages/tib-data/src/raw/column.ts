import { quoted } from "../text.js";
import {
  type Cell,
  type Fault,
  type Faults,
  meansNothing,
  rowCount,
  spreadOverCells,
} from "./cells.js";
import { type DateOrder, readDates } from "./dates.js";
import type { Field, Value } from "./field.js";
import { type HeaderKind, headerKind } from "./headers.js";
import { readLabels } from "./labels.js";
import { bareAmounts, type DecimalMark, isNumber, type Notation, readNumbers } from "./numbers.js";

export type Spelling = { dateOrder?: DateOrder; decimalMark?: DecimalMark };

export type Reading = {
  type: Field["type"];
  /** For each cell; null where it says that there is no value. */
  values: (Value | null)[];
  notes: string[];
  notation?: Notation;
};

const MOSTLY = 0.8;
/** A column with more distinct numbers than this measures something. */
const FEW_VALUES = 20;

/** Gives a column one type, and one spelling for each value. */
export function readColumn(
  { name, column }: Pick<Field, "name" | "column">,
  cells: readonly Cell[],
  spelling: Spelling,
): Reading | Faults {
  const kind = name === "rating" ? "quantity" : headerKind(column);
  const meaningful = cells.filter(({ text }) => !meansNothing(text));
  if (name === "timestamp" || kind === "date") {
    const dates = readDates(meaningful, spelling.dateOrder);
    if ("values" in dates) return withEmpties(cells, { type: "date", ...dates });
    if (name === "timestamp") return dates;
    if (!meaningful.every(isNumber)) return asLabels(cells, kind, dates.faults[0]);
  }
  if (kind === "id") return { type: "label", values: cells.map(({ text }) => text), notes: [] };
  const isVersion = kind === "version" && meaningful.some(({ text }) => /\.|,\d\d?$/.test(text));
  const isCode = name === "entity_id" || kind === "code" || isVersion;
  if (isCode || meaningful.length === 0) return asLabels(cells, kind);
  return asNumbersIfAll(cells, meaningful, kind, spelling);
}

function asLabels(cells: readonly Cell[], kind: HeaderKind | undefined, why?: Fault): Reading {
  const { values, notes } = readLabels(cells, kind === "quantity");
  const reasons = why ? [`is read as text, since on line ${why.line} ${why.message}`] : [];
  return { type: "label", values, notes: [...reasons, ...notes] };
}

function asNumbersIfAll(
  cells: readonly Cell[],
  meaningful: readonly Cell[],
  kind: HeaderKind | undefined,
  { decimalMark }: Spelling,
): Reading | Faults {
  const { amounts, unit } = bareAmounts(meaningful, kind === "quantity");
  const words = amounts.filter((cell) => !isNumber(cell));
  const [word] = words;
  if (word) {
    const isOdd = rowCount(words) <= rowCount(meaningful) * (1 - MOSTLY);
    return asLabels(cells, kind, isOdd ? faultAt(word, "is not a number") : undefined);
  }
  const loss = unit === undefined && kind !== "quantity" && lossAsNumbers(cells);
  if (loss) return asLabels(cells, kind, loss);
  const numbers = readNumbers(amounts, decimalMark);
  if ("faults" in numbers) return numbers;
  const notation = { mark: numbers.mark, unit };
  return withEmpties(cells, { type: "number", values: numbers.values, notes: [], notation });
}

/** What would be lost if cells that all look like numbers were read as such. */
function lossAsNumbers(cells: readonly Cell[]): Fault | undefined {
  const find = (pattern: RegExp): Cell | undefined => cells.find(({ text }) => pattern.test(text));
  const isFew = cells.length <= FEW_VALUES;

  const plus = find(/^\+/);
  if (plus && !find(/^[-−]\d/)) return faultAt(plus, "has a plus sign, as a code does");
  const none = find(/^none$/i);
  if (none && isFew) return faultAt(none, "may be a category of its own");

  const isDotted = cells.every(
    ({ text }) => /^\d+(?:\.\d+|,\d\d?)?$/.test(text) || meansNothing(text),
  );
  const padded = isDotted ? cells.filter(({ text }) => /[.,]\d*[1-9]0+$/.test(text)) : [];
  const texts = new Set(padded.length > 0 ? cells.map(({ text }) => text) : []);
  const twin = padded.find(({ text }) => texts.has(text.replace(/0+$/, "")));
  // No version is called 2.05, and few are written with a comma.
  const version = twin ?? (isFew && !find(/\.0\d|,/) ? padded[0] : undefined);
  return version && faultAt(version, 'may be a version; if it is not, put "amount" in the header');
}

function faultAt({ line, text }: Cell, message: string): Fault {
  return { line, message: `${quoted(text)} ${message}` };
}

function withEmpties(cells: readonly Cell[], reading: Reading): Reading {
  return { ...reading, values: spreadOverCells(cells, reading.values) };
}
