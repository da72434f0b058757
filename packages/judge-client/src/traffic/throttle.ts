import type { LimitFunction } from "p-limit";
import { wait } from "../abort.js";
import type { Verdict } from "../transports/transport.js";
import { Concurrency } from "./concurrency.js";
import { type Backoff, backoff, isBackoff, type Job, type Recovery } from "./job.js";
import { RateLimitPolicy } from "./rate-limit-policy.js";
import { RetryPolicy } from "./retry-policy.js";
import { SendQueue } from "./send-queue.js";
import { type Sent, Server } from "./server.js";
import type { WaitReporter } from "./waits.js";

export type ThrottleOptions = {
  /** Shared with other servers. */
  pool: LimitFunction;
  waits: WaitReporter;
  onConcurrency?(concurrency: number): void;
};

/**
 * Sends jobs to one server as fast as it takes them. A job passes, in this order:
 *
 * 1. the server's `Concurrency`, which bounds how many jobs get any further;
 * 2. its `SendQueue`, which holds them through a pause, and paces them;
 * 3. the pool, last, so that a job that waits for one server leaves its slot to the others.
 *
 * What follows a failure is decided by `RateLimitPolicy` for a 429, and otherwise by `RetryPolicy`.
 */
export class Throttle {
  readonly #pool: LimitFunction;
  readonly #waits: WaitReporter;
  readonly #server: Server;
  readonly #retries: RetryPolicy;
  readonly #rateLimits: RateLimitPolicy;
  readonly #jobs = { begun: 0, active: 0, lastEndedAt: 0 };

  constructor({ pool, waits, onConcurrency = () => {} }: ThrottleOptions) {
    this.#pool = pool;
    this.#waits = waits;
    const concurrency = new Concurrency(pool.concurrency, onConcurrency);
    this.#server = new Server(new SendQueue(waits), concurrency);
    this.#retries = new RetryPolicy(this.#server);
    this.#rateLimits = new RateLimitPolicy(this.#server, this.#retries);
  }

  newJob(job: Pick<Job, "chars" | "signals" | "willSend" | "maxRetries">): Job {
    const order = this.#jobs.begun++;
    return { order, retries: 0, timeouts: 0, refusals: 0, answersAtRefusal: 0, ...job };
  }

  /** Runs `work` in a slot of the pool, and again after each backoff that it returns. */
  async run<T extends object>(job: Job, work: () => Promise<T | Backoff>): Promise<T> {
    const jobs = this.#jobs;
    if (jobs.active++ === 0) this.#rateLimits.resumed(performance.now() - jobs.lastEndedAt);
    try {
      for (;;) {
        const result = await this.#server.concurrency.limit(() => this.#takeTurns(job, work));
        if (!isBackoff(result)) return result;
        await this.backOff(job, result);
      }
    } finally {
      jobs.active -= 1;
      jobs.lastEndedAt = performance.now();
    }
  }

  async backOff(job: Job, { cause, waitMs }: Backoff): Promise<void> {
    this.#waits.setDelay(job, { cause, until: performance.now() + waitMs });
    await wait(waitMs, job.signals).finally(() => this.#waits.setDelay(job, undefined));
  }

  /** Sends one request from within `work`. A verdict of `retry` comes with a recovery. */
  async send<A extends { verdict: Verdict }>(
    job: Job,
    request: () => Promise<A>,
  ): Promise<{ attempt: A; recovery?: Recovery }> {
    const { queue, inFlight } = this.#server;
    // A further request in one slot, such as a repair, needs a turn of its own.
    while (job.turnAt === undefined) job.turnAt = await queue.turn(job);
    for (const signal of job.signals) signal.throwIfAborted();
    const sent = { at: job.turnAt, answersBefore: this.#server.answers };
    inFlight.add(sent);
    const attempt = await this.#waits.watch(request()).finally(() => {
      inFlight.delete(sent);
      job.turnAt = undefined;
    });
    const { verdict } = attempt;
    if (isAnswer(verdict)) this.#answered(job, sent);
    if (verdict.type !== "retry") return { attempt };
    const recovery =
      verdict.cause === "rate-limited"
        ? this.#rateLimits.refused(job, verdict, sent)
        : this.#retries.failed(job, verdict);
    return { attempt, recovery };
  }

  /** Runs `work` at each of the job's turns, for as long as it keeps its place in the queue. */
  async #takeTurns<T extends object>(
    job: Job,
    work: () => Promise<T | Backoff>,
  ): Promise<T | Backoff> {
    const { queue } = this.#server;
    for (;;) {
      const turnAt = await queue.turn(job, job.willSend);
      // Dismissed, it has to pass the lowered concurrency anew.
      if (turnAt === undefined) return backoff("retry", 0);
      job.turnAt = turnAt;
      const result = await this.#pool(() => {
        if (!queue.isPaused || !job.willSend()) return work();
        // A pause began while it waited for a slot.
        queue.pacer.takeBack(job.chars, turnAt);
        return backoff("rate-limit", queue.pausedMs, true);
      });
      if (!(isBackoff(result) && result.keepsPlace)) return result;
    }
  }

  #answered(job: Job, sent: Sent): void {
    this.#server.answers += 1;
    this.#retries.answered();
    this.#rateLimits.answered(job, sent);
    this.#server.concurrency.answered();
  }
}

/** A refusal or a prompt that is too long shows, as well as a reply does, that the server works. */
function isAnswer(verdict: Verdict): boolean {
  return verdict.type === "reply" || (verdict.type === "fail" && verdict.kind !== "unavailable");
}
