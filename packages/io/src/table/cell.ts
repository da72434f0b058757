/** A value whose type the file states, as JSON, Parquet and xlsx do. */
export type TypedCell = {
  type: "number" | "boolean" | "date" | "nested" | "error";
  /**
   * - `number`: its digits as written, with a decimal point and no grouping: `2.10`, `00123`, `1e-7`.
   * - `boolean`: `true` or `false`.
   * - `date`: `2024-03-01` or `2024-03-01T09:30:00`, with `Z` where the file says that it is UTC.
   * - `nested`: a list or an object, as JSON.
   * - `error`: what a spreadsheet shows for a formula that failed, such as `#N/A`.
   */
  text: string;
  /** A sheet shows this fraction as 0, which is how pandas saves a duration in days. */
  mayBeDays?: true;
};

/** Every cell of a CSV file is a string. */
export type Cell = string | TypedCell | null;

export function textOf(cell: Cell | undefined): string {
  return typeof cell === "string" ? cell : (cell?.text ?? "");
}

/** From milliseconds since 1970. Without a zone, midnight stands for the day. */
export function dateCell(milliseconds: number, zone: "Z" | "" = ""): TypedCell {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) return { type: "error", text: "date out of range" };
  const text = date.toISOString().replace(/(?:\.000)?Z$/, zone);
  return { type: "date", text: text.replace(/T00:00:00$/, "") };
}

/** `09:30:00`, from milliseconds since midnight. */
export function timeOfDay(milliseconds: number): string {
  return dateCell(milliseconds, "Z").text.slice(11, -1);
}

/** A copy. In V8, a part of a string keeps the whole alive: here, a large piece of the file. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** A cell of JSON or Parquet, as JSON. */
export function jsonOf(cell: Cell): string {
  if (cell === null || typeof cell === "string") return JSON.stringify(cell);
  return cell.type === "date" || cell.type === "error" ? JSON.stringify(cell.text) : cell.text;
}
