import { isDeepStrictEqual } from "node:util";
import { callsIn } from "../model/index.js";
import type { Span } from "./span.js";
import { Tree } from "./tree.js";

/** So many of the latest calls are tried as the twin of the next. */
const CALLS_COMPARED = 256;

/**
 * Two instrumentations that share no context record one model call side by side. In this tree the
 * later span lies inside the earlier, as it would if they did.
 */
export function treeWithTwinsNested(byId: ReadonlyMap<string, Span>): Tree {
  const tree = new Tree(byId);
  const calls = tree.ofKind("model").filter((span) => tree.outerOf(span)?.kind !== "model");
  if (calls.every(({ scope }) => scope === calls[0]?.scope)) return tree;
  const single: Span[] = [];
  for (const span of calls.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const at = single.findLastIndex((earlier) => isOneCall(earlier, span));
    const [twin] = at < 0 ? [] : single.splice(at, 1);
    if (twin) span.parentId = twin.id;
    if (single.push(span) > CALLS_COMPARED) single.shift();
  }
  return new Tree(byId);
}

/** One instrumentation's spans are always different calls, however alike. */
function isOneCall(earlier: Span, later: Span): boolean {
  if (earlier.scope === later.scope || later.start >= earlier.end) return false;
  // One may name the model with its provider or its date.
  const [a = "", b = ""] = [earlier.model, later.model];
  if (!a.includes(b) && !b.includes(a)) return false;
  const known = [(span: Span) => span.usage?.outputTokens, gistOf]
    .map((read) => [read(earlier), read(later)])
    .filter((pair) => !pair.includes(undefined));
  return known.length > 0 && known.every(([one, other]) => isDeepStrictEqual(one, other));
}

/** A reply, however it is split into messages and parts. */
function gistOf({ reply }: Span): string[] | undefined {
  if (!reply) return undefined;
  const text = reply.messages.map(({ content }) => content.replace(/\s/g, "")).join("");
  return [text, ...callsIn(reply.messages).map(({ name }) => name)];
}
