import pLimit from "p-limit";
import { DEFAULTS } from "../config/settings.js";
import type { Verdict } from "../transports/transport.js";
import { Throttle } from "./throttle.js";
import { WaitReporter } from "./waits.js";

export type LimitedCall<Reply> = {
  send(): Promise<Reply>;
  /** For a reply that is a rate limit, the wait that it names, if any. */
  limitIn(reply: Reply): { waitMs: number | undefined } | undefined;
  /** The size of the request, in case the limit is on tokens. */
  chars: number;
  signal: AbortSignal;
};

/** Paces the calls to services that are not models, by the same rules as those to one. */
export class LimitedServices {
  readonly waits: WaitReporter;
  readonly #throttles = new Map<string, Throttle>();

  constructor(waits = new WaitReporter(() => {})) {
    this.waits = waits;
  }

  /** The first reply that is no rate limit, or the last one where waiting does not help. */
  async call<Reply>(
    service: string,
    { send, limitIn, chars, signal }: LimitedCall<Reply>,
  ): Promise<Reply> {
    // The caller bounds how many calls there are at once.
    const throttle =
      this.#throttles.get(service) ?? new Throttle({ pool: pLimit(Infinity), waits: this.waits });
    this.#throttles.set(service, throttle);
    const { maxRetries } = DEFAULTS;
    const job = throttle.newJob({ chars, maxRetries, signals: [signal], willSend: () => true });
    async function request(): Promise<{ reply: Reply; verdict: Verdict }> {
      const reply = await send();
      const limit = limitIn(reply);
      const verdict: Verdict = limit
        ? { type: "retry", cause: "rate-limited", reason: "rate limit", ...limit }
        : { type: "reply", text: "" };
      return { reply, verdict };
    }
    const last = await throttle.run<{ reply: Reply }>(job, async () => {
      const { attempt, recovery } = await throttle.send(job, request);
      return recovery?.type === "backoff" ? recovery : attempt;
    });
    return last.reply;
  }
}
