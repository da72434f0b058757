import type { Queued } from "./send-queue.js";
import type { Delay } from "./waits.js";

/** One piece of work, over all its tries. */
export type Job = Queued & {
  maxRetries: number;
  /** False once it is known that nothing will be sent, which leaves nothing to wait for. */
  willSend(): boolean;
  retries: number;
  timeouts: number;
  refusals: number;
  /** The server's count of answers when this job was last refused. */
  answersAtRefusal: number;
  /** Set from its turn in the queue until its request has ended. */
  turnAt?: number;
};

export type Backoff = {
  type: "backoff";
  cause: Delay["cause"];
  waitMs: number;
  /** It waits in the queue, ahead of later jobs. Otherwise it lets them go first. */
  keepsPlace: boolean;
};

/** What to do about a failure that may pass. `note` says why there is no further try. */
export type Recovery = Backoff | { type: "give-up"; note?: string };

export function backoff(cause: Delay["cause"], waitMs: number, keepsPlace = false): Backoff {
  return { type: "backoff", cause, waitMs, keepsPlace };
}

export function isBackoff(result: object): result is Backoff {
  return "type" in result && result.type === "backoff";
}

export function giveUp(note?: string): Recovery {
  return { type: "give-up", note };
}

export function inSeconds(ms: number): string {
  return `${Math.ceil(ms / 1000)} s`;
}
