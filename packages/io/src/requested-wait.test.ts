import { expect, test, vi } from "vitest";
import { requestedWaitMs } from "./requested-wait.js";

const NOW = Date.UTC(2030, 0, 1);

test.each([
  ["Limit 9000, Used 8800, Requested 400. Please try again in 120ms. Visit our site.", 120],
  ["Please try again in 7.5s.", 7500],
  ["Please try again in 1m30.5s. Need more tokens?", 90_500],
  ["Please try again in 2h0m1s", 7_201_000],
  ["Over the token rate limit of your tier. Please retry after 45 seconds.", 45_000],
  ["Rate limit is exceeded. Try again in 1 second.", 1000],
  ["Please retry in 41.25s.", 41_250],
  ["Limit of 10 per 60s exceeded. Please wait 12 seconds before retrying.", 12_000],
  ["Try again in 2 days 3 hours and 1 minute.", 183_660_000],
  ["Your limit resets in about 3 minutes, 2 requests were dropped.", 180_000],
  ["Limit: 50 requests in 60 seconds. Try again later.", undefined],
  ["Retry after 3 attempts failed.", undefined],
])("%s", (message, waitMs) => {
  expect(requestedWaitMs({ status: 429, headers: {}, message })).toBe(waitMs);
});

test.each([
  [{ "retry-after-ms": "250", "retry-after": "1" }, 250],
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": new Date(NOW + 9000).toUTCString() }, 9000],
  [{ "retry-after": "" }, undefined],
  [{ "retry-after": "-1" }, undefined],
  [{ "X-RateLimit-Reset": String(NOW + 400), "X-RateLimit-Remaining": "0" }, 400],
  [{ "x-ratelimit-reset": String(NOW / 1000 + 20) }, 20_000],
  [{ "ratelimit-reset": "6" }, 6000],
  [{ ratelimit: '"api";r=0;t=55' }, 55_000],
  [
    {
      "x-ratelimit-remaining-requests": "900",
      "x-ratelimit-reset-requests": "6h2m",
      "x-ratelimit-remaining-tokens": "0",
      "x-ratelimit-reset-tokens": "7.5s",
    },
    7500,
  ],
  [
    {
      "anthropic-ratelimit-requests-remaining": "0",
      "anthropic-ratelimit-requests-reset": new Date(NOW + 3000).toISOString(),
    },
    3000,
  ],
  [{ "x-ratelimit-remaining-requests": "900", "x-ratelimit-reset-requests": "6h" }, undefined],
])("%j", (headers, waitMs) => {
  using _clock = vi.spyOn(Date, "now").mockReturnValue(NOW);
  expect(requestedWaitMs({ status: 429, headers })).toBe(waitMs);
});

test("a header goes before the message, and that before Gemini's rounded detail", () => {
  const signs = { status: 429, message: "Please retry in 4.75s.", retryDelay: "4s" };
  expect(requestedWaitMs({ ...signs, headers: { "retry-after": "5" } })).toBe(5000);
  expect(requestedWaitMs({ ...signs, headers: {} })).toBe(4750);
  expect(requestedWaitMs({ ...signs, headers: {}, message: "" })).toBe(4000);
});

test("the reset of a rate limit says nothing of another error", () => {
  expect(requestedWaitMs({ status: 402, headers: { "ratelimit-reset": "6" } })).toBeUndefined();
});
