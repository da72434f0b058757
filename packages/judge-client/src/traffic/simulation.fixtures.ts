import pLimit from "p-limit";
import { vi } from "vitest";
import type { Verdict } from "../transports/transport.js";
import { Throttle } from "./throttle.js";
import { WaitReporter } from "./waits.js";

/** Takes `cost` from the allowance, or says in how many milliseconds it would be there. */
export type Limit = (cost: number, now: number) => number;

export function tokenBucket(perSecond: number, capacity: number): Limit {
  let [level, at] = [capacity, 0];
  return (cost, now) => {
    level = Math.min(capacity, level + ((now - at) * perSecond) / 1000);
    at = now;
    if (level < cost) return ((cost - level) * 1000) / perSecond;
    level -= cost;
    return 0;
  };
}

export function fixedWindow(allowance: number, windowMs: number): Limit {
  let [used, endsAt] = [0, 0];
  return (cost, now) => {
    if (now >= endsAt) [used, endsAt] = [0, (Math.floor(now / windowMs) + 1) * windowMs];
    if (used + cost > allowance) return endsAt - now;
    used += cost;
    return 0;
  };
}

export function slidingWindow(allowance: number, windowMs: number): Limit {
  let recent: { cost: number; until: number }[] = [];
  return (cost, now) => {
    recent = recent.filter(({ until }) => until > now);
    let excess = recent.reduce((sum, one) => sum + one.cost, cost - allowance);
    for (const one of excess > 0 ? recent : []) {
      excess -= one.cost;
      if (excess <= 0) return one.until - now;
    }
    recent.push({ cost, until: now + windowMs });
    return 0;
  };
}

/** When the last answer would come to a client that knew the limit and was never refused. */
export function leastMs(limit: Limit, costs: number[], concurrency: number, latencyMs: number) {
  const ends: number[] = [];
  let now = 0;
  for (const cost of costs) {
    now = Math.max(now, ends.at(-concurrency) ?? 0);
    for (let ms = limit(cost, now); ms > 0; ms = limit(cost, now)) now += ms + 1e-6;
    ends.push(now + latencyMs);
  }
  return now + latencyMs;
}

export type Service = {
  /** Whether to refuse the request of this index, and with what wait. */
  refuse(index: number, now: number, inFlight: number): { waitMs?: number } | undefined;
  latencyMs: number;
  refusalMs: number;
};

/** Sends requests of the given sizes through a throttle, on a simulated clock. */
export async function simulate(service: Service, sizes: number[], concurrency: number) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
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
    const job = throttle.newJob({ chars, signals: [], isWanted: () => true, maxRetries: 5 });
    return throttle.run(job, async () => {
      const { recovery } = await throttle.send(job, () => request(index));
      return recovery?.type === "backoff"
        ? recovery
        : { at: performance.now(), failed: !!recovery };
    });
  });
  let isOver = false;
  const all = Promise.all(endings).finally(() => (isOver = true));
  while (!isOver) await vi.advanceTimersToNextTimerAsync();
  vi.useRealTimers();
  waits.stop();
  const ended = await all;
  return {
    ms: Math.max(...ended.map(({ at }) => at)),
    endedAt: ended.map(({ at }) => at),
    failed: ended.filter(({ failed }) => failed).length,
    refused: counts.refused,
  };
}
