import type { Usage } from "@plumbline/contracts";
import { sumTokens, unpricedIn } from "@plumbline/judge-client";
import * as z from "zod";
import { TargetError } from "./errors.js";

const MARKER = "TEA_EVALUATE_USAGE_JSON:";

const Count = z.int().min(0);
const Part = Count.optional().catch(undefined);
/** What a target may say that it spent. */
const UsageReport = z.object({
  inputTokens: Count,
  outputTokens: Count,
  cachedInputTokens: Part,
  cacheWriteTokens: Part,
  reasoningTokens: Part,
  costUsd: z
    .union([
      z.number().min(0),
      z
        .string()
        .regex(/^\d+(?:\.\d+)?(?:e-\d+)?$/)
        .transform(Number),
    ])
    .nullish()
    .transform((cost) => cost ?? undefined),
});

/** The line on stderr by which a command says what it spent. */
export function formatUsage({ costUsd, ...tokens }: Usage): string {
  return `${MARKER}${JSON.stringify({ ...tokens, costUsd: costUsd?.toString() })}\n`;
}

export function usageOnStderr(stderr: string): Usage | undefined {
  const [line, ...others] = stderr.split("\n").filter((text) => text.startsWith(MARKER));
  if (line === undefined) return undefined;
  if (others.length > 0) throw new TargetError(`the target printed ${MARKER} more than once`);
  try {
    return UsageReport.parse(JSON.parse(line.slice(MARKER.length)));
  } catch {
    const example = formatUsage({ inputTokens: 7, outputTokens: 9, costUsd: 0.01 }).trim();
    throw new TargetError(`the target's usage report is malformed; write it as ${example}`);
  }
}

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  const isPriced = a.costUsd !== undefined || b.costUsd !== undefined;
  return {
    ...sumTokens([a, b]),
    costUsd: isPriced ? (a.costUsd ?? 0) + (b.costUsd ?? 0) : undefined,
    unpricedReplies: unpricedIn(a) + unpricedIn(b) || undefined,
  };
}
