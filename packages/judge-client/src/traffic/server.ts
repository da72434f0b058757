import type { Concurrency } from "./concurrency.js";
import type { SendQueue } from "./send-queue.js";

/** One request, and the server's count of answers when it left. */
export type Sent = { at: number; answersBefore: number };

/** The load on one server, and the two ways to lower it. */
export class Server {
  readonly queue: SendQueue;
  readonly concurrency: Concurrency;
  readonly inFlight = new Set<Sent>();
  answers = 0;

  constructor(queue: SendQueue, concurrency: Concurrency) {
    this.queue = queue;
    this.concurrency = concurrency;
  }

  get hasAnswered(): boolean {
    return this.answers > 0;
  }

  /** How many may have been in this request's way: those in flight, and those answered meanwhile. */
  countBeside({ answersBefore }: Sent): number {
    return this.inFlight.size + this.answers - answersBefore;
  }

  isWorkingOnEarlier(sent: Sent): boolean {
    return [...this.inFlight].some(({ at }) => at < sent.at);
  }

  /** Takes no more at once than are in flight now. */
  lowerConcurrency(): void {
    this.concurrency.lowerTo(this.inFlight.size);
    // Those in the queue were let in under the old limit.
    this.queue.dismiss();
  }
}
