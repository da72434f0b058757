import type { Json } from "../model/index.js";
import { readAiSdk } from "./conventions/ai-sdk.js";
import { Attributes } from "./conventions/attributes.js";
import { readGenAi } from "./conventions/gen-ai.js";
import { readOpenInference } from "./conventions/open-inference.js";
import { entriesOf, type OtlpSpan } from "./otlp.js";
import type { Reading, Span } from "./span.js";
import type { Trace } from "./trace.js";

const CONVENTIONS = [readAiSdk, readOpenInference, readGenAi];
/** The GenAI convention may put a call's content on this event. */
const DETAILS_EVENT = "gen_ai.client.inference.operation.details";
const HAS_REMOTE_PARENT = 0x200;
const SESSION_KEYS = ["gen_ai.conversation.id", "session.id", "ai.telemetry.metadata.sessionId"];
/** These hold what a case has under our names, or what is too large to keep for each case. */
const CONVENTION_KEY =
  /^(?:gen_ai\.(?:input|output|prompt|completion|system_instructions|tool|usage|response|retrieval)|ai\.(?!telemetry)|llm\.|(?:input|output)\.(?:value|mime_type)$|retrieval\.|traceloop\.entity\.(?:in|out)put)/;

export type Origin = Pick<Span, "line" | "resource" | "scope">;

/** Hex comes in either letter case, and Protobuf's own JSON has base64. An ID of zeros is none. */
export function idOf(written: string): string {
  const id = written.endsWith("=") ? Buffer.from(written, "base64").toString("hex") : written;
  if (/^0*$/.test(id)) return "";
  return /^[\da-f]+$/i.test(id) ? id.toLowerCase() : id;
}

/** Throws a `DetailError` at an attribute that is whole and cannot be read. */
export function readSpan(written: OtlpSpan, { line, resource, scope }: Origin, trace: Trace): Span {
  const own = entriesOf(written.attributes);
  const details = eventOf(written, DETAILS_EVENT);
  const attributes = new Attributes([...details, ...own], Boolean(written.droppedAttributesCount));
  const name = written.name ?? "";
  const { history, ...reading } = merged(CONVENTIONS.map((read) => read(attributes, name)));
  const { kind = "other" } = reading;
  const parentId = idOf(written.parentSpanId ?? "") || undefined;
  const mayBeRoot = !parentId || Boolean((written.flags ?? 0) & HAS_REMOTE_PARENT);
  const givesColumns = mayBeRoot || kind === "agent" || kind === "model";
  return Object.assign(reading, {
    kind,
    id: idOf(written.spanId),
    parentId,
    mayBeRoot,
    name,
    scope,
    line,
    start: Number(written.startTimeUnixNano ?? 0) / 1e6,
    end: Number(written.endTimeUnixNano ?? 0) / 1e6,
    error: errorOf(written, attributes, reading),
    history: history === undefined ? undefined : trace.keepHistory(history),
    session: attributes.text(...SESSION_KEYS),
    attributes: givesColumns ? own.filter(([key]) => !CONVENTION_KEY.test(key)) : undefined,
    resource,
  });
}

/** A span may follow several conventions. The first decides its kind, and the others fill gaps. */
function merged(readings: (Reading | undefined)[]): Reading {
  const [first = {}, ...others] = readings.filter((reading) => reading !== undefined);
  for (const other of others.filter(({ kind }) => kind === first.kind)) {
    for (const [key, value] of Object.entries(other))
      if (Reflect.get(first, key) === undefined) Reflect.set(first, key, value);
  }
  return first;
}

function errorOf(span: OtlpSpan, attributes: Attributes, { finish }: Reading): string | undefined {
  const { code, message } = span.status ?? {};
  const type = attributes.text("error.type");
  if (Number(code) !== 2 && code !== "STATUS_CODE_ERROR" && finish !== "error") return type;
  const thrown = new Map(eventOf(span, "exception")).get("exception.message");
  return message || (typeof thrown === "string" && thrown) || type || "no reason is given";
}

function eventOf({ events }: OtlpSpan, name: string): [string, Json][] {
  return entriesOf(events?.findLast((event) => event.name === name)?.attributes);
}
