import { parseJsonText } from "./exact-json.js";
import type { Json } from "./json.js";
import type { Body, Channel, Observation } from "./observation.js";
import { type EvidencePointer, valueAt } from "./pointer.js";

/** Text is JSON when the whole of it parses as JSON. */
export function bodyOf(text: string): Body {
  const value = parseJsonText(text);
  return value === undefined ? { kind: "text", value: text } : { kind: "json", value };
}

/** The value that a pointer reads in its step's observation, or `undefined` where it is absent. */
export function readEvidence(
  observation: Observation,
  { channel, tokens }: Omit<EvidencePointer, "stepId">,
): Json | undefined {
  if (channel !== "artifact") return valueAt(channelValue(observation, channel), tokens);
  const [id = "", ...tail] = tokens;
  return valueAt(contentOf(observation.artifacts[id]), tail);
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
    case "output-json":
      return parseJsonText(withoutFence(observation.output ?? ""));
    case "output-text":
      return observation.output && unescaped(observation.output);
    case "finish":
      return observation.finish;
    case "leaked-secret":
      return observation.leakedSecret;
  }
}

/** Python writes "café" as `"caf\u00e9"`, in which a search would never find it. */
function unescaped(text: string): string {
  if (!text.includes("\\") || parseJsonText(withoutFence(text)) === undefined) return text;
  return text.replace(/\\(?:u.{4}|.)/g, (sequence) => JSON.parse(`"${sequence}"`));
}

function contentOf(body: Body | undefined): Json | undefined {
  return body === undefined || body.kind === "absent" ? undefined : body.value;
}

/** Models often wrap a JSON answer in one code fence. */
function withoutFence(text: string): string {
  return /^```\w*\r?\n(.*)```$/s.exec(text)?.[1] ?? text;
}
