import { format, getFormatInfo } from "numfmt";
import { type Cell, dateCell, type TypedCell, timeOfDay } from "../cell.js";

const DAY = 86_400_000;
/** Day 0, as counted from March 1900 on: Excel takes 1900 for a leap year. */
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const FIRST_OF_MARCH_1900 = 61;
/** What a spreadsheet shows of a number. More digits are the noise of its arithmetic. */
const SHOWN_DIGITS = 15;
/** Such as Excel's own `00000-0000`, for a ZIP code. */
const CODE_FORMAT = /^0+(?:\\?-0+)+$/;

export type NumberReader = (stored: string) => Cell;

/** A workbook stores a date as a number, and 00123 as 123. Only the cell's format tells. */
export function numberReader(code: string, is1904: boolean): NumberReader {
  const { type, isDate } = getFormatInfo(code);
  if (isDate) return (stored) => dateOf(Number(stored), is1904, type === "time" ? code : undefined);
  if (CODE_FORMAT.test(code)) {
    return (stored) =>
      /^\d{1,15}$/.test(stored) ? format(code, Number(stored)) : plainNumber(stored);
  }
  const [, whole, fraction] = /^(0+)(?:\.(0+))?(?:_.)?(?:;|$)/.exec(code) ?? [];
  if (whole === undefined) return plainNumber;
  return (stored) => {
    const cell = plainNumber(stored);
    if (code === "0" && Number(stored) > 0 && Number(stored) < 0.5)
      return { ...cell, mayBeDays: true };
    const [, sign, digits, decimals = ""] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(cell.text) ?? [];
    if (digits === undefined) return cell;
    // Zeros are added as the sheet shows them, but nothing is rounded away.
    const padded = decimals.padEnd(fraction?.length ?? 0, "0");
    return {
      ...cell,
      text: `${sign}${digits.padStart(whole.length, "0")}${padded && `.${padded}`}`,
    };
  };
}

export function plainNumber(stored: string): TypedCell {
  if (/^-?\d+$/.test(stored)) return { type: "number", text: stored };
  const value = Number(stored);
  if (!Number.isFinite(value)) return { type: "error", text: stored };
  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(SHOWN_DIGITS));
  return { type: "number", text: String(shown) };
}

function dateOf(days: number, is1904: boolean, timeCode: string | undefined): Cell {
  // A fraction of a day is often just short of the second that was meant.
  const time = Math.round((days * DAY) / 1000) * 1000;
  if (timeCode !== undefined && /\[[hms]+\]/i.test(timeCode)) return format("[h]:mm:ss", days);
  if (timeCode !== undefined && time < DAY) return timeOfDay(time);
  const leapDay = days > 0 && days < FIRST_OF_MARCH_1900 - 1 ? DAY : 0;
  return dateCell(time + (is1904 ? EPOCH_1904 : EPOCH_1900 + leapDay));
}
