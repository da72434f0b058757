import pLimit, { type LimitFunction } from "p-limit";
import type { Retry, Verdict } from "../transports/transport.js";
import type { JudgeEvent } from "../types.js";
import { wait } from "./abort.js";
import { backoffMs, MAX_REQUESTED_WAIT_MS } from "./backoff.js";

/** Successes needed before one more request at once is tried. */
const LEAST_PATIENCE = 2;
const MOST_PATIENCE = 32;
const MAX_EXHAUSTED_IN_A_ROW = 4;

/**
 * Finds how much one server can take. A request turned away while others are in flight lowers the
 * concurrency by one; one turned away alone, or a refused connection, pauses them all. Successes
 * raise the concurrency again, less and less eagerly where each try is turned away.
 */
export class Throttle {
  readonly #pool: LimitFunction;
  readonly #gate: LimitFunction;
  readonly #maxRetries: number;
  readonly #emit: (event: JudgeEvent) => void;
  #inFlight = 0;
  #successes = 0;
  #patience = LEAST_PATIENCE;
  #justRaised = false;
  #hasAnswered = false;
  #outage = { pauses: 0, exhaustedAsks: 0, isDown: false };
  #pausedUntil = 0;

  constructor(pool: LimitFunction, maxRetries: number, emit: (event: JudgeEvent) => void) {
    this.#pool = pool;
    this.#gate = pLimit(pool.concurrency);
    this.#maxRetries = maxRetries;
    this.#emit = emit;
  }

  /** The server has been given up on: until it next answers, each ask gets one try. */
  get isDown(): boolean {
    return this.#outage.isDown;
  }

  /** Runs `work` in a slot of the shared pool. A pause leaves that slot to other servers. */
  inSlot<T>(work: () => Promise<T>, signals: AbortSignal[]): Promise<T> {
    return this.#gate(async () => {
      while (this.#pausedUntil > performance.now()) {
        await wait(this.#pausedUntil - performance.now(), signals);
      }
      return this.#pool(async () => {
        this.#inFlight += 1;
        try {
          return await work();
        } finally {
          this.#inFlight -= 1;
        }
      });
    });
  }

  /**
   * Called within a slot. Returns whether a failure is excused from the ask's retries: each such
   * failure lowers the concurrency or brings the server nearer to being down, so they are bounded.
   */
  observe(verdict: Verdict): boolean {
    if (verdict.type === "reply") this.#succeed();
    if (verdict.type !== "retry") return false;
    if (verdict.cause === "unreachable") {
      // A server that has answered is probably restarting; otherwise the address may be wrong.
      this.#pause(verdict, this.#maxRetries * (this.#hasAnswered ? 2 : 1));
      return true;
    }
    if (verdict.cause !== "rate-limited" && verdict.cause !== "overloaded") return false;
    this.#successes = 0;
    if (this.#inFlight > 1) this.#slowDown();
    else this.#pause(verdict, this.#maxRetries * 2);
    return this.#inFlight > 1;
  }

  /** An ask has used up its retries. */
  noteExhausted(): void {
    this.#outage.exhaustedAsks += 1;
    this.#outage.isDown ||= this.#outage.exhaustedAsks >= MAX_EXHAUSTED_IN_A_ROW;
  }

  #succeed(): void {
    this.#hasAnswered = true;
    this.#outage = { pauses: 0, exhaustedAsks: 0, isDown: false };
    this.#successes += 1;
    if (this.#successes < this.#patience) return;
    this.#successes = 0;
    if (this.#justRaised) this.#patience = LEAST_PATIENCE;
    this.#justRaised = this.#gate.concurrency < this.#pool.concurrency;
    if (this.#justRaised) this.#setConcurrency(this.#gate.concurrency + 1);
  }

  #slowDown(): void {
    if (this.#justRaised) this.#patience = Math.min(this.#patience * 2, MOST_PATIENCE);
    this.#justRaised = false;
    this.#setConcurrency(Math.min(this.#gate.concurrency, this.#inFlight - 1));
  }

  #pause({ waitMs = backoffMs(this.#outage.pauses) }: Retry, maxPauses: number): void {
    // Requests in flight together fail together, and count as one.
    if (this.#pausedUntil > performance.now()) return;
    this.#outage.pauses += 1;
    this.#outage.isDown ||= this.#outage.pauses > maxPauses || waitMs > MAX_REQUESTED_WAIT_MS;
    if (!this.isDown) this.#pausedUntil = performance.now() + waitMs;
  }

  #setConcurrency(concurrency: number): void {
    if (concurrency === this.#gate.concurrency) return;
    this.#gate.concurrency = concurrency;
    this.#emit({ type: "concurrency-changed", concurrency });
  }
}
