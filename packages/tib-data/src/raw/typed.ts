import { quoted } from "../text.js";
import { type Fault, meansNothing, spreadOverCells } from "./cells.js";
import type { Spelling } from "./column.js";
import { looksLikeDate, readDates, readTypedDay } from "./dates.js";
import type { Column } from "./documents.js";
import { type Field, listValues, type Value } from "./field.js";
import { labelKey } from "./labels.js";
import { parseNumber, withoutUnit } from "./numbers.js";

/** A year or a month stands for all of its days. */
const PERIOD = /^\d{4}(?:-(?:0[1-9]|1[0-2]))?$/;
const DOTTED = /^\d+(?:\.\d+)?$/;

const labelKeys = new WeakMap<Column, string[]>();

/** The values of a column that a user means by a text: one, or the days of a period. */
export function matchValues(column: Column, typed: string, spelling: Spelling): Value[] | Fault {
  if (column.type === "date") {
    const bound = readBound(typed, spelling);
    if ("message" in bound) return bound;
    const days = column.values.filter((day) => String(day).startsWith(bound.day));
    return days.length > 0 ? days : noSuchValue(column, typed);
  }
  const value =
    column.type === "number" ? readNumber(column, typed) : (column.spellings.get(typed) ?? typed);
  if (value !== undefined && column.values.includes(value)) return [value];
  if (column.type === "number") return noSuchValue(column, typed);

  const keys = labelKeys.get(column) ?? column.values.map((label) => labelKey(String(label)));
  labelKeys.set(column, keys);
  const key = labelKey(typed);
  const alike = column.values.filter((_, at) => keys[at] === key);
  if (alike.length <= 1) return alike.length === 1 ? alike : noSuchValue(column, typed);
  return {
    message: `${quoted(typed)} could be ${alike.map((one) => quoted(String(one))).join(" or ")}`,
  };
}

export function noSuchValue(field: Field, typed: string): Fault {
  return {
    message: `${field.column} has no value ${quoted(typed)}; it holds ${listValues(field)}`,
  };
}

/** For each of a column's values, whether it is below (-1), at (0) or above (1) a typed bound. */
export function compareToBound(
  column: Column,
  typed: string,
  spelling: Spelling,
): number[] | Fault {
  if (column.type === "date") return compareDays(column.values, typed, spelling);
  if (column.type === "label") return compareLabels(column, typed, spelling);
  const bound = readNumber(column, typed);
  if (bound !== undefined) return column.values.map((value) => Math.sign(Number(value) - bound));
  return {
    message: `${column.column} holds numbers, and ${quoted(typed)} is not plainly one; write it like 1234.5`,
  };
}

/** A number as the column or a program writes it, unless the two would differ. */
export function readNumber(column: Column, typed: string): number | undefined {
  const written = column.spellings.get(typed);
  if (typeof written === "number") return written;
  const { mark = "point", unit } = column.notation ?? {};
  const text = withoutUnit(typed, unit);
  const [own, plain] = [parseNumber(text, mark), parseNumber(text, "point")];
  return own !== undefined && plain !== undefined && own !== plain ? undefined : (own ?? plain);
}

function readBound(typed: string, { dateOrder }: Spelling): { day: string } | Fault {
  return PERIOD.test(typed) ? { day: typed } : readTypedDay(typed, dateOrder);
}

function compareDays(
  days: readonly (Value | null)[],
  typed: string,
  spelling: Spelling,
): number[] | Fault {
  const bound = readBound(typed, spelling);
  if ("message" in bound) return bound;
  return days.map((day) => {
    const start = day === null ? undefined : String(day).slice(0, bound.day.length);
    return start === undefined ? Number.NaN : Number(start > bound.day) - Number(start < bound.day);
  });
}

/** Labels have an order only if they are dates, or digits that no reading would order otherwise. */
function compareLabels(column: Column, typed: string, spelling: Spelling): number[] | Fault {
  const labels = column.values.map(String);
  const filled = labels.filter((label) => !meansNothing(label));
  if (filled.every(looksLikeDate)) {
    const cells = labels.map((text, at) => ({ text, line: 0, rows: column.counts[at] ?? 0 }));
    const dates = readDates(
      cells.filter(({ text }) => !meansNothing(text)),
      spelling.dateOrder,
    );
    if ("faults" in dates)
      return { message: `${column.column} has no certain order: ${dates.faults[0]?.message}` };
    return compareDays(spreadOverCells(cells, dates.values), typed, spelling);
  }
  if (DOTTED.test(typed) && filled.every((label) => DOTTED.test(label))) {
    const signs = labels.map((label) => Math.sign(Number(label) - Number(typed)));
    // As versions, 2.10 comes after 2.9; as decimals, before.
    const asVersions = new Intl.Collator("en", { numeric: true });
    const agrees = (label: string, at: number): boolean =>
      meansNothing(label) ||
      Math.sign(asVersions.compare(whole(label), whole(typed))) === signs[at];
    if (labels.every(agrees)) return signs;
  }
  const [why] = column.notes.filter((note) => note.startsWith("is read as text"));
  const advice = `list the values that you want, as in ${column.name}=A|B; it holds ${listValues(column)}`;
  return {
    message: `${column.column} ${why ?? "holds labels"}, so it has no certain order; ${advice}`,
  };
}

function whole(digits: string): string {
  return digits.replace(/\.0+$/, "");
}
