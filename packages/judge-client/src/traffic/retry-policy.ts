import type { Retry } from "../transports/transport.js";
import { backoffMs, MAX_REQUESTED_WAIT_MS } from "./backoff.js";
import { backoff, giveUp, inSeconds, type Job, type Recovery } from "./job.js";
import type { Server } from "./server.js";

const MAX_EXHAUSTED_IN_A_ROW = 4;
/** Each may have been paid for, and has already taken the whole deadline. */
const MAX_TIMEOUTS = 3;

/** Decides what follows a fault of the server or the network, and when the server is down. */
export class RetryPolicy {
  readonly #server: Server;
  /** Since the last answer. */
  #outage = { pauses: 0, exhaustedJobs: 0, isDown: false };

  constructor(server: Server) {
    this.#server = server;
  }

  /** Until the server next answers, each job gets one try. */
  get isDown(): boolean {
    return this.#outage.isDown;
  }

  answered(): void {
    this.#outage = { pauses: 0, exhaustedJobs: 0, isDown: false };
  }

  /** A failure that costs no retry lowers the concurrency or nears an outage, and so is bounded. */
  failed(job: Job, retry: Retry): Recovery {
    const server = this.#server;
    if (retry.cause === "unreachable") {
      // A server that has answered is probably restarting; otherwise the address may be wrong.
      this.#pause(retry, job.maxRetries * (server.hasAnswered ? 2 : 1));
      return this.retry(job, retry, { cost: 0 });
    }
    if (retry.cause === "overloaded" && server.inFlight.size > 0) {
      server.lowerConcurrency();
      return this.retry(job, retry, { cost: 0 });
    }
    if (retry.cause === "overloaded") this.#pause(retry, job.maxRetries * 2);
    return this.retry(job, retry, { cost: 1 });
  }

  /** Another try, unless the wait is too long, the job's retries are used up or the server is down. */
  retry(job: Job, retry: Retry, { cost }: { cost: 0 | 1 }): Recovery {
    const { cause, waitMs = backoffMs(job.retries) } = retry;
    job.retries += cost;
    if (cause === "timed-out") job.timeouts += 1;
    if (waitMs > MAX_REQUESTED_WAIT_MS)
      return giveUp(`the server asks for a wait of ${inSeconds(waitMs)}`);
    const outage = this.#outage;
    if (!outage.isDown && job.retries <= job.maxRetries && job.timeouts < MAX_TIMEOUTS)
      return backoff(cause === "rate-limited" ? "rate-limit" : "retry", waitMs);
    if (cause !== "blank") outage.isDown ||= ++outage.exhaustedJobs >= MAX_EXHAUSTED_IN_A_ROW;
    return giveUp();
  }

  #pause({ waitMs = backoffMs(this.#outage.pauses) }: Retry, maxPauses: number): void {
    const { queue } = this.#server;
    // Requests in flight together fail together, and count as one.
    if (queue.isPaused) return;
    const outage = this.#outage;
    outage.isDown ||= ++outage.pauses > maxPauses || waitMs > MAX_REQUESTED_WAIT_MS;
    if (!outage.isDown) queue.pause("retry", waitMs);
  }
}
