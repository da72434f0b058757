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
};

/** Every cell of a CSV file is a string. */
export type Cell = string | TypedCell | null;
