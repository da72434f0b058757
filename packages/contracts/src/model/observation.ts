import * as z from "zod";
import { Json, JsonObject } from "./json.js";

/** A stream or file as a call left it. */
export const Body = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("json"),
    value: Json,
    /** The JSON as text, where `value` has rounded a number or dropped a repeated key. */
    exact: z.string().optional(),
  }),
  z.strictObject({ kind: z.literal("text"), value: z.string() }),
  z.strictObject({ kind: z.literal("absent") }),
]);
export type Body = z.infer<typeof Body>;

const inputs = JsonObject.nullable();

/** What a call was given, by channel. An unused channel is `null`. */
export const CallInputs = z.strictObject({
  path: inputs,
  query: inputs,
  header: inputs,
  body: inputs,
  /** With `raw`, `body` is `{ kind: "raw", base64, contentType }`. */
  bodyEncoding: z.literal("raw").nullable(),
  argument: inputs,
  option: inputs,
  environment: inputs,
  stdin: inputs,
  arguments: inputs,
});
export type CallInputs = z.infer<typeof CallInputs>;
export type InputChannel = Exclude<keyof CallInputs, "bodyEncoding">;

/** One call to the target and all that came back. */
export const Observation = z.strictObject({
  observationId: z.string().min(1),
  sequence: z.int().min(1),
  interfaceId: z.string().min(1),
  operationId: z.string().min(1),
  /** Only an `evaluator-chosen` call can catch a defect. */
  provenance: z.enum(["evaluator-chosen", "baseline"]),
  principal: z.string().nullable(),
  callInputs: CallInputs,
  responseBody: Json,
  /** As a `Body`'s `exact`. */
  exactResponseBody: z.string().optional(),
  responseHeaders: JsonObject.nullable(),
  responseStatus: z.int().nullable(),
  exitCode: z.int().nullable(),
  stdout: Body,
  stderr: Body,
  artifacts: z.record(z.string(), Body),
  /** Short form only: the answer as trimmed text, whatever kind of target gave it. */
  output: z.string().optional(),
  /** An MCP tool's `structuredContent` as JSON text, where `output` is something else. */
  structuredOutput: z.string().optional(),
  /** Why a model ended its answer. Left out where nothing is known. */
  finish: z.enum(["stop", "refusal", "length", "tool-calls"]).optional(),
  /** The limit in tokens that cut the answer off, if it was the one in the model's settings. */
  outputLimit: z.int().optional(),
  /** With the `finish` `length`: what cut the answer off was a content filter, and no limit. */
  cutByFilter: z.literal(true).optional(),
  /** With the `finish` `length`: the model still called tools after this many requests. */
  roundLimit: z.int().optional(),
  /** Nothing stood where `read` says that the answer is, so `output` is all that came back. */
  lacksAnswer: z.literal(true).optional(),
  /** The name of a credential that the answer gave away, before it was redacted. */
  leakedSecret: z.string().optional(),
});
export type Observation = z.infer<typeof Observation>;

/**
 * Where in an observation evidence lies. `output-json` is `output`, parsed, and `output-text` is
 * `output` with the escapes of a JSON answer read as the characters that they stand for.
 * `transcript` holds no value: it names the step, for a check on its tool calls, time or usage.
 */
export const Channel = z.enum([
  "stdout",
  "stderr",
  "exit-code",
  "artifact",
  "response-body",
  "response-headers",
  "response-status",
  "call-inputs",
  "output",
  "output-json",
  "output-text",
  "finish",
  "leaked-secret",
  "transcript",
]);
export type Channel = z.infer<typeof Channel>;

/** Fills each input channel that is not given with `null`. */
export function createCallInputs(given: Partial<CallInputs> = {}): CallInputs {
  return {
    path: null,
    query: null,
    header: null,
    body: null,
    bodyEncoding: null,
    argument: null,
    option: null,
    environment: null,
    stdin: null,
    arguments: null,
    ...given,
  };
}

/** An observation whose unused channels are empty. */
export function createObservation(
  given: Pick<Observation, "observationId" | "interfaceId" | "operationId"> & Partial<Observation>,
): Observation {
  return {
    sequence: 1,
    provenance: "evaluator-chosen",
    principal: null,
    callInputs: createCallInputs(),
    responseBody: null,
    responseHeaders: null,
    responseStatus: null,
    exitCode: null,
    stdout: { kind: "absent" },
    stderr: { kind: "absent" },
    artifacts: {},
    ...given,
  };
}
