import {
  type BoundInput,
  boundInputs,
  type CallInputs,
  createCallInputs,
  INPUT_CHANNELS,
  type InputChannel,
  isJsonObject,
  type Json,
  type Observation,
  type PlannedStep,
  type Principal,
  parseEvidencePointer,
  readEvidence,
} from "@plumbline/contracts";
import type { SkippedStep } from "../types.js";
import { matcherValue } from "./matchers.js";
import { textsOf } from "./text.js";

/** Linux refuses a longer argument or variable. */
const MAX_WORD_BYTES = 2 ** 17 - 1;
const HEADER_VALUE = /^[\t -~\x80-\xff]*$/;

export type BindingContext = {
  seed: string;
  principals: Record<string, Principal>;
  env: NodeJS.ProcessEnv;
  /** The earlier steps' observations, as the target gave them. */
  earlier: ReadonlyMap<string, Observation>;
};

/** A principal's secret is in `sent` alone. */
export type ResolvedInputs = { sent: CallInputs; recorded: CallInputs; principal: string | null };

/** A step's inputs, or the reason to skip it. */
export function resolveInputs(
  step: PlannedStep,
  context: BindingContext,
): ResolvedInputs | SkippedStep["reason"] {
  const { rawBody } = step.bindings;
  const sent = createCallInputs(rawBody && { body: rawBody, bodyEncoding: "raw" });
  const named: Partial<CallInputs> = {};
  let principal: string | null = null;
  for (const input of boundInputs(step.bindings)) {
    const { channel, key, binding } = input;
    const value = valueFor(input, step, context);
    if (value === undefined) return "captured-value-absent";
    if ("captured" in binding && !isSendable(value, channel)) return "captured-value-unsendable";
    sent[channel] = { ...sent[channel], [key]: value };
    if ("principal" in binding) {
      principal = binding.principal;
      named[channel] = { ...named[channel], [key]: { principal } };
    }
  }
  if (principal === null) return { sent, recorded: sent, principal };
  const recorded = { ...sent };
  for (const channel of INPUT_CHANNELS)
    if (named[channel]) recorded[channel] = { ...sent[channel], ...named[channel] };
  return { sent, recorded, principal };
}

function valueFor(
  { channel, key, binding }: BoundInput,
  { id: stepId, declared }: PlannedStep,
  { seed, principals, env, earlier }: BindingContext,
): Json | undefined {
  if ("literal" in binding) return binding.literal;
  if ("matcher" in binding) {
    const type = declared?.requestShape[channel]?.types[key] ?? "string";
    return matcherValue(binding.matcher, { stepId, channel, key, type }, seed);
  }
  if ("principal" in binding) {
    const { prefix = "", environmentKey = "" } = principals[binding.principal] ?? {};
    return prefix + (env[environmentKey] ?? "");
  }
  const pointer = parseEvidencePointer(binding.captured);
  const observation = pointer && earlier.get(pointer.stepId);
  return observation && readEvidence(observation, pointer);
}

/** A captured value is the target's own, so it may be anything at all. */
function isSendable(value: Json, channel: InputChannel): boolean {
  if (holdsProtoKey(value)) return false;
  switch (channel) {
    case "header":
      return typeof value === "string" && HEADER_VALUE.test(value);
    case "path":
      return value !== "." && value !== "..";
    case "environment":
      return typeof value === "string" && fitsCommandLine([value]);
    case "argument":
    case "option":
      return fitsCommandLine(textsOf(value));
    default:
      return true;
  }
}

function fitsCommandLine(words: string[]): boolean {
  const line = words.join(" ");
  return !line.includes("\0") && Buffer.byteLength(line) <= MAX_WORD_BYTES;
}

function holdsProtoKey(value: Json): boolean {
  if (Array.isArray(value)) return value.some(holdsProtoKey);
  if (!isJsonObject(value)) return false;
  return Object.hasOwn(value, "__proto__") || Object.values(value).some(holdsProtoKey);
}
