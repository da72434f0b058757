import type { JudgeSettings } from "./config/settings.js";
import type { ContextWindow } from "./context-window.js";
import { costOf } from "./cost.js";
import { JudgeFatalError } from "./errors.js";
import { checkPrompt } from "./probe.js";
import type { TaggedRequest, Task } from "./task.js";
import { wait } from "./traffic/abort.js";
import { backoffMs, MAX_REQUESTED_WAIT_MS } from "./traffic/backoff.js";
import type { JudgeSession } from "./traffic/session.js";
import type { Throttle } from "./traffic/throttle.js";
import type { Attempt, Report, Retry, Transport, Verdict } from "./transports/transport.js";
import type {
  Answer,
  JudgeEvent,
  ModelResponse,
  Receipt,
  Unanswered,
  UnansweredKind,
} from "./types.js";

/** Each may have been paid for, and has already taken the whole deadline. */
const MAX_TIMEOUTS = 3;

/** What the purchases of one client share. */
export type Supplier = {
  transport: Transport;
  session: JudgeSession;
  throttle: Throttle;
  /** Aborted with the error that no request can get past. */
  halt: AbortController;
  /** Absent for a command, whose counts cover more than our prompt. */
  window: ContextWindow | undefined;
  maxRetries: number;
  maxInputChars: number;
  prices: JudgeSettings["prices"];
  emit(event: JudgeEvent): void;
};

export type PurchaseOptions = {
  signal: AbortSignal | undefined;
  /** Called before the slot is released, so that a kill loses only what was in flight. */
  keep?(reply: string, receipts: Receipt[]): void;
};

/** The requests that one answer takes: the ask, its retries, any probes and at most one repair. */
export class Purchase<T> {
  readonly #supplier: Supplier;
  readonly #task: Task<T>;
  readonly #options: PurchaseOptions;
  /** These end a wait. Only the caller's own also ends a request in flight. */
  readonly #signals: AbortSignal[];
  readonly #receipts: Receipt[] = [];
  #request: TaggedRequest;
  #stage: Receipt["stage"];
  #retries = 0;
  #timeouts = 0;

  constructor(supplier: Supplier, task: Task<T>, options: PurchaseOptions) {
    this.#supplier = supplier;
    this.#task = task;
    this.#options = options;
    this.#request = task.request;
    this.#stage = task.request.probeLimit === undefined ? "ask" : "probe";
    this.#signals = [supplier.halt.signal, supplier.session.closed];
    if (options.signal) this.#signals.unshift(options.signal);
  }

  async run(): Promise<Answer<T>> {
    for (;;) {
      const result = await this.#supplier.throttle.inSlot(() => this.#useSlot(), this.#signals);
      if (typeof result !== "number") return result;
      await wait(result, this.#signals);
    }
  }

  /** Sends until there is an answer, or a time to wait. A repair keeps the slot; a wait does not. */
  async #useSlot(): Promise<Answer<T> | number> {
    const { transport, throttle } = this.#supplier;
    for (;;) {
      const refusal = this.#admit();
      if (refusal) return refusal;
      const attempt = await transport.send(this.#request, this.#options.signal);
      const excused = throttle.observe(attempt.verdict);
      const { verdict, report } = await this.#checked(attempt);
      const result =
        verdict.type === "reply"
          ? this.#read(verdict, report)
          : this.#recover(verdict, report, excused);
      if (result !== undefined) return result;
    }
  }

  #checked(attempt: Attempt): Attempt | Promise<Attempt> {
    const { window } = this.#supplier;
    if (!window || this.#stage === "probe") return attempt;
    const rejected = this.#receipts.find(({ outcome }) => outcome === "malformed");
    const send = (task: Task<unknown>): Promise<Answer<unknown>> => this.#probe(task);
    return checkPrompt(this.#request, attempt, {
      window,
      earlierCount: rejected?.tokens?.input,
      send,
    });
  }

