import {
  exactAt,
  exactTextOf,
  type Json,
  type Observation,
  parseExact,
  parseJsonText,
  pointerTokens,
  RepeatedKey,
  type Target,
  valueAt,
} from "@plumbline/contracts";
import type { Decoded } from "./decode.js";
import { textAt } from "./json-text.js";
import { isAboutEnding, modelTextIn } from "./model-text.js";
import type { Reply } from "./reply.js";
import { cutOffBy, endingIn, faultOf } from "./stream/ending.js";
import { eventsOf, type StreamEvent } from "./stream/events.js";
import { joinAt, joinUsual } from "./stream/join.js";

const JSON_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;
const STREAMED_REFUSAL = pointerTokens("/choices/0/delta/refusal");

type Head = { status: number; headers: Record<string, string> };

/** Finds the answer in a response: its body, the value at `answerPointer`, or its stream joined. */
export function replyOf({ status, headers }: Head, body: Decoded, answerPointer?: string): Reply {
  const { text, problem } = body;
  const head = { responseStatus: status, responseHeaders: headers };
  const tokens = answerPointer === undefined ? undefined : pointerTokens(answerPointer);
  if (problem) {
    const reason = `the service's answer ${problem}`;
    return { ...head, ...asItCame(text), unreadable: { "response-body": reason, output: reason } };
  }
  // An error has no answer, and is better read whole.
  const events = status < 300 ? eventsOf(text, headers) : undefined;
  if (events) return { ...head, ...readStream(text, events, tokens) };
  const isJson = tokens !== undefined || JSON_TYPE.test(headers["content-type"] ?? "");
  return { ...head, ...(isJson ? readJson(text, tokens) : asItCame(text)) };
}

/**
 * A service's stored reply with how it ended, which the first release did not look at. Nothing for
 * a stream, which that release did not join.
 */
export function withEnding(seen: Observation, targets: readonly Target[]): Observation | undefined {
  const { responseBody: body, responseStatus: status, output } = seen;
  const target = targets.find(({ kind }) => kind === "api");
  if (target?.kind !== "api" || status === null || output === undefined) return seen;
  const headers = (seen.responseHeaders ?? {}) as Head["headers"];
  const text = typeof body === "string" ? body : JSON.stringify(body);
  if (status < 300 && eventsOf(text, headers)) return undefined;
  const { finish, cutByFilter } = replyOf({ status, headers }, { text }, target.answerPointer);
  return { ...seen, ...(finish && { finish }), ...(cutByFilter && { cutByFilter }) };
}

function asItCame(text: string): Reply {
  return { responseBody: text || null, output: text };
}

function readJson(text: string, tokens: string[] | undefined): Reply {
  const responseBody = parseJsonText(text);
  if (responseBody === undefined) return asItCame(text);
  // A framework writes the text that a handler returns as a JSON string.
  const whole = typeof responseBody === "string" ? responseBody : text;
  const output = (tokens && textAt(text, tokens)) ?? whole;
  const answer = tokens && exactAt(parseExact(text), tokens);
  const unreadable = answer instanceof RepeatedKey && {
    unreadable: { output: `the service's answer gives "${answer.key}" twice: ${output}` },
  };
  const exact = exactTextOf(text, responseBody);
  return {
    responseBody,
    output,
    ...(exact && { exactResponseBody: exact }),
    ...unreadable,
    ...endingIn(cutOffBy(partsOf(responseBody), tokens), () =>
      tokens && !isAboutEnding(tokens) ? valueAt(responseBody, tokens) : modelTextIn(responseBody),
    ),
  };
}

/** Without `alt=sse`, Gemini sends the events of its stream as one list. */
function partsOf(body: Json): Json[] {
  return Array.isArray(body) && valueAt(body, ["0", "candidates"]) ? body : [body];
}

/** The body is what was joined, and not the events: a secret split over two would escape redaction. */
function readStream(text: string, events: StreamEvent[], tokens: string[] | undefined): Reply {
  const areRecords = tokens?.length === 0;
  const fault = faultOf(events, areRecords);
  if (fault) return { ...asItCame(text), fault };
  if (areRecords) return asItCame(events.map(({ data }) => data).join("\n"));
  const output = tokens ? joinAt(events, tokens) : joinUsual(events);
  const parts = events.map(({ json }) => json);
  const finish = endingIn(cutOffBy(parts, tokens), () => {
    const written = tokens && isAboutEnding(tokens) ? joinUsual(events) : output;
    return written && written === joinAt(events, STREAMED_REFUSAL) ? "" : written;
  });
  if (output !== undefined)
    return { responseBody: placedAt(tokens ?? [], output), output, ...finish };

  const { data = "", json = data } = events[Math.floor((events.length - 1) / 2)] ?? {};
  if (tokens) return { responseBody: json, output: data, ...finish };
  const reason =
    `the service streams events such as ${data}. Add \`answer:\` beside its url, with ` +
    "the path to the text in each event, or `answer: $` to read the events whole";
  return { ...asItCame(text), unreadable: { output: reason } };
}

/** One event that holds the whole answer. */
function placedAt(tokens: string[], answer: string): Json {
  return tokens.reduceRight<Json>(
    (inner, key) => (key === "0" ? [inner] : { [key]: inner }),
    answer,
  );
}
