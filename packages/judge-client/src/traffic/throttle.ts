import type { LimitFunction } from "p-limit";
import type { Retry, Verdict } from "../transports/transport.js";
import { wait } from "./abort.js";
import { backoffMs, MAX_REQUESTED_WAIT_MS } from "./backoff.js";
import { Concurrency } from "./concurrency.js";
import { LimitKind } from "./limit-kind.js";
import { Refusals } from "./refusals.js";
import { type Queued, SendQueue } from "./send-queue.js";
import type { Delay, WaitReporter } from "./waits.js";

const MAX_EXHAUSTED_IN_A_ROW = 4;
/** Each may have been paid for, and has already taken the whole deadline. */
const MAX_TIMEOUTS = 3;
/** A request that is refused this often lets others go first, since the fault may be its own. */
const REFUSALS_IN_FRONT = 3;
/** After so long without work, what was learnt of each no longer holds. */
const IDLE_MS = { pace: 1000, refusals: 60_000 };

/** One piece of work, over all its tries. */
export type Job = Queued & {
  maxRetries: number;
  retries: number;
  timeouts: number;
  refusals: number;
  /** The server's count of answers when this job was last refused. */
  answersAtRefusal: number;
  /** Set from its turn until its request has ended. */
  turnAt?: number;
};

export type Backoff = {
  type: "backoff";
  cause: Delay["cause"];
  waitMs: number;
  /** It waits in the queue, ahead of later jobs. Otherwise it leaves its slot to them. */
  keepsPlace: boolean;
};

/** What to do about a failure that may pass. `note` says why there is no further try. */
export type Recovery = Backoff | { type: "give-up"; note?: string };

export type ThrottleOptions = {
  /** Shared with other servers. */
  pool: LimitFunction;
  waits: WaitReporter;
  onConcurrency?(concurrency: number): void;
};

/**
 * Finds how much one server can take, and decides when a failed request is sent again. A limit on
 * the rate pauses the queue, which then paces itself. One on requests at once lowers the concurrency.
 */
export class Throttle {
  readonly #pool: LimitFunction;
  readonly #waits: WaitReporter;
  readonly #concurrency: Concurrency;
  readonly #queue: SendQueue;
  readonly #refusals = new Refusals();
  readonly #limitKind = new LimitKind();
  #jobs = { begun: 0, active: 0, lastEndedAt: 0 };
  #inFlight = 0;
  #answers = 0;
  #outage = { pauses: 0, exhaustedJobs: 0, isDown: false };

  constructor({ pool, waits, onConcurrency = () => {} }: ThrottleOptions) {
    this.#pool = pool;
    this.#waits = waits;
    this.#concurrency = new Concurrency(pool.concurrency, onConcurrency);
    this.#queue = new SendQueue(waits);
  }

  newJob(job: Pick<Job, "chars" | "signals" | "isWanted" | "maxRetries">): Job {
    const order = this.#jobs.begun++;
    return { ...job, order, retries: 0, timeouts: 0, refusals: 0, answersAtRefusal: 0 };
  }

  /** Runs `work` in a slot of the pool, again after each backoff. No wait takes up a slot. */
  async run<T extends object>(job: Job, work: () => Promise<T | Backoff>): Promise<T> {
    if (this.#jobs.active++ === 0) this.#wake();
    const whileInPlace = async (): Promise<T | Backoff> => {
      for (;;) {
        job.turnAt = await this.#queue.turn(job);
        if (job.turnAt === undefined) return backoff("retry", 0);
        const result = await this.#pool(work);
        if (!(isBackoff(result) && result.keepsPlace)) return result;
      }
    };
    try {
      for (;;) {
        const result = await this.#concurrency.limit(whileInPlace);
        if (!isBackoff(result)) return result;
        await this.backOff(job, result);
      }
    } finally {
      this.#jobs.active -= 1;
      this.#jobs.lastEndedAt = performance.now();
    }
  }

  async backOff(job: Job, { cause, waitMs }: Backoff): Promise<void> {
    this.#waits.setDelay(job, { cause, until: performance.now() + waitMs });
    await wait(waitMs, job.signals).finally(() => this.#waits.setDelay(job, undefined));
  }

  /** Sends one request of a job that `run` is running. A verdict of `retry` comes with a recovery. */
  async send<A extends { verdict: Verdict }>(
    job: Job,
    request: () => Promise<A>,
  ): Promise<{ attempt: A; recovery?: Recovery }> {
    while (job.turnAt === undefined) job.turnAt = await this.#queue.turn(job);
    const sentAt = job.turnAt;
    const answersBefore = this.#answers;
    this.#inFlight += 1;
    const attempt = await this.#waits.watch(request()).finally(() => {
      this.#inFlight -= 1;
      job.turnAt = undefined;
    });
    const { verdict } = attempt;
    if (verdict.type !== "retry") {
      if (verdict.type === "reply" || (verdict.type === "fail" && verdict.kind !== "unavailable"))
        this.#answered(sentAt);
      return { attempt };
    }
    if (verdict.cause !== "rate-limited") return { attempt, recovery: this.#recover(job, verdict) };
    this.#queue.pacer.refused(job.chars, sentAt, performance.now());
    // One that was answered meanwhile may have been in its way.
    const others = this.#inFlight + this.#answers - answersBefore;
    return { attempt, recovery: this.#recoverFromLimit(job, verdict, others) };
  }

  #wake(): void {
    const idleMs = performance.now() - this.#jobs.lastEndedAt;
    if (idleMs > IDLE_MS.pace) this.#queue.pacer.forget();
    if (idleMs > IDLE_MS.refusals) this.#refusals.forget();
  }

  #answered(sentAt: number): void {
    this.#answers += 1;
    this.#outage = { pauses: 0, exhaustedJobs: 0, isDown: false };
    this.#refusals.end(sentAt);
    this.#limitKind.answered(this.#inFlight + 1);
    this.#concurrency.answered();
  }

