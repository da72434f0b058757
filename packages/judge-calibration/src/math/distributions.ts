/** The 97.5th percentile of the standard normal distribution. */
export const Z95 = 1.959963984540054;

const NEGLIGIBLE = 1e-18;

/** P[Binomial(n, p) ≤ k]. Terms are built in log space, where they cannot overflow. */
export function binomialCdf(k: number, n: number, p: number): number {
  if (k < 0) return 0;
  if (k >= n || p === 0) return 1;
  if (p === 1) return 0;
  const logOdds = Math.log(p) - Math.log1p(-p);
  let logTerm = n * Math.log1p(-p);
  let total = 0;
  for (let i = 0; i <= k; i++) {
    total += Math.exp(logTerm);
    logTerm += Math.log((n - i) / (i + 1)) + logOdds;
  }
  return Math.min(1, total);
}

/** P[X ≤ k] for the hits X among `drawn` items taken, without replacement, from `size` with `hits`. */
export function hypergeometricCdf(k: number, drawn: number, size: number, hits: number): number {
  return cdfFromMode(
    k,
    Math.floor(((drawn + 1) * (hits + 1)) / (size + 2)),
    (x) => ((hits - x) * (drawn - x)) / ((x + 1) * (size - hits - drawn + x + 1)),
  );
}

/** As `binomialCdf` for 0 < p < 1, in time √n, but with no precision in the far tails. */
export function roundedBinomialCdf(k: number, n: number, p: number): number {
  return cdfFromMode(k, Math.floor((n + 1) * p), (x) => ((n - x) * p) / ((x + 1) * (1 - p)));
}

/** Terms are relative to the largest, so they cannot overflow and the far tails can be left out. */
function cdfFromMode(k: number, mode: number, nextOverThis: (x: number) => number): number {
  let [atMost, total] = [0, 0];
  for (let x = mode, term = 1; term > NEGLIGIBLE; term *= nextOverThis(x++)) {
    total += term;
    if (x <= k) atMost += term;
  }
  for (let x = mode - 1, term = 1 / nextOverThis(x); term > NEGLIGIBLE; term /= nextOverThis(--x)) {
    total += term;
    if (x <= k) atMost += term;
  }
  return atMost / total;
}

/** The z for which a standard normal value lies within ±z with the chance `confidence`. */
export function normalReach(confidence: number): number {
  if (confidence === 0.95) return Z95;
  return bisect(0, 8, (z) => {
    let series = 0;
    for (let odd = 1, term = z; term > NEGLIGIBLE; term *= z ** 2 / odd) {
      series += term;
      odd += 2;
    }
    return series * Math.sqrt(2 / Math.PI) * Math.exp(-(z ** 2) / 2) > confidence;
  });
}

/** The first whole number from `low` to `high` at which `isPast` holds, or `high`. */
export function firstWhole(low: number, high: number, isPast: (n: number) => boolean): number {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return isPast(middle) ? firstWhole(low, middle, isPast) : firstWhole(middle + 1, high, isPast);
}

/** The point between `low` and `high` at which `isPast` turns true. */
export function bisect(low: number, high: number, isPast: (x: number) => boolean): number {
  const middle = (low + high) / 2;
  if (high - low < 1e-13) return middle;
  return isPast(middle) ? bisect(low, middle, isPast) : bisect(middle, high, isPast);
}

/** P[|T| ≤ √df · tan(angle)], which for whole degrees of freedom is a finite sum. */
function studentMass(angle: number, df: number): number {
  const isOdd = df % 2 === 1;
  let term = isOdd ? Math.cos(angle) : 1;
  let series = 0;
  for (let power = df % 2; power <= df - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const mass = Math.sin(angle) * series;
  return isOdd ? ((angle + mass) * 2) / Math.PI : mass;
}

/** P[|T| > t] for Student's t. */
export function studentTail(t: number, df: number): number {
  return Math.max(0, 1 - studentMass(Math.atan(Math.abs(t) / Math.sqrt(df)), df));
}

/** The 97.5th percentile of Student's t. */
export function studentT95(df: number): number {
  return Math.sqrt(df) * Math.tan(bisect(0, Math.PI / 2, (angle) => studentMass(angle, df) > 0.95));
}
