import type { StreamEvent } from "./events.js";

// Services name their events freely, but with much the same words.
const REASONING = words("reason(?:ing)?|think(?:ing)?|thoughts?");
const ASIDE = words(
  "tools?|function|ping|heartbeat|keep-?alive|status|progress|log|debug|usage|meta(?:data)?|" +
    "sources?|citations?|references?|documents?|context|suggestions?|title|session|connected",
);
const END = /^(?:done|end|close|complete|completed|stop|finish|finished|eof)$/;

export const isReasoning = (event: StreamEvent): boolean => isOfKind(event, REASONING);

/** Something that a client shows beside the answer, or not at all. */
export const isAside = (event: StreamEvent): boolean => isOfKind(event, ASIDE);

/** `[DONE]` and its like, which hold no text. */
export const isEndMark = ({ data }: StreamEvent): boolean =>
  /^\s*\[(?:DONE|END|EOF)\]\s*$/.test(data);

export const isNamedEnd = (event: StreamEvent): boolean => isOfKind(event, END);

export function isOfKind({ kinds }: StreamEvent, pattern: RegExp): boolean {
  return kinds.some((kind) => pattern.test(kind));
}

function words(alternatives: string): RegExp {
  return new RegExp(`(?<![a-z])(?:${alternatives})(?![a-z])`);
}
