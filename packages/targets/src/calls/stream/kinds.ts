import type { StreamEvent } from "./events.js";

// Services name their events freely, but with much the same words.
const REASONING = words("reason(?:ing)?|think(?:ing)?|thoughts?");
const ASIDE = words(
  "tools?|function|ping|heartbeat|keep-?alive|status|progress|log|debug|usage|meta(?:data)?|" +
    "sources?|citations?|references?|documents?|context|suggestions?|title|session|connected",
);
/** Agents stream the whole conversation, and what they are about to do. */
const NOT_THE_REPLY = /^(?:(?:user|human|system)(?:[_-]message(?:-chunk)?)?|start|step)$/;
const END = /^(?:done|end|close|complete|completed|stop|finish|finished|eof)$/;

export const isReasoning = (event: StreamEvent): boolean => isOfKind(event, REASONING);

/** Something that a client shows beside the answer, or not at all. */
export const isAside = (event: StreamEvent): boolean =>
  isOfKind(event, ASIDE) || isOfKind(event, NOT_THE_REPLY);

/** `[DONE]` and its like, which hold no text. */
export const isEndMark = (text: string): boolean => /^\s*\[(?:DONE|END|EOF)\]\s*$/.test(text);

export const isNamedEnd = (event: StreamEvent): boolean => isOfKind(event, END);

export function isOfKind({ kinds }: StreamEvent, pattern: RegExp): boolean {
  return kinds.some((kind) => pattern.test(kind));
}

function words(alternatives: string): RegExp {
  return new RegExp(`(?<![a-z])(?:${alternatives})(?![a-z])`);
}
