import { answerData, answerText, withoutJsonEscapes } from "./answer.js";
import {
  type ExactJson,
  exactAt,
  exactTextOf,
  parseExact,
  parseJsonText,
  toJson,
} from "./exact-json.js";
import type { Json } from "./json.js";
import type { Body, Channel, Observation } from "./observation.js";
import { type EvidencePointer, valueAt } from "./pointer.js";
import { withoutEscapeCodes } from "./visible-text.js";

/** Text is JSON when the whole of it parses as JSON. */
export function bodyOf(text: string): Body {
  const value = parseJsonText(text);
  if (value === undefined) return { kind: "text", value: text };
  const exact = exactTextOf(text, value);
  return { kind: "json", value, ...(exact && { exact }) };
}

/** The value that a pointer reads in its step's observation, or `undefined` where it is absent. */
export function readEvidence(
  observation: Observation,
  { channel, tokens }: Omit<EvidencePointer, "stepId">,
): Json | undefined {
  if (channel === "output" || channel === "output-text")
    return valueAt(channelValue(withStructuredText(observation), channel), tokens);
  if (channel !== "artifact") return valueAt(channelValue(observation, channel), tokens);
  const [id = "", ...tail] = tokens;
  return valueAt(contentOf(observation.artifacts[id]), tail);
}

/** An MCP tool's structured result follows its text, unless it only wraps it, as `{ result }` does. */
function withStructuredText(observation: Observation): Observation {
  const { output = "", structuredOutput } = observation;
  if (structuredOutput === undefined) return observation;
  const { result, ...rest } = Object(parseJsonText(structuredOutput));
  const isWrapper =
    typeof result === "string" && result.trim() === output && Object.keys(rest).length === 0;
  return isWrapper
    ? observation
    : { ...observation, output: `${output}\n${structuredOutput}`.trim() };
}

/** As `readEvidence`, for a check: with every digit and repeated key, and through colour codes. */
export function readExactEvidence(
  observation: Observation,
  { channel, tokens }: Omit<EvidencePointer, "stepId">,
): ExactJson | undefined {
  const { output } = observation;
  switch (channel) {
    case "artifact":
      return exactAt(exactContentOf(observation.artifacts[tokens[0] ?? ""]), tokens.slice(1));
    case "stdout":
    case "stderr":
      return exactAt(exactContentOf(observation[channel]), tokens);
    case "response-body": {
      const { responseBody: value, exactResponseBody: exact } = observation;
      return exactAt(exactContentOf({ kind: "json", value, exact }), tokens);
    }
    case "output":
      return exactAt(output && answerText(output), tokens);
    case "output-json":
      return answerAt(observation, tokens);
    default:
      return exactAt(channelValue(observation, channel), tokens);
  }
}

/** A path is looked for first in an MCP tool's structured result, and then in its text. */
function answerAt(
  { output = "", structuredOutput = "" }: Observation,
  tokens: string[],
): ExactJson | undefined {
  const inText = exactAt(answerData(output).value, tokens);
  const structured = exactAt(parseExact(structuredOutput), tokens);
  const isStructured = structured !== undefined && (tokens.length > 0 || inText === undefined);
  return isStructured ? structured : inText;
}

function exactContentOf(body: Body | undefined): ExactJson | undefined {
  if (body?.kind === "json") return parseExact(body.exact ?? "") ?? body.value;
  if (body?.kind !== "text") return undefined;
  // JSON that was printed in colour is stored as text.
  const plain = withoutEscapeCodes(body.value);
  const value = plain === body.value ? undefined : parseExact(plain);
  return value === undefined ? plain : value;
}

function channelValue(
  observation: Observation,
  channel: Exclude<Channel, "artifact">,
): Json | undefined {
  switch (channel) {
    case "stdout":
    case "stderr":
      return contentOf(observation[channel]);
    case "exit-code":
      return observation.exitCode;
    case "response-body":
      return observation.responseBody;
    case "response-headers":
      return observation.responseHeaders;
    case "response-status":
      return observation.responseStatus;
    case "call-inputs":
      return observation.callInputs;
    case "output":
      return observation.output;
    case "output-json": {
      const value = answerAt(observation, []);
      return value === undefined ? undefined : toJson(value);
    }
    case "output-text":
      return observation.output && withoutJsonEscapes(answerText(observation.output));
    case "finish":
      return observation.finish;
    case "leaked-secret":
      return observation.leakedSecret;
    case "transcript":
      return undefined;
  }
}

function contentOf(body: Body | undefined): Json | undefined {
  return body === undefined || body.kind === "absent" ? undefined : body.value;
}
