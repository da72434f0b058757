import type { JudgeSettings } from "./config/settings.js";
import type { Report } from "./transports/transport.js";

/** In US dollars: by the user's prices if there are any, else by the service's own word. */
export function costOf(
  { tokens, costUsd }: Report,
  prices: JudgeSettings["prices"],
): number | undefined {
  if (!prices || !tokens) return costUsd;
  return (tokens.input * prices.input + tokens.output * prices.output) / 1e6;
}
