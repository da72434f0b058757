import { bisect } from "@plumbline/judge-calibration";

/** `count` independent random variables, and the values that each can take. */
export type Variables = { count: number; values: readonly { value: number; chance: number }[] };

/** Far past any score that matters, and short of overflow. */
const MAX_TILT = 200;

/**
 * How far `total` lies in the upper tail of a sum of independent variables with mean 0, as a
 * standard normal score: the signed root of the likelihood ratio. Dividing by a standard error
 * instead would take a rare error in a small group for strong evidence.
 */
export function tailScore(variables: readonly Variables[], total: number): number {
  if (total <= 0) return 0;
  const scale = Math.max(
    ...variables.flatMap(({ values }) => values.map(({ value }) => Math.abs(value))),
  );
  const tilt = bisect(0, MAX_TILT, (one) => tilted(variables, one / scale).mean > total) / scale;
  return Math.sqrt(2 * Math.max(0, tilt * total - tilted(variables, tilt).cumulant));
}

/** The sum's cumulant generating function at `tilt`, and its slope there. */
function tilted(variables: readonly Variables[], tilt: number): { cumulant: number; mean: number } {
  let [cumulant, mean] = [0, 0];
  for (const { count, values } of variables) {
    let [mass, moment] = [0, 0];
    for (const { value, chance } of values) {
      const part = chance * Math.exp(tilt * value);
      mass += part;
      moment += part * value;
    }
    cumulant += count * Math.log(mass);
    mean += (count * moment) / mass;
  }
  return { cumulant, mean };
}
