import { dayOf } from "../data/day.js";
import { quoted } from "../text.js";
import {
  type Cell,
  type Fault,
  type Faults,
  faultsOf,
  MAX_VALUE_LENGTH,
  settles,
  unsettled,
} from "./cells.js";

const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/;
const TIME = /(?:t|,?\s+(?:at\s+)?)\d\d?(?::\d\d|\s*[ap]m\b).*$|t\d{4,6}\S*$/i;
const THREE_PARTS = /^(\d+|[a-z]+)[\s./,年-]+(\d+|[a-z]+)[\s./,月-]+(\d+)[.日]?$/;
const DAY_NUMBER = /^\d{5}(?:[.,]\d+)?$/;
/** Two-digit years from here on are in the 1900s, as in POSIX. */
const CENTURY_PIVOT = 69;
/** Three days in five come after the 12th, and so can be read in one order only. */
const SURE_SHARE = 0.2;

type Readings = Partial<Record<DateOrder, string>>;

/**
 * Reads a column of dates as `YYYY-MM-DD`, dropping any time of day. The order of day and month
 * is taken from the column as a whole, and only when enough of it rules out every other order.
 */
export function readDates(
  cells: readonly Cell[],
  order?: DateOrder,
): { values: (string | null)[]; notes: string[] } | Faults {
  const readings = cells.map(({ text }) => readingsOf(text));
  const cellsWhere = (test: (days: Readings) => boolean): Cell[] =>
    cells.filter((_, at) => test(readings[at] ?? {}));
  const orders = order ? [order] : DATE_ORDERS;
  const unreadable = cellsWhere((days) => orders.every((one) => !days[one]));
  if (unreadable.length > 0) return faultsOf(unreadable, () => notADate(order));

  const best = orders.find((one) => readings.every((days) => days[one]));
  if (best === undefined) {
    const examples = (["dmy", "mdy"] as const).flatMap(
      (one) => cellsWhere((days) => !days[one])[0] ?? [],
    );
    return faultsOf(
      examples,
      () => "has its day and month in another order than other rows; write all as YYYY-MM-DD",
    );
  }
  for (const otherOrder of orders) {
    const sure = cellsWhere((days) => !days[otherOrder]);
    const doubtful = cellsWhere(
      (days) => days[otherOrder] !== undefined && days[otherOrder] !== days[best],
    );
    const [first] = doubtful;
    // Hardly anyone puts a short year first, so any row that rules it out is enough.
    const isSettled = otherOrder === "ymd" ? sure.length > 0 : settles(sure, doubtful, SURE_SHARE);
    if (first === undefined || isSettled) continue;
    const days = readingsOf(first.text);
    const choices = orders
      .filter((one) => days[one])
      .map((one) => `--date-order ${one} for ${days[one]}`);
    return faultsOf(
      [{ ...first, rows: 1 }],
      () => `${unsettled(sure)}; give ${choices.join(", or ")}`,
    );
  }
  const values = readings.map((days) => days[best] ?? null);
  const at = cells.findIndex(({ text }) => DAY_NUMBER.test(text));
  const note = `holds a spreadsheet's day numbers; ${cells[at]?.text} is read as ${values[at]}`;
  return { values, notes: at === -1 ? [] : [note] };
}

/** A day that a user typed. Unlike a cell, it has no column to settle its order. */
export function readTypedDay(text: string, order?: DateOrder): { day: string } | Fault {
  if (withoutTime(text) !== text) {
    return {
      message: `${quoted(text)} has a time of day, and only days are compared; write YYYY-MM-DD`,
    };
  }
  // A slip such as 20240 would pass for a spreadsheet's day number.
  const isNumber = /^[\d.,]+$/.test(text) && !/^\d{8}$|\..+\./.test(text);
  const reading = isNumber ? { faults: [] } : readDates([{ text, line: 0, rows: 1 }], order);
  if ("values" in reading) return { day: String(reading.values[0]) };
  const isDoubtful =
    order === undefined && Object.values(readingsOf(text)).some(Boolean) && !isNumber;
  return {
    message: `${quoted(text)} ${isDoubtful ? "is ambiguous; write it as YYYY-MM-DD" : notADate(order)}`,
  };
}

export function withoutTime(text: string): string {
  return text.length > MAX_VALUE_LENGTH ? text : text.replace(TIME, "");
}

/** Whether a text is a date by its look alone, which a bare number or a version is not. */
export function looksLikeDate(text: string): boolean {
  return (
    /\d{4}/.test(text) &&
    !/^[\d,]+(?:\.\d+)?$/.test(text) &&
    Object.values(readingsOf(text)).some(Boolean)
  );
}

/** The day that a text means under each order. Most spellings mean the same under all. */
function readingsOf(written: string): Readings {
  if (written.length > MAX_VALUE_LENGTH) return {};
  const always = (day: string | undefined): Readings => ({ dmy: day, mdy: day, ymd: day });
  if (/^\d{9,10}(?:\.\d+)?$|^\d{12,13}$/.test(written)) return always(epochDay(Number(written)));
  if (DAY_NUMBER.test(written)) return always(spreadsheetDay(Number.parseInt(written, 10)));
  const text = written.normalize("NFKC").toLowerCase().replace(WEEKDAY, "").replace(TIME, "");
  if (/^\d{8}$|^\d{4}-?w\d\d-?\d$/.test(text)) return always(dayOf(text.toUpperCase()));

  const [, a = "", b = "", c = ""] =
    THREE_PARTS.exec(text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, "")) ?? [];
  if (a.length === 4 && /^\d/.test(a)) return always(day(a, b, c));
  if (/^[a-z]/.test(a)) return always(day(c, a, b));
  if (/^[a-z]/.test(b)) return always(day(c, b, a));
  return { dmy: day(c, b, a), mdy: day(c, a, b), ymd: day(a, b, c) };
}

function day(year: string, month: string, dayOfMonth: string): string | undefined {
  const century = Number(year) < CENTURY_PIVOT ? "20" : "19";
  const named = MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month)) + 1;
  const text = [
    year.length === 2 ? century + year : year,
    String(named || month).padStart(2, "0"),
    dayOfMonth.padStart(2, "0"),
  ].join("-");
  return dayOf(text) === text ? text : undefined;
}

/** Unix time, in seconds or milliseconds, as a day in UTC. */
function epochDay(time: number): string | undefined {
  const day = dayOf(new Date(time < 1e11 ? time * 1000 : time).toISOString());
  // Later ones are not times at all, but digits such as 2024030412.
  return day !== undefined && day < "2033" ? day : undefined;
}

/** A spreadsheet shows a date as its day number when the column has lost its format. */
function spreadsheetDay(number: number): string | undefined {
  const day = dayOf(new Date(Date.UTC(1899, 11, 30 + number)).toISOString());
  return day !== undefined && day >= "1950" && day < "2070" ? day : undefined;
}

function notADate(order?: DateOrder): string {
  return `is not a real date${order ? ` in the order ${quoted(order)}` : ""}; write it as YYYY-MM-DD`;
}
