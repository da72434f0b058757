import pLimit from "p-limit";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Verdict } from "../transports/transport.js";
import { Throttle } from "./throttle.js";
import { WaitReporter } from "./waits.js";

const CAUSES = [
  "rate-limited",
  "rate-limited",
  "overloaded",
  "unreachable",
  "server-fault",
] as const;
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Two servers share a pool and fail at random, while some jobs send twice and some are aborted. */
test.each(Array.from({ length: 30 }, (_, at) => at + 1))(
  "with seed %i every job ends, and none is sent too early or after its abort",
  async (seed) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    let state = seed * 7919;
    const random = vi.spyOn(Math, "random").mockImplementation(() => {
      state = (state * 48_271) % 2_147_483_647;
      return state / 2_147_483_647;
    });
    const waits = new WaitReporter(() => {});
    onTestFinished(() => {
      random.mockRestore();
      waits.stop();
      vi.useRealTimers();
    });
    const pool = pLimit(1 + (seed % 6));
    const faults: string[] = [];
    const servers = [0.1, [0.3, 0.7, 1][seed % 3]].map((failureRate) => ({
      throttle: new Throttle({ pool, waits }),
      failureRate,
      pausedUntil: 0,
    }));

    async function runJob(index: number) {
      const server = servers[index % 2];
      const { throttle } = server;
      const stop = new AbortController();
      if (random() < 0.2) setTimeout(() => stop.abort(), random() * 20_000);
      const signals = [stop.signal];
      const job = throttle.newJob({ chars: 1000, signals, willSend: () => true, maxRetries: 5 });
      async function request(): Promise<{ verdict: Verdict }> {
        if (stop.signal.aborted) faults.push(`${index} was sent after its abort`);
        if (performance.now() < server.pausedUntil) faults.push(`${index} was sent in a pause`);
        await sleep(random() * 2000);
        if (random() >= server.failureRate) return { verdict: { type: "reply", text: "" } };
        const cause = CAUSES[Math.floor(random() * CAUSES.length)];
        const waitMs = random() < 0.5 ? random() * 5000 : undefined;
        return { verdict: { type: "retry", cause, reason: "", waitMs } };
      }
      await throttle.run(job, async () => {
        const first = await throttle.send(job, request);
        const needsRepair = !first.recovery && random() < 0.2;
        const { recovery } = needsRepair ? await throttle.send(job, request) : first;
        if (recovery?.type !== "backoff") return {};
        if (recovery.keepsPlace) server.pausedUntil = performance.now() + recovery.waitMs - 1e-6;
        return recovery;
      });
    }

    let endings: PromiseSettledResult<void>[] | undefined;
    void Promise.allSettled(Array.from({ length: 40 }, (_, index) => runJob(index))).then(
      (all) => (endings = all),
    );
    await vi.advanceTimersByTimeAsync(30_000);
    while (!endings && vi.getTimerCount() > 0 && performance.now() < 3_600_000)
      await vi.advanceTimersToNextTimerAsync();
    expect(endings).toHaveLength(40);
    for (const { reason } of endings.filter(({ status }) => status === "rejected"))
      expect(reason.name).toBe("AbortError");
    expect(vi.getTimerCount()).toBe(0);
    expect(faults).toEqual([]);
  },
);
