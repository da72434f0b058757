import pLimit, { type LimitFunction } from "p-limit";

/** Answers needed before one more request at once is tried. */
const LEAST_ANSWERS_TO_RAISE = 2;
const MOST_ANSWERS_TO_RAISE = 32;

/**
 * How many requests one server takes at once. Answers raise it again after it was lowered, less
 * and less eagerly where each try is turned away.
 */
export class Concurrency {
  readonly limit: LimitFunction;
  readonly #most: number;
  readonly #onChange: (concurrency: number) => void;
  #answers = 0;
  #answersToRaise = LEAST_ANSWERS_TO_RAISE;
  #justRaised = false;

  constructor(most: number, onChange: (concurrency: number) => void) {
    this.limit = pLimit(most);
    this.#most = most;
    this.#onChange = onChange;
  }

  answered(): void {
    if (++this.#answers < this.#answersToRaise) return;
    this.#answers = 0;
    if (this.#justRaised) this.#answersToRaise = LEAST_ANSWERS_TO_RAISE;
    this.#justRaised = this.limit.concurrency < this.#most;
    if (this.#justRaised) this.#set(this.limit.concurrency + 1);
  }

  lowerTo(concurrency: number): void {
    if (this.#justRaised)
      this.#answersToRaise = Math.min(this.#answersToRaise * 2, MOST_ANSWERS_TO_RAISE);
    this.#justRaised = false;
    this.#answers = 0;
    this.#set(Math.min(this.limit.concurrency, concurrency));
  }

  restore(): void {
    this.#set(this.#most);
  }

  #set(concurrency: number): void {
    if (concurrency === this.limit.concurrency) return;
    this.limit.concurrency = concurrency;
    this.#onChange(concurrency);
  }
}
