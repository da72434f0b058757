import pLimit, { type LimitFunction } from "p-limit";
import { AnswerStore, type StoreOptions } from "../answers/store.js";
import { countProblems, DEFAULTS, type JudgeIdentity } from "../config/settings.js";
import { JudgeConfigError } from "../errors.js";
import type { Answer, JudgeEvent } from "../types.js";
import { Throttle } from "./throttle.js";
import { noUsage, tally, type Usage } from "./usage.js";
import { WaitReporter } from "./waits.js";

export type SessionOptions = {
  /** Requests in flight at once. Default 4. */
  concurrency?: number;
  /** Once this many are sent, retries and repairs included, only stored answers are given. */
  maxRequests?: number;
  /** Keeps each answer as it arrives. Identical asks are then sent once, even when in flight. */
  store?: StoreOptions;
  /** Called with the totals that follow the event. */
  onEvent?: (event: JudgeEvent, usage: Readonly<Usage>) => void;
};

/** One pool, one request budget, one usage total and one answer store, for any number of clients. */
export class JudgeSession {
  readonly pool: LimitFunction;
  readonly store: AnswerStore | undefined;
  readonly maxRequests: number;
  /** Asks under way, by their key in the store. */
  readonly pendingAnswers = new Map<string, Promise<Answer<unknown>>>();
  readonly waits = new WaitReporter((waiting) => this.emit({ type: "waiting", waiting }));
  readonly #throttles = new Map<string, Throttle>();
  readonly #onEvent: SessionOptions["onEvent"];
  readonly #usage = noUsage();
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  #sent = 0;

  constructor({ concurrency = DEFAULTS.concurrency, maxRequests, store, onEvent }: SessionOptions) {
    const problems = [...countProblems({ concurrency }), ...countProblems({ maxRequests }, 0)];
    if (problems.length > 0) throw new JudgeConfigError(problems);
    this.pool = pLimit(concurrency);
    this.store = store && new AnswerStore(store);
    this.maxRequests = maxRequests ?? Infinity;
    this.#onEvent = onEvent;
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  get budgetSpent(): boolean {
    return this.#sent >= this.maxRequests;
  }

  usage(): Usage {
    return { ...this.#usage };
  }

  /** Sends nothing more, waits until the answers in flight are stored, and closes the store. */
  async close(): Promise<void> {
    this.#closing.abort(new DOMException("The judge session was closed.", "AbortError"));
    await Promise.allSettled(this.#running);
    this.waits.stop();
    this.store?.close();
  }

  /** Clients of one model on one server share its limits. */
  throttleFor({ transport, endpoint, argv, model }: JudgeIdentity): Throttle {
    const key = JSON.stringify([transport, endpoint, argv, model]);
    const throttle =
      this.#throttles.get(key) ??
      new Throttle({
        pool: this.pool,
        waits: this.waits,
        onConcurrency: (concurrency) => this.emit({ type: "concurrency-changed", concurrency }),
      });
    this.#throttles.set(key, throttle);
    return throttle;
  }

  /** Takes one request from the budget, if any is left. */
  spendRequest(): boolean {
    if (this.budgetSpent) return false;
    this.store?.ensureWritable();
    this.#sent += 1;
    return true;
  }

  emit(event: JudgeEvent): void {
    tally(this.#usage, event);
    this.#onEvent?.(event, this.#usage);
  }

  /** Makes `close` wait for `work`. */
  track<T>(work: Promise<T>): Promise<T> {
    this.#running.add(work);
    return work.finally(() => this.#running.delete(work));
  }
}

/** One pool, budget, usage total and answer store, for several clients to share. */
export function createJudgeSession(options: SessionOptions = {}): JudgeSession {
  return new JudgeSession(options);
}
