/** What a reply says of when to try again. */
export type WaitSigns = {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  message?: string;
  /** Gemini's detail, such as `41s`. */
  retryDelay?: string;
};

const UNIT_MS: [RegExp, number][] = [
  [/^(ms|msecs?|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(m|mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, 86_400_000],
];
const AMOUNT = /(\d+(?:\.\d+)?) ?([a-z]+)(?:,? and |,? )?/giy;
const ADVICE =
  /\b(?:(?:retry|try again|resets?|available)\b[a-z ]{0,24}?\b(?:in|after)|wait(?: for)?)[: ~]+(?:about |at least )?(?=\d)/i;
/** `x-ratelimit-reset-tokens`, `anthropic-ratelimit-requests-reset`, `ratelimit-reset` and so on. */
const RESET_HEADER = /rate-?limit.*-reset\b/;
/** Numbers from here on are times since 1970, in seconds or in milliseconds. */
const [EPOCH_SECONDS, EPOCH_MS] = [1e9, 1e12];

/** The wait that a reply asks for, by the first of its signs that can be read. */
export function requestedWaitMs(signs: WaitSigns): number | undefined {
  const { status, message = "", retryDelay = "" } = signs;
  const headers = new Map(
    Object.entries(signs.headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
  );
  const advice = ADVICE.exec(message);
  return [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    msUntil(headers.get("retry-after") ?? ""),
    advice ? durationMs(message.slice(advice.index + advice[0].length)) : Number.NaN,
    durationMs(retryDelay),
    status === 429 ? resetMs(headers) : Number.NaN,
  ].find((waitMs) => waitMs >= 0);
}

/** Every reply carries these, for each allowance, so only those that are used up count. */
function resetMs(headers: Map<string, string>): number {
  const waits = [...headers]
    .filter(([name]) => RESET_HEADER.test(name))
    .filter(([name]) => Number(headers.get(name.replace("reset", "remaining")) ?? 0) <= 0)
    .map(([, value]) => msUntil(value));
  const draft = /\b(?:r|remaining)=0\W+(?:t|reset)=(\d+)/.exec(headers.get("ratelimit") ?? "");
  return Math.max(...[...waits, Number(draft?.[1]) * 1000].filter((waitMs) => waitMs >= 0));
}

/** Takes seconds, a duration or a point in time. */
function msUntil(text: string): number {
  const number = text.trim() === "" ? Number.NaN : Number(text);
  if (number >= EPOCH_SECONDS) return number * (number < EPOCH_MS ? 1000 : 1) - Date.now();
  if (!Number.isNaN(number)) return number * 1000;
  const duration = durationMs(text);
  return Number.isNaN(duration) ? Date.parse(text) - Date.now() : duration;
}

/** Reads `6m0.5s` or `1 hour and 5 minutes` from the start of `text`. */
function durationMs(text: string): number {
  let total: number | undefined;
  for (const [, amount, unit = ""] of text.matchAll(AMOUNT)) {
    const unitMs = UNIT_MS.find(([name]) => name.test(unit))?.[1];
    if (unitMs === undefined) break;
    total = (total ?? 0) + Number(amount) * unitMs;
  }
  return total ?? Number.NaN;
}
