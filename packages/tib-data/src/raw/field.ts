export type Value = string | number;

/** A column of a user's corpus, with each value held once. */
export type Field = {
  /** As a data folder would name it, such as `model_year` or `timestamp`. */
  name: string;
  /** The user's header. */
  column: string;
  /** Dates are `YYYY-MM-DD`. */
  type: "date" | "number" | "label";
  /** The distinct values, in the order in which they first occur. */
  values: Value[];
  /** How many documents have each value. */
  counts: number[];
  /** For each document, its value's index in `values`, or `EMPTY`. */
  codes: Int32Array;
};

export const EMPTY = -1;
