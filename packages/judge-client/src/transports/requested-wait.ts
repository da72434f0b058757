import type { Headers } from "./service-error.js";

/** The wait that a reply asks for, in `retry-after-ms` or `Retry-After`. */
export function requestedWaitMs(headers: Headers, retryDelay = ""): number | undefined {
  const retryAfter = String(headers["retry-after"]);
  return [
    Number.parseFloat(String(headers["retry-after-ms"])),
    Number(retryAfter) * 1000,
    Date.parse(retryAfter) - Date.now(),
    Number.parseFloat(retryDelay) * 1000,
  ].find((waitMs) => waitMs >= 0);
}
