import { DetailError, readDetail } from "../details/index.js";
import type { ChatMessage } from "../model/index.js";
import type { Span } from "./span.js";
import type { Tree } from "./tree.js";

/**
 * Each call to a model once, in order. A framework and the client below it may both record a call,
 * and then the outer span takes what it lacks from the last one inside it.
 */
export function modelCallsOf(tree: Tree): Span[] {
  const spans = tree.ofKind("model");
  for (const inner of spans.length > 1 ? tree.topDown.toReversed() : []) {
    const outer = tree.outerOf(inner);
    if (inner.kind !== "model" || outer?.kind !== "model" || inner.error) continue;
    outer.reply ??= inner.reply;
    outer.history ??= inner.history;
    outer.cutAt ??= inner.cutAt;
    outer.finish ??= inner.finish;
    outer.model ??= inner.model;
  }
  return spans.filter((span) => tree.outerOf(span)?.kind !== "model");
}

/** The chat that a span was sent. Nothing where that was cut short, or is only a part of one. */
export function historyOf(span: Span | undefined): ChatMessage[] | undefined {
  try {
    const messages = readDetail("messages", span?.history?.());
    const content = span?.instructions;
    if (!messages || !content || messages[0]?.role === "system") return messages;
    return [{ role: "system", content }, ...messages];
  } catch (error) {
    if (error instanceof DetailError) return undefined;
    throw error;
  }
}
