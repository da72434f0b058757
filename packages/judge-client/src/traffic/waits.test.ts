import { expect, onTestFinished, test, vi } from "vitest";
import type { Waiting } from "../types.js";
import { WaitReporter } from "./waits.js";

test("slow requests are reported while they last, and their end once", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const reports: (Waiting | undefined)[] = [];
  const waits = new WaitReporter((waiting) => reports.push(waiting));
  for (const ms of [3000, 20_000, 20_000, 20_000])
    void waits.watch(new Promise((resolve) => setTimeout(resolve, ms)));

  await vi.advanceTimersByTimeAsync(4900);
  expect(reports).toEqual([]);
  await vi.advanceTimersByTimeAsync(5100);
  expect(reports.at(-1)).toEqual({ cause: "slow-requests", count: 3, ms: 10_000 });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(reports.filter((waiting) => !waiting)).toEqual([undefined]);
  expect(vi.getTimerCount()).toBe(0);
});
