/** So many refusals alike in a row show a limit on requests at once. */
const REFUSALS_ALIKE = 3;
/** The weight of each answer in the usual number of requests in flight. */
const WEIGHT = 0.25;

/**
 * A 429 does not say whether the limit is on the rate or on requests at once. The first is assumed
 * until refusals keep coming alike, at the most requests that the server has had in flight.
 */
export class LimitKind {
  #usualInFlight = 0;
  #last: { others: number; waitMs?: number } = { others: 0 };
  #alike = 0;

  get isOnConcurrency(): boolean {
    return this.#alike >= REFUSALS_ALIKE;
  }

  answered(inFlight: number): void {
    this.#usualInFlight += WEIGHT * (inFlight - this.#usualInFlight);
  }

  /** `others` were in flight beside the refused request. */
  refused(others: number, waitMs: number | undefined): void {
    const hadRoom = others === 0 || others < this.#usualInFlight - 1;
    const tookMore = !this.isOnConcurrency && others > this.#last.others;
    // Only a limit on the rate knows when it will lift, and so names a new wait each time.
    const waitDiffers = waitMs !== this.#last.waitMs;
    if (hadRoom) this.#alike = 0;
    else this.#alike = tookMore || waitDiffers ? 1 : this.#alike + 1;
    this.#last = { others, waitMs };
  }
}
