import { describe, expect, test } from "vitest";
import { fixedWindow, leastMs, slidingWindow, tokenBucket } from "./limits.fixtures.js";
import { type Service, simulate } from "./simulation.fixtures.js";

const MINUTE = 60_000;
const equal = (count: number) => Array<number>(count).fill(4000);
/** Every seventh is large, as a quality request is among batches. */
const mixed = (count: number) =>
  Array.from({ length: count }, (_, at) => (at % 7 === 3 ? 12_000 : 1000 + ((at * 613) % 3000)));
const service = (refuse: Service["refuse"], latencyMs = 2000): Service => ({
  refuse,
  latencyMs,
  refusalMs: latencyMs / 20,
});

const LIMITS = {
  "token bucket": () => tokenBucket(40_000 / 60, 40_000),
  "fixed window": () => fixedWindow(40_000, MINUTE),
};
const WAITS = {
  exact: Math.ceil,
  "in seconds": (ms: number) => Math.ceil(ms / 1000) * 1000,
  "not named": () => undefined,
};

describe.each(Object.entries(LIMITS))("under a %s", (_, newLimit) => {
  const cases = Object.entries(WAITS).flatMap(([wait, name]) =>
    [equal, mixed].map((sizesOf) => ({ wait, name, sizes: sizesOf.name, sizesOf })),
  );

  test.each(cases)("with waits $wait, $sizes requests use the allowance", async (one) => {
    const [sizes, limit] = [one.sizesOf(150), newLimit()];
    const limited = service((index, now) => {
      const ms = limit(sizes[index], now);
      return ms > 0 ? { waitMs: one.name(ms) } : undefined;
    });
    const { ms, failed, refused } = await simulate(limited, sizes, 4);
    expect(failed).toBe(0);
    expect(ms / leastMs(newLimit(), sizes, 4, 2000)).toBeLessThan(1.15);
    expect(refused / sizes.length).toBeLessThan(one.wait === "not named" ? 0.75 : 0.2);
  });
});

test("a sliding window is used as well", async () => {
  const [sizes, limit] = [equal(150), slidingWindow(40_000, MINUTE)];
  const limited = service((index, now) => {
    const waitMs = limit(sizes[index], now);
    return waitMs > 0 ? { waitMs } : undefined;
  });
  const { ms, refused } = await simulate(limited, sizes, 4);
  expect(ms / leastMs(slidingWindow(40_000, MINUTE), sizes, 4, 2000)).toBeLessThan(1.15);
  expect(refused).toBeLessThan(20);
});

test("one refusal does not slow the rest of a long run", async () => {
  let requests = 0;
  const once = service(() => (requests++ === 0 ? { waitMs: 10 } : undefined), 1000);
  const { ms } = await simulate({ ...once, refusalMs: 900 }, equal(3200), 64);
  expect(ms).toBeLessThan(1.1 * 50 * 1000);
});

test("a limit that is lifted stops slowing the work", async () => {
  const limit = tokenBucket(1, 1);
  const lifted = service((_, now) => {
    const waitMs = now < 10_000 ? limit(1, now) : 0;
    return waitMs > 0 ? { waitMs } : undefined;
  }, 40);
  const { ms } = await simulate(lifted, equal(1000), 4);
  expect(ms).toBeLessThan(10_000 + 45_000 + 1000 * 10);
});

test("refusals at random do not slow the pace ever further", async () => {
  let seed = 1;
  const isRefused = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % 5 === 0;
  };
  const erratic = service(() => (isRefused() ? { waitMs: 1000 } : undefined), 200);
  const { ms, failed, refused } = await simulate(erratic, equal(600), 4);
  expect(failed).toBe(0);
  expect(ms).toBeLessThan(1.5 * (600 * 50 + refused * 1000));
});

test.each([5, 1000, undefined])(
  "a limit on requests at once, with a wait of %s, is kept busy",
  async (waitMs) => {
    const twoAtOnce = service((_, __, inFlight) => (inFlight < 2 ? undefined : { waitMs }), 200);
    const { ms, failed, refused } = await simulate(twoAtOnce, equal(300), 16);
    expect(failed).toBe(0);
    expect(ms).toBeLessThan(1.15 * 300 * 100);
    expect(refused).toBeLessThan(40);
  },
);

test("a run that starts in a minute that is used up waits for the next", async () => {
  for (const waitMs of [undefined, 10]) {
    const usedUp = service((_, now) => (now < MINUTE ? { waitMs } : undefined));
    expect(await simulate(usedUp, equal(20), 4)).toMatchObject({ failed: 0 });
  }
});

test("one request that is always refused holds up no other", async () => {
  const picky = service((index) => (index === 2 ? { waitMs: 500 } : undefined));
  const { endedAt, failed } = await simulate(picky, equal(40), 4);
  expect(failed).toBe(1);
  expect(Math.max(...endedAt.toSpliced(2, 1))).toBeLessThan(30_000);
});