  /** Even its waits keep the slot, since the answer that it checks is not yet stored. */
  async #probe(task: Task<unknown>): Promise<Answer<unknown>> {
    const probe = new Purchase(this.#supplier, task, { signal: this.#options.signal });
    for (;;) {
      const result = await probe.#useSlot();
      if (typeof result !== "number") {
        this.#receipts.push(...result.receipts);
        return result;
      }
      await wait(result, this.#signals);
    }
  }

  #admit(): Unanswered | undefined {
    const { session, maxInputChars } = this.#supplier;
    for (const signal of this.#signals) signal.throwIfAborted();
    const chars = promptLength(this.#request, maxInputChars);
    if (chars > maxInputChars) {
      const reason = `the prompt holds ${chars} characters, and the input limit is ${maxInputChars}`;
      return this.#unanswered("oversized", reason);
    }
    return session.spendRequest() ? undefined : this.#overBudget();
  }

  #read(response: ModelResponse, report: Report): Answer<T> | undefined {
    const reply = response.text;
    const reading = this.#task.read(response);
    if (reading.ok) {
      const receipt = this.#addReceipt(report, { outcome: "accepted" });
      try {
        this.#options.keep?.(reply, this.#receipts);
      } finally {
        this.#supplier.emit({ type: "request-finished", receipt });
      }
      return { status: "answered", value: reading.value, stored: false, receipts: this.#receipts };
    }
    const { problem } = reading;
    const receipt = this.#addReceipt(report, { outcome: "malformed", problem, reply });
    this.#supplier.emit({ type: "request-finished", receipt });
    if (this.#stage === "repair") {
      return this.#unanswered(
        "malformed",
        `the answer was unusable, also when repaired: ${problem}`,
      );
    }
    this.#stage = "repair";
    this.#request = this.#task.repair(reply, problem);
    return undefined;
  }

  #recover(
    verdict: Exclude<Verdict, { type: "reply" }>,
    report: Report,
    excused: boolean,
  ): Unanswered | number | undefined {
    const { emit, halt } = this.#supplier;
    const reply = verdict.type === "fail" ? verdict.text : undefined;
    const receipt = this.#addReceipt(report, { outcome: "failed", problem: verdict.reason, reply });
    emit({ type: "request-finished", receipt });
    switch (verdict.type) {
      case "resend":
        return undefined;
      case "retry":
        return this.#scheduleRetry(verdict, excused);
      case "fail":
        return this.#unanswered(verdict.kind, verdict.reason);
      case "fatal":
        halt.abort(new JudgeFatalError(verdict.kind, verdict.reason));
        throw halt.signal.reason;
    }
  }

  #scheduleRetry(retry: Retry, excused: boolean): Unanswered | number {
    const { session, throttle, maxRetries, emit } = this.#supplier;
    const { cause, reason, waitMs = backoffMs(this.#retries) } = retry;
    if (!excused) this.#retries += 1;
    if (cause === "timed-out") this.#timeouts += 1;
    if (waitMs > MAX_REQUESTED_WAIT_MS) {
      const seconds = Math.ceil(waitMs / 1000);
      return this.#unanswered(
        "unavailable",
        `${reason} (the server asks for a wait of ${seconds} s)`,
      );
    }
    if (throttle.isDown || this.#retries > maxRetries || this.#timeouts >= MAX_TIMEOUTS) {
      if (cause !== "blank") throttle.noteExhausted();
      const tries = this.#receipts.length;
      const kind = cause === "blank" ? "malformed" : "unavailable";
      return this.#unanswered(kind, tries > 1 ? `${reason} (tried ${tries} times)` : reason);
    }
    if (session.budgetSpent) return this.#overBudget();
    emit({ type: "retry-scheduled", reason, waitMs });
    return waitMs;
  }

  #addReceipt(report: Report, result: Pick<Receipt, "outcome" | "problem" | "reply">): Receipt {
    const costUsd = costOf(report, this.#supplier.prices);
    const receipt = { stage: this.#stage, tag: this.#request.tag, ...result, ...report, costUsd };
    this.#receipts.push(receipt);
    return receipt;
  }

  #overBudget(): Unanswered {
    const { maxRequests } = this.#supplier.session;
    return this.#unanswered("over-budget", `the request budget (${maxRequests}) is spent`);
  }

  #unanswered(kind: UnansweredKind, reason: string): Unanswered {
    return { status: "unanswered", kind, reason, receipts: this.#receipts };
  }
}

/** Counts code points, but only where the quicker count of UTF-16 units is over the limit. */
function promptLength({ messages }: TaggedRequest, limit: number): number {
  const units = messages.reduce((sum, { content }) => sum + content.length, 0);
  if (units <= limit) return units;
  const pairs = messages.map(({ content }) => content.match(/[\u{10000}-\u{10ffff}]/gu)?.length);
  return pairs.reduce((rest: number, count = 0) => rest - count, units);
}
