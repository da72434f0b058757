import { mean } from "@plumbline/helpers";

/** The mean, or null if there is no value or any is open. */
export function meanOfAll(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length === 0 || known.length < values.length ? null : mean(known);
}

export function positionsOf<T>(items: readonly T[], test: (item: T) => boolean): number[] {
  return items.map((item, at) => (test(item) ? at : -1)).filter((at) => at >= 0);
}

/** The positions at which a column holds a value. */
export function where(
  positions: readonly number[],
  column: readonly unknown[],
  value: unknown,
): number[] {
  const found: number[] = [];
  for (const position of positions) if (column[position] === value) found.push(position);
  return found;
}
