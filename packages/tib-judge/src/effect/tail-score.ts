import { bisect } from "@plumbline/judge-calibration";

/** The values that a random variable can take, each with its chance. */
export type Distribution = readonly { value: number; chance: number }[];

/** Far past any score that matters, and short of overflow. */
const MAX_TILT = 200;

/**
 * How far `total` lies in the upper tail of a sum of independent variables with mean 0, as a
 * standard normal score: the signed root of the likelihood ratio. Dividing by a standard error
 * instead would take a rare error in a small group for strong evidence.
 */
export function tailScore(variables: readonly Distribution[], total: number): number {
  if (total <= 0) return 0;
  const scale = Math.max(...variables.flat().map(({ value }) => Math.abs(value)));
  const tilt = bisect(0, MAX_TILT, (one) => tilted(variables, one / scale).mean > total) / scale;
  return Math.sqrt(2 * Math.max(0, tilt * total - tilted(variables, tilt).cumulant));
}

/** The sum's cumulant generating function at `tilt`, and its slope there. */
function tilted(
  variables: readonly Distribution[],
  tilt: number,
): { cumulant: number; mean: number } {
  let [cumulant, mean] = [0, 0];
  for (const values of variables) {
    let [mass, moment] = [0, 0];
    for (const { value, chance } of values) {
      const part = chance * Math.exp(tilt * value);
      mass += part;
      moment += part * value;
    }
    cumulant += Math.log(mass);
    mean += moment / mass;
  }
  return { cumulant, mean };
}
