/** A quotient that is `null` where it is undefined, never 0 or NaN. */
export function ratio(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

export function clip(rate: number): number {
  return Math.min(1, Math.max(0, rate));
}
