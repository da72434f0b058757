import { abortable } from "../abort.js";
import { Pacer } from "./pacer.js";
import type { Delay, WaitReporter } from "./waits.js";

export type Queued = {
  /** The lowest goes first, so that a large request is not overtaken for ever by small ones. */
  order: number;
  chars: number;
  signals: AbortSignal[];
};

type Waiter = { request: Queued; willSend(): boolean; go(at: number | undefined): void };

/** Holds the requests to one server through a pause, and lets them go at the pace of its limit. */
export class SendQueue {
  readonly pacer = new Pacer();
  readonly #waits: WaitReporter;
  readonly #waiting: Waiter[] = [];
  #pause: Delay = { cause: "retry", until: 0 };
  #timer: NodeJS.Timeout | undefined;

  constructor(waits: WaitReporter) {
    this.#waits = waits;
  }

  get pausedMs(): number {
    return Math.max(0, this.#pause.until - performance.now());
  }

  get isPaused(): boolean {
    return this.pausedMs > 0;
  }

  pause(cause: Delay["cause"], ms: number): void {
    if (ms >= this.pausedMs) this.#pause = { cause, until: performance.now() + ms };
    if (cause === "rate-limit") this.pacer.paused();
    this.#release();
  }

  /**
   * Resolves with the time at which the request may go, or with nothing if it is dismissed. One that
   * will not be sent after all waits for no pause, and does not count towards the pace.
   */
  turn(request: Queued, willSend = () => true): Promise<number | undefined> | number {
    const now = performance.now();
    const isNext = this.#waiting.length === 0 || !willSend();
    if (isNext && this.#letGo({ request, willSend }, now)) return now;
    return abortable<number | undefined>(request.signals, (go) => {
      const entry = { request, willSend, go };
      this.#waiting.push(entry);
      this.#waiting.sort((a, b) => a.request.order - b.request.order);
      this.#release();
      return () => {
        const at = this.#waiting.indexOf(entry);
        if (at === -1) return;
        this.#waiting.splice(at, 1);
        this.#release();
      };
    });
  }

  dismiss(): void {
    for (const { go } of this.#waiting.splice(0)) go(undefined);
    this.#release();
  }

  /** Counts the request as sent, if its time has come. */
  #letGo({ request, willSend }: Omit<Waiter, "go">, now: number): boolean {
    if (!willSend()) return true;
    if (this.#delayOf(request).until > now) return false;
    this.pacer.sent(now, request.chars);
    return true;
  }

  #delayOf({ chars }: Queued): Delay {
    const until = this.pacer.nextAt(chars);
    return until > this.#pause.until ? { cause: "rate-limit", until } : this.#pause;
  }

  #release(): void {
    clearTimeout(this.#timer);
    const now = performance.now();
    while (this.#waiting[0] && this.#letGo(this.#waiting[0], now)) this.#waiting.shift()?.go(now);
    const [next] = this.#waiting;
    const delay = next && this.#delayOf(next.request);
    if (delay) this.#timer = setTimeout(() => this.#release(), Math.ceil(delay.until - now));
    this.#waits.setDelay(this, delay);
  }
}
