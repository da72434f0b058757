import type { Arm } from "@plumbline/contracts";
import type { LimitedServices } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import { describeBusy, waitIn } from "./busy.js";
import type { Reply } from "./reply.js";

/**
 * Which of a call's 429s are observations: all, or those that the function accepts. `hasOwnLimit`:
 * the service has shown a limit that no defect planted.
 */
export type Observed429 = "all" | ((reply: Reply, hasOwnLimit: boolean) => boolean);

/** After so many waits, over so long, a defect may be what refuses. Most limits are by the minute. */
const PATIENCE_WITH_DEFECT = { waits: 2, namedMs: 10_000, unnamedMs: 60_000 };
const IF_PLANTED = ". If the defect causes the 429, name that status in a check or the signature";

export type LimitedRequest = {
  /** Who counts the requests. */
  service: string;
  operationId: string;
  /** The arm, where it starts the service from its own files. */
  startedBy: Arm | undefined;
  observed: Observed429;
  chars: number;
  signal: AbortSignal;
};

/** Waits out the rate limits of one testbed's HTTP targets. */
export class RateLimits {
  readonly #services: LimitedServices;
  /** The services at which a refused call has got through, on any arm. */
  readonly #lifted = new Set<string>();
  /** Each operation for which waiting has failed, with its arm. */
  readonly #givenUp = new Set<string>();

  constructor(services: LimitedServices) {
    this.#services = services;
  }

  /** The first reply that is an observation. Rejects with a `TargetError` where waiting does not help. */
  async waitOut<T extends Reply>(send: () => Promise<T>, request: LimitedRequest): Promise<T> {
    const { service, operationId, startedBy, observed, chars, signal } = request;
    // Paced, calls that mean to reach the limit would not.
    if (observed === "all") return this.#services.waits.watch(send());
    const isRefusal = (reply: Reply): boolean =>
      reply.responseStatus === 429 && !observed(reply, this.#lifted.has(service));
    const mayBePlanted = (): boolean => hasDefect(startedBy) && !this.#lifted.has(service);
    // One arm's refusals may be its defect, which must not hold up the others.
    const queue = JSON.stringify([service, startedBy?.id]);
    const operation = queue + operationId;
    const refusedAt: number[] = [];

    const last = await this.#services.call(queue, {
      send,
      limitIn: (reply) => {
        if (!isRefusal(reply)) return undefined;
        refusedAt.push(performance.now());
        const waitMs = waitIn(reply);
        const isUseless = this.#givenUp.has(operation) || hasWaitedEnough(refusedAt, waitMs);
        return isUseless && mayBePlanted() ? undefined : { waitMs };
      },
      chars,
      signal,
    });
    if (isRefusal(last)) {
      this.#givenUp.add(operation);
      throw new TargetError(
        describeBusy(last) + (hasDefect(startedBy) ? IF_PLANTED : ""),
        NO_RETRY,
      );
    }
    if (refusedAt.length > 0) this.#lifted.add(service);
    return last;
  }
}

function hasDefect(arm: Arm | undefined): boolean {
  const source = arm?.source;
  return source?.kind === "mutation" || (source?.kind === "revision" && source.side === "before");
}

function hasWaitedEnough(refusedAt: number[], waitMs: number | undefined): boolean {
  const { waits, namedMs, unnamedMs } = PATIENCE_WITH_DEFECT;
  const ms = waitMs === undefined ? unnamedMs : namedMs;
  return refusedAt.length > waits && performance.now() - Math.min(...refusedAt) >= ms;
}
