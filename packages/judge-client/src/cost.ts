import type { Prices } from "./config/settings.js";
import type { Tokens } from "./tokens.js";
import type { Report } from "./transports/transport.js";

/** What OpenAI and Anthropic charge for a write to the cache, as a multiple of the input price. */
const WRITE_PREMIUM = { standard: 1.25, oneHour: 2 };

/** In US dollars: by the user's prices if there are any, else by the service's own word. */
export function costOf(
  { tokens, costUsd }: Report,
  prices: Prices | undefined,
): number | undefined {
  return prices && tokens ? priceOf(tokens, prices) : costUsd;
}

/** A price that is left out errs on the high side: a read gets no discount, a write its premium. */
function priceOf(tokens: Tokens, prices: Prices): number {
  const { input, output, cachedInput = 0, cacheWrite = 0, cacheWrite1h = 0 } = tokens;
  const writePrice = prices.cacheWrite ?? prices.input * WRITE_PREMIUM.standard;
  const perMillion =
    Math.max(0, input - cachedInput - cacheWrite) * prices.input +
    cachedInput * (prices.cachedInput ?? prices.input) +
    Math.max(0, cacheWrite - cacheWrite1h) * writePrice +
    cacheWrite1h * Math.max(writePrice, prices.input * WRITE_PREMIUM.oneHour) +
    output * prices.output;
  return perMillion / 1e6;
}
