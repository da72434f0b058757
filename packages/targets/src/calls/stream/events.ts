import { isJsonObject, type Json, parseJsonText, valueAt } from "@plumbline/contracts";
import { createParser } from "eventsource-parser";

const JSON_LINES_TYPE = /^[^;]*(?:nd-?json|jsonl|json-?lines|stream\+json)/i;
const SSE_TYPE = /^\s*text\/event-stream/i;
/** Some servers give that type to bare text. */
const HAS_FIELDS = /(?:^|[\r\n])data:|^\s*(?:event)?:/;
/** Frameworks label a stream as plain text or as JSON unless they are told otherwise. */
const UNLABELLED_SSE =
  /^\s*(?:(?:event|id|retry|):.*\r?\n\s*)*data:(?: ?\{"|.*(?:\r?\n){2}(?:data|event|id|):)/;
const LINE_WITHOUT_FIELD = /(?<=[\r\n])(?=[^\r\n])(?!(?:data|event|id|retry|):|data[\r\n])/g;
/** The parts of the AI SDK's data stream that bear on the answer, by their codes. */
const DATA_STREAM_KINDS: Record<string, string> = { 0: "text", 3: "error", d: "finish" };

export type StreamEvent = {
  /** What the event calls itself, in lower-case words: its SSE name, and its `type`, `event` or `role`. */
  kinds: string[];
  data: string;
  /** `data`, where it is JSON. */
  json: Json | undefined;
};

/** The events of a body that is a stream, and `undefined` for any other body. */
export function eventsOf(body: string, headers: Record<string, string>): StreamEvent[] | undefined {
  const type = headers["content-type"] ?? "";
  if ("x-vercel-ai-data-stream" in headers) return linesOf(body).map(dataStreamEvent);
  if ((SSE_TYPE.test(type) ? HAS_FIELDS : UNLABELLED_SSE).test(body)) return serverSentEvents(body);
  const isJsonLines = JSON_LINES_TYPE.test(type) || startsWithTwoObjects(body);
  return isJsonLines ? linesOf(body).map((line) => eventOf(line)) : undefined;
}

function serverSentEvents(body: string): StreamEvent[] {
  const events: StreamEvent[] = [];
  const parser = createParser({
    onEvent: ({ data, event }) => {
      // Without the blank lines between them, JSON events arrive as one.
      for (const one of startsWithTwoObjects(data) ? linesOf(data) : [data])
        events.push(eventOf(one, event));
    },
  });
  // A server that writes `data: ${token}` leaves the text after a line break without its field.
  const isPlain = !/^data: ?\{"/m.test(body);
  parser.feed(isPlain ? body.replace(LINE_WITHOUT_FIELD, "data: ") : body);
  // A last event that lacks its blank line may still hold a forbidden word.
  parser.feed("\n\n");
  return events;
}

function dataStreamEvent(line: string): StreamEvent {
  return eventOf(line.slice("0:".length), DATA_STREAM_KINDS[line.charAt(0)] ?? "metadata");
}

function eventOf(data: string, name?: string): StreamEvent {
  const json = parseJsonText(data);
  const fields = ["type", "event", "role"].map((key) => valueAt(json, [key]));
  const kinds = [name, ...fields].flatMap((kind) =>
    typeof kind === "string" ? kind.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase() : [],
  );
  return { kinds, data, json };
}

function startsWithTwoObjects(body: string): boolean {
  const first = /^\s*(\{[^\n]*\})\r?\n\s*\{/.exec(body)?.[1];
  return first !== undefined && isJsonObject(parseJsonText(first));
}

function linesOf(body: string): string[] {
  return body.split(/\r?\n/).filter((line) => line.trim() !== "");
}
