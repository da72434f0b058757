import type { Waiting } from "../types.js";

const REPORT_EVERY_MS = 500;
const SLOW_MS = 5000;

/** `until` is on the clock of `performance.now()`. */
export type Delay = { cause: "rate-limit" | "retry"; until: number };

/** Tells what the work is waiting for, twice a second while it waits and once when that is over. */
export class WaitReporter {
  readonly #report: (waiting: Waiting | undefined) => void;
  readonly #delays = new Map<object, Delay>();
  readonly #requests = new Set<{ startedAt: number }>();
  #timer: NodeJS.Timeout | undefined;
  #wasWaiting = false;

  constructor(report: (waiting: Waiting | undefined) => void) {
    this.#report = report;
  }

  setDelay(owner: object, delay: Delay | undefined): void {
    if (!delay) return void this.#delays.delete(owner);
    this.#delays.set(owner, delay);
    this.#start();
  }

  async watch<T>(request: Promise<T>): Promise<T> {
    const entry = { startedAt: performance.now() };
    this.#requests.add(entry);
    this.#start();
    try {
      return await request;
    } finally {
      this.#requests.delete(entry);
    }
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #start(): void {
    this.#timer ??= setInterval(() => this.#tick(), REPORT_EVERY_MS).unref();
  }

  #tick(): void {
    const waiting = this.#waiting(performance.now());
    if (waiting || this.#wasWaiting) this.#report(waiting);
    this.#wasWaiting = waiting !== undefined;
    if (this.#delays.size + this.#requests.size === 0) this.stop();
  }

  #waiting(now: number): Waiting | undefined {
    const ages = [...this.#requests].map(({ startedAt }) => now - startedAt);
    const slow = ages.filter((age) => age >= SLOW_MS);
    const delays = [...this.#delays.values()].sort((a, b) => a.until - b.until);
    const limit = delays.find(({ cause }) => cause === "rate-limit");
    // One request's retry holds nothing up while others are being answered.
    const delay = limit ?? (ages.length === 0 ? delays[0] : undefined);
    if (delay) return { cause: delay.cause, ms: Math.max(0, delay.until - now) };
    const [ms] = slow;
    return ms === undefined ? undefined : { cause: "slow-requests", count: slow.length, ms };
  }
}
