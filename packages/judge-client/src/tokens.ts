import { sumBy } from "@plumbline/helpers";
import * as z from "zod";

/** What one request used. `input` and `output` are the totals, and a part of none is left out. */
export const Tokens = z.object({
  input: z.number(),
  output: z.number(),
  /** The part of `input` that was read from the provider's prompt cache. */
  cachedInput: z.number().optional(),
  /** The part of `input` that was written to that cache. */
  cacheWrite: z.number().optional(),
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  cacheWrite1h: z.number().optional(),
  /** The part of `output` that was spent on reasoning. */
  reasoning: z.number().optional(),
});
export type Tokens = z.infer<typeof Tokens>;

/** The tokens of any number of requests. A part is absent unless a service reported some. */
export const TokenTotals = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Part of `inputTokens`. */
  cachedInputTokens: z.number().optional(),
  /** Part of `inputTokens`. */
  cacheWriteTokens: z.number().optional(),
  /** Part of `outputTokens`. */
  reasoningTokens: z.number().optional(),
});
export type TokenTotals = z.infer<typeof TokenTotals>;

type Counts<Name extends string> = Partial<Record<Name, number | null | undefined>>;

export function tokensOf(
  counts: Pick<Tokens, "input" | "output"> & Counts<Exclude<keyof Tokens, "input" | "output">>,
): Tokens {
  const { input, output, ...parts } = counts;
  return { input, output, ...withoutZeros(parts) };
}

export function totalsOf(tokens: Tokens): TokenTotals {
  return {
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    ...withoutZeros({
      cachedInputTokens: tokens.cachedInput,
      cacheWriteTokens: tokens.cacheWrite,
      reasoningTokens: tokens.reasoning,
    }),
  };
}

export function sumTokens(parts: readonly Partial<TokenTotals>[]): TokenTotals {
  const sum = (key: keyof TokenTotals): number => sumBy(parts, (part) => part[key] ?? 0);
  return totalsOf({
    input: sum("inputTokens"),
    output: sum("outputTokens"),
    cachedInput: sum("cachedInputTokens"),
    cacheWrite: sum("cacheWriteTokens"),
    reasoning: sum("reasoningTokens"),
  });
}

function withoutZeros<Name extends string>(counts: Counts<Name>): Partial<Record<Name, number>> {
  const used = Object.entries(counts).filter(([, count]) => count);
  return Object.fromEntries(used) as Partial<Record<Name, number>>;
}

/** How many of the reports behind `usage` gave tokens but no cost. */
export function unpricedIn(
  usage: TokenTotals & { costUsd?: number; unpricedReplies?: number },
): number {
  const { inputTokens, outputTokens, costUsd, unpricedReplies } = usage;
  return unpricedReplies ?? (costUsd === undefined && inputTokens + outputTokens > 0 ? 1 : 0);
}
