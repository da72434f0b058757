import pLimit from "p-limit";
import { vi } from "vitest";
import type { Verdict } from "../transports/transport.js";
import { Throttle } from "./throttle.js";
import { WaitReporter } from "./waits.js";

export type Service = {
  /** Whether to refuse the request of this index, and with what wait. */
  refuse(index: number, now: number, inFlight: number): { waitMs?: number } | undefined;
  latencyMs: number;
  refusalMs: number;
};

/** Sends requests of the given sizes through a throttle, on a simulated clock. */
export async function simulate(service: Service, sizes: number[], concurrency: number) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  let seed = 1;
  const random = vi.spyOn(Math, "random").mockImplementation(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  });
  const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const waits = new WaitReporter(() => {});
  const throttle = new Throttle({ pool: pLimit(concurrency), waits });
  const counts = { refused: 0, inFlight: 0 };
  async function request(index: number): Promise<{ verdict: Verdict }> {
    await sleep(service.refusalMs / 2);
    const refusal = service.refuse(index, performance.now(), counts.inFlight);
    if (refusal) {
      counts.refused += 1;
      await sleep(service.refusalMs / 2);
      return { verdict: { type: "retry", cause: "rate-limited", reason: "429", ...refusal } };
    }
    counts.inFlight += 1;
    await sleep(service.latencyMs - service.refusalMs / 2);
    counts.inFlight -= 1;
    return { verdict: { type: "reply", text: "" } };
  }
  const endings = sizes.map((chars, index) => {
    const job = throttle.newJob({ chars, signals: [], willSend: () => true, maxRetries: 5 });
    return throttle.run(job, async () => {
      const { recovery } = await throttle.send(job, () => request(index));
      return recovery?.type === "backoff"
        ? recovery
        : { at: performance.now(), failed: !!recovery, note: recovery?.note };
    });
  });
  let isOver = false;
  const all = Promise.all(endings).finally(() => (isOver = true));
  while (!isOver) await vi.advanceTimersToNextTimerAsync();
  vi.useRealTimers();
  random.mockRestore();
  waits.stop();
  const ended = await all;
  return {
    ms: Math.max(...ended.map(({ at }) => at)),
    endedAt: ended.map(({ at }) => at),
    failed: ended.filter(({ failed }) => failed).length,
    refused: counts.refused,
    notes: ended.flatMap(({ note }) => note ?? []),
  };
}
