import { sumUsage, type Usage } from "../model/index.js";
import type { Span } from "./span.js";
import type { Tree } from "./tree.js";

/** What the spans below one have spent. It is partial if a model call among them gives no count. */
type Spent = { usage?: Usage; isPartial: boolean };

const NOTHING: Spent = { isPartial: false };

/** The tokens of a trace, each counted once. Nothing where some are not known. */
export function usageOf(tree: Tree): Usage | undefined {
  const below = new Map<Span | undefined, Spent>();
  for (const span of tree.topDown.toReversed()) {
    const parent = tree.parentOf(span);
    const own = spentBy(span, below.get(span) ?? NOTHING);
    const { usage, isPartial } = below.get(parent) ?? NOTHING;
    below.set(parent, { usage: added(usage, own.usage), isPartial: isPartial || own.isPartial });
  }
  const total = below.get(undefined);
  return total?.isPartial ? undefined : total?.usage;
}

/** A span's own count is the total of those inside it, though it may leave some of them out. */
function spentBy({ usage, kind, error }: Span, inside: Spent): Spent {
  if (usage === undefined)
    return kind === "model" && !error && !inside.usage ? { isPartial: true } : inside;
  if (inside.usage && tokensOf(inside.usage) >= tokensOf(usage)) return inside;
  return { usage, isPartial: false };
}

function tokensOf({ inputTokens, outputTokens }: Usage): number {
  return inputTokens + outputTokens;
}

function added(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  return a && b ? sumUsage(a, b) : (a ?? b);
}