test.each([
  { answers: 0, waitMs: 1000, minutes: 1.25 },
  { answers: 0, waitMs: 0, minutes: 1.25 },
  { answers: 3, waitMs: undefined, minutes: 1.25 },
  { answers: 3, waitMs: 1000, minutes: 5 },
])("a server that refuses for good is given up on: %j", async ({ answers, waitMs, minutes }) => {
  const closed = service((index) => (index < answers ? undefined : { waitMs }), 100);
  const { ms, failed, refused } = await simulate(closed, equal(20), 4);
  expect(failed).toBe(20 - answers);
  expect(ms / MINUTE).toBeGreaterThan(minutes);
  expect(ms / MINUTE).toBeLessThan(minutes + 0.4);
  expect(refused).toBeLessThan(200);
});

test("so is one whose refusals are slow to come back, as those of a CLI are", async () => {
  const closed = service((_, now) => (now > 60 * MINUTE ? undefined : { waitMs: 1000 }), MINUTE);
  const { ms, failed } = await simulate(closed, equal(20), 4);
  expect(failed).toBe(20);
  expect(ms).toBeLessThan(2 * MINUTE);
});

test("a server that is slow to answer the requests that it took is not given up on", async () => {
  const limit = tokenBucket(1 / 60, 1);
  const slow = service((_, now) => {
    const waitMs = limit(1, now);
    return waitMs > 0 ? { waitMs } : undefined;
  }, 8 * MINUTE);
  const { failed } = await simulate({ ...slow, refusalMs: 100 }, equal(8), 8);
  expect(failed).toBe(0);
});

test("a request far larger than the allowance holds up a paced queue for one renewal at most", async () => {
  const [sizes, limit] = [equal(60).with(40, 1_000_000), LIMITS["token bucket"]()];
  const limited = service((index, now) => {
    const waitMs = index === 40 ? 0 : limit(sizes[index], now);
    return waitMs > 0 ? { waitMs } : undefined;
  });
  const { ms } = await simulate(limited, sizes, 4);
  expect(ms).toBeLessThan(leastMs(LIMITS["token bucket"](), equal(59), 4, 2000) + 1.5 * MINUTE);
});

test("without a wait or any answer, a 429 uses up a request's retries", async () => {
  const closed = service(() => ({}), 100);
  expect(await simulate(closed, equal(1), 4)).toMatchObject({ failed: 1, refused: 6 });
});

test.each([1, 3, 8])("yet %i such requests outlast a minute that is used up", async (count) => {
  const usedUp = service((_, now) => (now < MINUTE ? {} : undefined), 100);
  const { ms, failed } = await simulate(usedUp, equal(count), 4);
  expect(failed).toBe(0);
  expect(ms).toBeLessThan(2 * MINUTE);
});

test.each([4, 16])(
  "waits that are rounded down to 0 bring no flood from %i slots",
  async (slots) => {
    const limit = tokenBucket(1, 10);
    const rounding = service((_, now) => {
      const ms = limit(1, now);
      return ms > 0 ? { waitMs: Math.floor(ms / 1000) * 1000 } : undefined;
    }, 300);
    const { ms, failed, refused } = await simulate(rounding, equal(150), slots);
    expect(failed).toBe(0);
    expect(ms / leastMs(tokenBucket(1, 10), Array(150).fill(1), slots, 300)).toBeLessThan(1.15);
    expect(refused).toBeLessThan(75);
  },
);

test("a limit that has lifted before is waited for while other work takes three of its minutes", async () => {
  const limit = fixedWindow(10, MINUTE);
  const shared = service((_, now) => {
    const isTaken = now > 2 * MINUTE && now < 5 * MINUTE;
    return isTaken || limit(1, now) > 0 ? {} : undefined;
  });
  expect(await simulate(shared, equal(40), 4)).toMatchObject({ failed: 0 });
});

test.each([
  [100_000, true],
  [4000, false],
])(
  "a request of %i characters that never gets through is called too large: %s",
  async (chars, is) => {
    const picky = service((index) => (index === 2 ? {} : undefined));
    const { notes } = await simulate(picky, equal(6).with(2, chars), 4);
    expect(notes.map((note) => note.includes("over the whole limit"))).toEqual([is]);
  },
);

test("an outsize request gets no more time because the limit lifts for others", async () => {
  const [sizes, limit] = [equal(15).with(2, 100_000), fixedWindow(40_000, 10_000)];
  const limited = service((index, now) => (limit(sizes[index], now) > 0 ? {} : undefined));
  const { ms, failed } = await simulate(limited, sizes, 4);
  expect(failed).toBe(1);
  expect(ms).toBeLessThan(2 * MINUTE);
});
