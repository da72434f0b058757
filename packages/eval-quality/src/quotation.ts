import { type Finding, type Json, type Observation, readEvidence } from "@plumbline/contracts";
import { jsonText } from "./checks/json-text.js";

type Source = Omit<Finding["quotes"][number], "quote">;

/** The text that a quotation from this channel must be part of: text as it is, JSON in canonical form. */
export function quotableText(
  observation: Observation,
  { channel, artifactId = "" }: Source,
): string | undefined {
  if (channel.startsWith("output")) return observation.output;
  if (channel === "stdout" || channel === "stderr" || channel === "artifact") {
    const body = channel === "artifact" ? observation.artifacts[artifactId] : observation[channel];
    if (body?.kind === "text") return body.value;
    return body?.kind === "json" ? inBothForms(body.value, body.exact) : undefined;
  }
  const value = readEvidence(observation, { channel, tokens: [] }) ?? null;
  const exact = channel === "response-body" ? observation.exactResponseBody : undefined;
  return value === null ? undefined : inBothForms(value, exact);
}

/** An evaluator is given both, and may quote either. */
function inBothForms(value: Json, exact: string | undefined): string {
  return exact === undefined ? jsonText(value) : `${exact}\n${jsonText(value)}`;
}
