const SUSPICIOUS_REFUSALS = 3;
/** The weight of each answer in the usual number of requests in flight. */
const WEIGHT = 0.25;

/**
 * A 429 does not say whether the limit is on the rate or on requests at once. The first is assumed
 * until refusals keep coming alike, at the most requests that the server has had in flight.
 */
export class LimitKind {
  #usualInFlight = 0;
  #last: { others: number; waitMs?: number } = { others: 0 };
  #suspicious = 0;

  get isOnConcurrency(): boolean {
    return this.#suspicious >= SUSPICIOUS_REFUSALS;
  }

  answered(inFlight: number): void {
    this.#usualInFlight += WEIGHT * (inFlight - this.#usualInFlight);
  }

  /** `others` were in flight beside the refused request. */
  refused(others: number, waitMs: number | undefined): void {
    const hadRoom = others === 0 || others < this.#usualInFlight - 1;
    const tookMore = !this.isOnConcurrency && others > this.#last.others;
    // Only a limit on the rate knows when it will lift.
    const knowsWait = waitMs !== this.#last.waitMs;
    this.#suspicious = hadRoom ? 0 : tookMore || knowsWait ? 1 : this.#suspicious + 1;
    this.#last = { others, waitMs };
  }
}
