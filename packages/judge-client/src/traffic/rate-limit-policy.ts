import type { Retry } from "../transports/transport.js";
import { backoffMs, limitBackoffMs, MAX_REQUESTED_WAIT_MS, RENEWAL_MS } from "./backoff.js";
import { backoff, giveUp, inSeconds, type Job, type Recovery } from "./job.js";
import { LimitKind } from "./limit-kind.js";
import { PauseLengths } from "./pause-lengths.js";
import type { RetryPolicy } from "./retry-policy.js";
import type { Sent, Server } from "./server.js";

/** A request that is refused this often lets others go first, since the fault may be its own. */
const REFUSALS_IN_FRONT = 3;
/** However long they were, fewer pauses than this do not show that waiting is useless. */
const LEAST_PAUSES = 3;
/** A request so many times the size of any that was answered may never fit the limit. */
const OUTSIZE = 1.5;
/** After so long without work, what was learnt of each no longer holds. */
const IDLE_MS = { pace: 1000, refusals: 60_000 };

/**
 * Decides what follows a 429. A limit on the rate pauses the queue, which then paces itself. One on
 * requests at once lowers the concurrency.
 */
export class RateLimitPolicy {
  readonly #server: Server;
  readonly #retries: RetryPolicy;
  readonly #limitKind = new LimitKind();
  readonly #pauseLengths = new PauseLengths();
  /** From the first pause after an answer until the next answer. */
  #unanswered: { since: number; pauses: number; hasGivenUp: boolean } | undefined;
  #mostCharsAnswered = 0;

  constructor(server: Server, retries: RetryPolicy) {
    this.#server = server;
    this.#retries = retries;
  }

  answered({ chars }: Job, sent: Sent): void {
    this.#mostCharsAnswered = Math.max(this.#mostCharsAnswered, chars);
    this.#unanswered = undefined;
    this.#pauseLengths.gotThrough(sent.at);
    this.#limitKind.answered(this.#server.inFlight.size + 1);
  }

  resumed(idleMs: number): void {
    if (idleMs > IDLE_MS.pace) this.#server.queue.pacer.forget();
    if (idleMs <= IDLE_MS.refusals) return;
    this.#unanswered = undefined;
    this.#pauseLengths.forget();
  }

  /** Waiting for a rate limit costs no retry, unless nothing shows that the server will answer. */
  refused(job: Job, retry: Retry, sent: Sent): Recovery {
    const server = this.#server;
    const { pacer } = server.queue;
    const { waitMs: namedMs } = retry;
    pacer.refused(job.chars, sent.at, performance.now());
    if ((namedMs ?? 0) > MAX_REQUESTED_WAIT_MS) return this.#retries.retry(job, retry, { cost: 0 });
    // Its answer may be long in coming, but the next pause needs to know now.
    if (pacer.resumedAt !== undefined) this.#pauseLengths.gotThrough(pacer.resumedAt);

    const refusedMs = this.#givenUpAfterMs(job, sent, namedMs);
    if (refusedMs) return giveUp(this.#whyGivenUp(job, refusedMs));

    const isSingledOut = job.refusals >= REFUSALS_IN_FRONT && server.answers > job.answersAtRefusal;
    job.refusals += 1;
    job.answersAtRefusal = server.answers;
    if (isSingledOut) return backoff("rate-limit", Math.max(namedMs ?? 0, backoffMs(0)));

    this.#learnKind(sent, namedMs);
    if (!this.#limitKind.isOnConcurrency) return this.#waitForRate(job, retry);
    if (server.inFlight.size > 0) server.lowerConcurrency();
    return backoff("rate-limit", namedMs || backoffMs(0));
  }

  /** How long the server has only refused, once that is too long. */
  #givenUpAfterMs(job: Job, sent: Sent, namedMs: number | undefined): number | undefined {
    const unanswered = this.#unanswered;
    if (!unanswered) return undefined;
    const elapsed = performance.now() - unanswered.since;
    // A limit that names its waits or has lifted before is probably shared with other work.
    const mayLift = this.#pauseLengths.hasLifted && !this.#isOutsize(job);
    const mayBeShared = this.#server.hasAnswered && (namedMs !== undefined || mayLift);
    unanswered.hasGivenUp ||=
      elapsed > (mayBeShared ? MAX_REQUESTED_WAIT_MS : RENEWAL_MS) &&
      unanswered.pauses >= LEAST_PAUSES &&
      !this.#server.isWorkingOnEarlier(sent);
    return unanswered.hasGivenUp ? elapsed : undefined;
  }

  #isOutsize({ chars }: Job): boolean {
    return this.#server.hasAnswered && chars > OUTSIZE * this.#mostCharsAnswered;
  }

  #whyGivenUp(job: Job, refusedMs: number): string {
    const why = `the server has refused every request for ${inSeconds(refusedMs)}`;
    return this.#isOutsize(job)
      ? `${why}; it answered only shorter ones, so this one may be over the whole limit`
      : why;
  }

  #learnKind(sent: Sent, namedMs: number | undefined): void {
    const server = this.#server;
    if (server.queue.isPaused) return;
    const kind = this.#limitKind;
    const wasOnConcurrency = kind.isOnConcurrency;
    kind.refused(server.countBeside(sent), namedMs);
    if (wasOnConcurrency && !kind.isOnConcurrency) server.concurrency.restore();
  }

  #waitForRate(job: Job, retry: Retry): Recovery {
    const { queue, hasAnswered } = this.#server;
    const mayNeverAnswer = retry.waitMs === undefined && !hasAnswered;
    if (mayNeverAnswer && this.#retries.isDown) return giveUp();
    // Requests in flight together are refused together, and count as one.
    const pauseMs = queue.isPaused ? (retry.waitMs ?? 0) : this.#nextPauseMs(retry.waitMs);
    queue.pause("rate-limit", pauseMs);
    if (mayNeverAnswer) {
      const waitMs = limitBackoffMs(job.retries);
      return this.#retries.retry(job, { ...retry, waitMs }, { cost: 1 });
    }
    return backoff(
      "rate-limit",
      Math.max(pauseMs, queue.pausedMs),
      job.refusals < REFUSALS_IN_FRONT,
    );
  }

  #nextPauseMs(namedMs: number | undefined): number {
    const now = performance.now();
    this.#unanswered ??= { since: now, pauses: 0, hasGivenUp: false };
    this.#unanswered.pauses += 1;
    return this.#pauseLengths.next(now, namedMs);
  }
}