  /** A failure that costs no retry lowers the concurrency or nears an outage, and so is bounded. */
  #recover(job: Job, retry: Retry): Recovery {
    if (retry.cause === "unreachable") {
      // A server that has answered is probably restarting; otherwise the address may be wrong.
      this.#pause(retry, job.maxRetries * (this.#answers > 0 ? 2 : 1));
      return this.#retry(job, retry, 0);
    }
    if (retry.cause === "overloaded" && this.#inFlight > 0) {
      this.#lowerConcurrency();
      return this.#retry(job, retry, 0);
    }
    if (retry.cause === "overloaded") this.#pause(retry, job.maxRetries * 2);
    return this.#retry(job, retry, 1);
  }

  /** Waiting for a rate limit costs no retry, unless nothing shows that the server will answer. */
  #recoverFromLimit(job: Job, retry: Retry, others: number): Recovery {
    const { waitMs: namedMs } = retry;
    const [now, refusals] = [performance.now(), this.#refusals];
    if ((namedMs ?? 0) > MAX_REQUESTED_WAIT_MS) return this.#retry(job, retry, 0);
    refusals.end(this.#queue.pacer.resumedAt ?? 0);
    const refusedMs = refusals.hopelessAfterMs(now, this.#answers > 0 && namedMs !== undefined);
    if (refusedMs) return giveUp(`the server has refused every request for ${seconds(refusedMs)}`);

    const isSingledOut = job.refusals >= REFUSALS_IN_FRONT && this.#answers > job.answersAtRefusal;
    job.refusals += 1;
    job.answersAtRefusal = this.#answers;
    if (isSingledOut) return backoff("rate-limit", Math.max(namedMs ?? 0, backoffMs(0)));
    if (this.#isOnConcurrency(others, namedMs)) {
      if (this.#inFlight > 0) this.#lowerConcurrency();
      return backoff("rate-limit", namedMs ?? backoffMs(0));
    }
    return this.#waitForRate(job, retry);
  }

  #waitForRate(job: Job, retry: Retry): Recovery {
    const { waitMs: namedMs } = retry;
    const queue = this.#queue;
    const isBlind = namedMs === undefined && this.#answers === 0;
    if (isBlind && this.#outage.isDown) return giveUp();
    // Requests in flight together are refused together, and count as one.
    queue.pause(
      "rate-limit",
      queue.isPaused ? (namedMs ?? 0) : this.#refusals.nextPauseMs(performance.now(), namedMs),
    );
    if (isBlind) return this.#retry(job, retry, 1);
    return {
      ...backoff("rate-limit", queue.pausedMs),
      keepsPlace: job.refusals < REFUSALS_IN_FRONT,
    };
  }

  #lowerConcurrency(): void {
    this.#concurrency.lowerTo(this.#inFlight);
    // They were let in under the old limit.
    this.#queue.dismiss();
  }

  #isOnConcurrency(others: number, namedMs: number | undefined): boolean {
    const kind = this.#limitKind;
    const was = kind.isOnConcurrency;
    if (!this.#queue.isPaused) kind.refused(others, namedMs);
    if (was && !kind.isOnConcurrency) this.#concurrency.restore();
    return kind.isOnConcurrency;
  }

  #retry(job: Job, { cause, waitMs = backoffMs(job.retries) }: Retry, cost: 0 | 1): Recovery {
    job.retries += cost;
    if (cause === "timed-out") job.timeouts += 1;
    if (waitMs > MAX_REQUESTED_WAIT_MS)
      return giveUp(`the server asks for a wait of ${seconds(waitMs)}`);
    const outage = this.#outage;
    if (!outage.isDown && job.retries <= job.maxRetries && job.timeouts < MAX_TIMEOUTS)
      return backoff(cause === "rate-limited" ? "rate-limit" : "retry", waitMs);
    // Until a server that is down next answers, each job gets one try.
    if (cause !== "blank") outage.isDown ||= ++outage.exhaustedJobs >= MAX_EXHAUSTED_IN_A_ROW;
    return giveUp();
  }

  #pause({ waitMs = backoffMs(this.#outage.pauses) }: Retry, maxPauses: number): void {
    // Requests in flight together fail together, and count as one.
    if (this.#queue.isPaused) return;
    const outage = this.#outage;
    outage.isDown ||= ++outage.pauses > maxPauses || waitMs > MAX_REQUESTED_WAIT_MS;
    if (!outage.isDown) this.#queue.pause("retry", waitMs);
  }
}

export function isBackoff(result: object): result is Backoff {
  return "type" in result && result.type === "backoff";
}

function backoff(cause: Delay["cause"], waitMs: number): Backoff {
  return { type: "backoff", cause, waitMs, keepsPlace: false };
}

function giveUp(note?: string): Recovery {
  return { type: "give-up", note };
}

function seconds(ms: number): string {
  return `${Math.ceil(ms / 1000)} s`;
}
