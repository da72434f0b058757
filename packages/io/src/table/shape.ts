export type Shape = "empty" | "phrase" | "number" | "word";

/** Roughly what a cell holds, to tell whether it belongs in a column. Dates and codes are numbers. */
export function shapeOf(cell: string): Shape {
  if (cell === "") return "empty";
  if (/\p{L}\s|\s\p{L}/u.test(cell)) return "phrase";
  return /\d/.test(cell) ? "number" : "word";
}
