import { sumBy } from "@plumbline/helpers";
import type { JudgeSettings } from "./config/settings.js";
import type { ContextWindow } from "./context-window.js";
import { costOf } from "./cost.js";
import { JudgeFatalError } from "./errors.js";
import { checkPrompt } from "./probe.js";
import type { TaggedRequest, Task } from "./task.js";
import { type Backoff, isBackoff, type Job, type Recovery } from "./traffic/job.js";
import type { JudgeSession } from "./traffic/session.js";
import type { Throttle } from "./traffic/throttle.js";
import { textOf } from "./transports/tool-calls.js";
import type { Attempt, Report, Retry, Transport, Verdict } from "./transports/transport.js";
import type {
  Answer,
  JudgeEvent,
  ModelResponse,
  Receipt,
  Unanswered,
  UnansweredKind,
} from "./types.js";

/** What all requests of one client share. */
export type ClientResources = {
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

export type RequestOptions = {
  signal: AbortSignal | undefined;
  /** Called before the slot is released, so that a kill loses only what was in flight. */
  keep?(reply: string, receipts: Receipt[]): void;
};

/** The requests that one answer takes: the ask, its retries, any probes and at most one repair. */
export class AnswerRequests<T> {
  readonly #resources: ClientResources;
  readonly #task: Task<T>;
  readonly #options: RequestOptions;
  readonly #job: Job;
  readonly #receipts: Receipt[] = [];
  #request: TaggedRequest;
  #stage: Receipt["stage"];

  constructor(resources: ClientResources, task: Task<T>, options: RequestOptions) {
    this.#resources = resources;
    this.#task = task;
    this.#options = options;
    this.#request = task.request;
    this.#stage = task.request.probeLimit === undefined ? "ask" : "probe";
    const { throttle, halt, session, maxRetries } = resources;
    this.#job = throttle.newJob({
      maxRetries,
      chars: unitsOf(task.request),
      // These end a wait. Only the caller's own also ends a request in flight.
      signals: [...(options.signal ? [options.signal] : []), halt.signal, session.closed],
      willSend: () => !session.budgetSpent && !this.#oversized(),
    });
  }

  run(): Promise<Answer<T>> {
    return this.#resources.throttle.run(this.#job, () => this.#useSlot());
  }

  /** Sends until there is an answer, or a time to wait. A repair keeps the slot; a wait does not. */
  async #useSlot(): Promise<Answer<T> | Backoff> {
    const { transport, throttle } = this.#resources;
    for (;;) {
      const refusal = this.#admit();
      if (refusal) return refusal;
      const { attempt, recovery } = await throttle.send(this.#job, () =>
        transport.send(this.#request, this.#options.signal),
      );
      const { verdict, report } = await this.#checked(attempt);
      const result =
        verdict.type === "reply"
          ? this.#read(verdict, report)
          : this.#recover(verdict, report, recovery);
      if (result !== undefined) return result;
    }
  }

  #checked(attempt: Attempt): Attempt | Promise<Attempt> {
    const { window } = this.#resources;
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
    const probe = new AnswerRequests(this.#resources, task, { signal: this.#options.signal });
    for (;;) {
      const result = await probe.#useSlot();
      if (!isBackoff(result)) {
        this.#receipts.push(...result.receipts);
        return result;
      }
      await this.#resources.throttle.backOff(probe.#job, result);
    }
  }

  #admit(): Unanswered | undefined {
    for (const signal of this.#job.signals) signal.throwIfAborted();
    const { session } = this.#resources;
    return this.#oversized() ?? (session.spendRequest() ? undefined : this.#overBudget());
  }

  #oversized(): Unanswered | undefined {
    const { maxInputChars } = this.#resources;
    const chars = promptLength(this.#request, maxInputChars);
    if (chars <= maxInputChars) return undefined;
    const reason = `the prompt holds ${chars} characters, and the input limit is ${maxInputChars}`;
    return this.#unanswered("oversized", reason);
  }

  #read(response: ModelResponse, report: Report): Answer<T> | undefined {
    const reply = response.text;
    const reading = this.#task.read(response);
    if (reading.ok) {
      const receipt = this.#addReceipt(report, { outcome: "accepted" });
      try {
        this.#options.keep?.(reply, this.#receipts);
      } finally {
        this.#resources.emit({ type: "request-finished", receipt });
      }
      return { status: "answered", value: reading.value, stored: false, receipts: this.#receipts };
    }
    const { problem } = reading;
    const receipt = this.#addReceipt(report, { outcome: "malformed", problem, reply });
    this.#resources.emit({ type: "request-finished", receipt });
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
    recovery: Recovery | undefined,
  ): Unanswered | Backoff | undefined {
    const { emit, halt } = this.#resources;
    const reply = verdict.type === "fail" ? verdict.text : undefined;
    const receipt = this.#addReceipt(report, { outcome: "failed", problem: verdict.reason, reply });
    emit({ type: "request-finished", receipt });
    switch (verdict.type) {
      case "resend":
        return undefined;
      case "retry":
        return this.#scheduleRetry(verdict, recovery);
      case "fail":
        return this.#unanswered(verdict.kind, verdict.reason);
      case "fatal":
        halt.abort(new JudgeFatalError(verdict.kind, verdict.reason));
        throw halt.signal.reason;
    }
  }

  #scheduleRetry({ cause, reason }: Retry, recovery: Recovery | undefined): Unanswered | Backoff {
    const { session, emit } = this.#resources;
    if (recovery?.type !== "backoff") {
      const tries = this.#receipts.length;
      const note = recovery?.note ?? (tries > 1 && `tried ${tries} times`);
      const kind = cause === "blank" ? "malformed" : "unavailable";
      return this.#unanswered(kind, note ? `${reason} (${note})` : reason);
    }
    if (session.budgetSpent) return this.#overBudget();
    emit({ type: "retry-scheduled", reason, waitMs: recovery.waitMs });
    return recovery;
  }

  #addReceipt(report: Report, result: Pick<Receipt, "outcome" | "problem" | "reply">): Receipt {
    const costUsd = costOf(report, this.#resources.prices);
    const receipt = { stage: this.#stage, tag: this.#request.tag, ...result, ...report, costUsd };
    this.#receipts.push(receipt);
    return receipt;
  }

  #overBudget(): Unanswered {
    const { maxRequests } = this.#resources.session;
    return this.#unanswered("over-budget", `the request budget (${maxRequests}) is spent`);
  }

  #unanswered(kind: UnansweredKind, reason: string): Unanswered {
    return { status: "unanswered", kind, reason, receipts: this.#receipts };
  }
}

function unitsOf({ messages }: TaggedRequest): number {
  return sumBy(messages, (message) => textOf(message).length);
}

/** Counts code points, but only where the quicker count of UTF-16 units is over the limit. */
function promptLength(request: TaggedRequest, limit: number): number {
  const { messages } = request;
  const units = unitsOf(request);
  if (units <= limit) return units;
  const pairs = messages.map(
    (message) => textOf(message).match(/[\u{10000}-\u{10ffff}]/gu)?.length,
  );
  return pairs.reduce((rest: number, count = 0) => rest - count, units);
}
