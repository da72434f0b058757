import * as z from "zod";
import { type Tokens, tokensOf } from "../tokens.js";

const Amount = z.number().min(0);
/** A detail that is missing or unreadable is no reason to lose the totals. */
const detail = Amount.optional().catch(undefined);
const details = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object(shape).optional().catch(undefined);

const InputDetails = details({ cached_tokens: detail, cache_write_tokens: detail });
const OutputDetails = details({ reasoning_tokens: detail });

const ChatUsage = z.object({
  prompt_tokens: Amount,
  completion_tokens: detail,
  total_tokens: detail,
  prompt_tokens_details: InputDetails,
  completion_tokens_details: OutputDetails,
  /** DeepSeek's name. */
  prompt_cache_hit_tokens: detail,
  /** Moonshot's place for it. */
  cached_tokens: detail,
  /** Gateways to Anthropic's models pass these on. */
  cache_read_input_tokens: detail,
  cache_creation_input_tokens: detail,
  cache_creation: details({ ephemeral_1h_input_tokens: detail }),
});

const ResponsesUsage = z.object({
  input_tokens: Amount,
  output_tokens: detail,
  total_tokens: detail,
  input_tokens_details: InputDetails,
  output_tokens_details: OutputDetails,
});

const AnthropicUsage = ChatUsage.pick({
  cache_read_input_tokens: true,
  cache_creation_input_tokens: true,
  cache_creation: true,
}).extend({
  input_tokens: Amount,
  output_tokens: Amount,
  output_tokens_details: details({ thinking_tokens: detail }),
});

const Charge = z.object({
  cost: detail,
  is_byok: z.boolean().catch(false),
  cost_details: details({ upstream_inference_cost: detail }),
  cost_in_usd_ticks: detail,
});
const TICKS_PER_USD = 1e10;

export function chatTokens(report: unknown): Tokens | undefined {
  const usage = ChatUsage.safeParse(report).data;
  if (!usage) return undefined;
  const { cached_tokens, cache_write_tokens } = usage.prompt_tokens_details ?? {};
  const counts = {
    input: usage.prompt_tokens,
    output: usage.completion_tokens ?? 0,
    cachedInput:
      cached_tokens ||
      usage.prompt_cache_hit_tokens ||
      usage.cached_tokens ||
      usage.cache_read_input_tokens,
    cacheWrite: cache_write_tokens || usage.cache_creation_input_tokens,
    cacheWrite1h: usage.cache_creation?.ephemeral_1h_input_tokens,
    reasoning: usage.completion_tokens_details?.reasoning_tokens,
  };
  return withPartsIncluded(counts, usage.total_tokens);
}

export function responsesTokens(report: unknown): Tokens | undefined {
  const usage = ResponsesUsage.safeParse(report).data;
  if (!usage) return undefined;
  const counts = {
    input: usage.input_tokens,
    output: usage.output_tokens ?? 0,
    cachedInput: usage.input_tokens_details?.cached_tokens,
    cacheWrite: usage.input_tokens_details?.cache_write_tokens,
    reasoning: usage.output_tokens_details?.reasoning_tokens,
  };
  return withPartsIncluded(counts, usage.total_tokens);
}

/** Anthropic counts what it reads from its cache, and writes to it, on top of `input_tokens`. */
export function anthropicTokens(report: unknown): Tokens | undefined {
  const usage = AnthropicUsage.safeParse(report).data;
  if (!usage) return undefined;
  const { cache_read_input_tokens: cachedInput = 0 } = usage;
  const { cache_creation_input_tokens: cacheWrite = 0 } = usage;
  return tokensOf({
    input: usage.input_tokens + cachedInput + cacheWrite,
    output: usage.output_tokens,
    cachedInput,
    cacheWrite,
    cacheWrite1h: usage.cache_creation?.ephemeral_1h_input_tokens,
    reasoning: usage.output_tokens_details?.thinking_tokens,
  });
}

/** In US dollars, where a service says what it charged, as OpenRouter and xAI do. */
export function reportedCost(report: unknown): number | undefined {
  const charge = Charge.safeParse(report).data;
  if (charge?.cost_in_usd_ticks !== undefined) return charge.cost_in_usd_ticks / TICKS_PER_USD;
  if (!charge?.is_byok) return charge?.cost;
  // With the user's own key at the provider, `cost` is only OpenRouter's fee.
  const upstream = charge.cost_details?.upstream_inference_cost;
  return upstream === undefined ? undefined : upstream + (charge.cost ?? 0);
}

/**
 * OpenAI's two counts include their parts. Gemini and xAI leave reasoning out of the output, and
 * some gateways leave the cache out of the input. The service's total shows what is missing.
 */
function withPartsIncluded(counts: Tokens, total: number | undefined): Tokens {
  const { cachedInput = 0, cacheWrite = 0, reasoning = 0 } = counts;
  const cache = cachedInput + cacheWrite;
  const surplus = (total ?? 0) - counts.input - counts.output;
  const lacksCache =
    Math.max(cachedInput, cacheWrite) > counts.input ||
    (surplus === cache && surplus !== reasoning);
  const input = counts.input + (lacksCache ? cache : 0);
  const untotalled = reasoning > counts.output ? reasoning : 0;
  const outside = total ? Math.max(0, total - input - counts.output) : untotalled;
  const output = Math.max(counts.output + outside, reasoning);
  return tokensOf({ ...counts, input, output, reasoning: reasoning || outside });
}
